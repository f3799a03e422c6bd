package term

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

// keysOf reads all the keys in some input, and writes a mouse report as "click 0 9,4".
func keysOf(t *testing.T, input io.Reader) (keys []string) {
	terminal := Embed(input, io.Discard, io.Discard)
	for {
		key, err := terminal.ReadKey(context.Background())
		switch {
		case errors.Is(err, io.EOF):
			return keys
		case err != nil || key.Name == "" || !utf8.ValidString(key.Name) || key.X < 0 || key.Y < 0:
			t.Fatalf("read %+v, %v", key, err)
		case key.X > 0:
			keys = append(keys, fmt.Sprintf("%s %d %d,%d", key.Name, key.Button, key.X, key.Y))
		default:
			keys = append(keys, key.Name+key.Text)
		}
	}
}

var sequences = map[string]string{
	"a\xc3\xa9\xc3(\r\x7f\x17":       "a|é|\ufffd|(|enter|backspace|ctrl-w",
	"\x1b[A\x1bOB\x1b[1;5C\x1bOM":    "up|down|ctrl-right|enter",
	"\x1b[3~\x1b[Z\x1bd\x1b\x7f":     "delete|shift-tab|alt-d|alt-backspace",
	"\x1b[200~a\r\nb\x1b[A\x1b[201~": "pastea\nb\x1b[A",
	"\x1b[<2;10;5M\x1b[<2;10;5m":     "click 2 9,4|release 2 9,4",

	// The old mouse report: column 81 is the byte q, and column 200 is not UTF-8.
	"\x1b[M q%\x1b[M@\xe8%\x1b[M#q%": "click 0 80,4|drag 0 199,4|release 0 80,4",
	"\x1b[M\"q%\x1b[M#q%":            "click 2 80,4|release 2 80,4",
	"\x1b[M`q%\x1b[Maq%x":            "wheel_up 0 80,4|wheel_down 1 80,4|x",
	"\x1b[32;10;5Mx":                 "x",

	"\x1b\x1b[D\x1b\x1bOC\x1b\x1b[3~": "alt-left|alt-right|alt-delete",
	"\x1b\x1b":                        "escape|escape",
	"\x1b\x1b\x1b[A":                  "escape|alt-up",
	"\x1b\x1bb":                       "escape|alt-b",
	"\x1b\x1b[<0;2;2M":                "escape|click 0 1,1",

	"\x1b[[A\x1b[[Ex":                      "x",
	"\x1b[3$x\x1b[7^\x1b[d\x1bOd\x1b[23$y": "shift-delete|x|ctrl-home|shift-left|ctrl-left|y",
	"\x1bO5D\x1b[1;9D":                     "ctrl-left|alt-left",

	// Answers to other programs' questions, and sequences that are cut short.
	"\x1b[?2004;1$y\x1b[?" + strings.Repeat("64;", 30) + "1cx": "x",
	"\x1b]11;rgb:00/00/00\a\x1bP>|tmux 3.3\x1b\\x":             "x",
	"\x1b]a\x1bPq":          "alt-]|a|alt-P|q",
	"\x1b[\x03\x1b[1\x1b[A": "ctrl-c|up",
}

func TestKeys(t *testing.T) {
	for typed, want := range sequences {
		if got := strings.Join(keysOf(t, strings.NewReader(typed)), "|"); got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}

// The keys do not depend on how the bytes are cut into reads, and nothing but a paste swallows Ctrl-C for long.
func FuzzKeys(f *testing.F) {
	for typed := range sequences {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		typed += "\x03\x03\x03\x03"
		whole := keysOf(t, strings.NewReader(typed))
		if cut := keysOf(t, iotest.OneByteReader(strings.NewReader(typed))); !slices.Equal(whole, cut) {
			t.Fatalf("in one read it gives %q, and byte by byte %q", whole, cut)
		}
		if last := whole[len(whole)-1]; last != "ctrl-c" && !strings.HasPrefix(last, "paste") {
			t.Fatalf("the last key is %q", last)
		}
	})
}

func TestTheEndOfAWindowsConsoleReadIsCtrlZ(t *testing.T) {
	empty, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer empty.Close()
	terminal := New(empty, empty, empty)
	if _, err := terminal.ReadKey(t.Context()); !errors.Is(err, io.EOF) {
		t.Errorf("outside raw mode it gives %v", err)
	}
	terminal.In.ctrlZEndsRead.Store(true)
	if key, err := terminal.ReadKey(t.Context()); key.Name != "ctrl-z" {
		t.Errorf("in raw mode it gives %q, %v", key.Name, err)
	}
}
