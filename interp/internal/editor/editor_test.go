package editor

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/interp/term"
)

// readline runs on goroutines of its own, where a panic or a lost key would
// end or hang the whole shell. No run of keys may cause either.
func TestRandomKeysKeepTheEditorSound(t *testing.T) {
	keys := append(strings.Fields("a b é 世 ( ) end do \x1b[A \x1b[B \x1b[C \x1b[D \x1b[3~ \x1b[Z \x1bb \x1bf \x1bd \x1b\x7f \x7f \xff "+
		"\x1b[200~x\x1b[201~ \x12a \x12\x12"), " ", "\x1b\r")
	for control := range byte(32) {
		if control != 0x1b && control != 0x1a { // neither half a sequence nor Ctrl-Z
			keys = append(keys, string(control))
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	var typed strings.Builder
	for range 20_000 {
		typed.WriteString(keys[random.IntN(len(keys))])
	}
	e := editorOn(t, typed.String())
	for entries := 0; ; entries++ {
		e.core.begin()
		for done, err := false, error(nil); !done && err == nil; {
			key, readErr := e.terminal.ReadKey(context.Background())
			if errors.Is(readErr, io.EOF) {
				if entries < 100 {
					t.Errorf("only %d entries were made", entries)
				}
				return
			}
			done, err = e.handle(key)
			if e.core.pos < 0 || e.core.pos > len(e.core.text) {
				t.Fatalf("after %q the cursor is at %d in %q", key.Name, e.core.pos, string(e.core.text))
			}
			e.screen.draw(e.core.text, e.core.pos, e.linesBelow())
		}
		e.search, e.menu = nil, nil
		e.core.end(strings.Repeat(string(e.core.text), entries%2))
	}
}

func editorOn(t *testing.T, typed string) *Editor {
	path := filepath.Join(t.TempDir(), "keys")
	if err := os.WriteFile(path, []byte(typed), 0o600); err != nil {
		t.Fatal(err)
	}
	in, err := os.Open(path)
	out, err2 := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = in.Close(), out.Close() })
	e, err := New(term.New(in, out, out), &History{})
	if err != nil {
		t.Fatal(err)
	}
	e.Unfinished = func(text string) bool { return len(text)%3 == 1 }
	e.Complete = func(before string) (string, []string) {
		word := before[len(strings.TrimRight(before, "ab")):]
		return word, []string{word + "é1", word + "è2", word + strings.Repeat("世", 100)}
	}
	return e
}
