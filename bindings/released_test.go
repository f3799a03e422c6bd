package bindings_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/bindings"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/prompt"
	"github.com/gridsh/gridsh/interp/term"
)

// These tests cover the exported functions that are kept for Go programs, and that gridsh itself never calls.

func TestPlayRunsALesson(t *testing.T) {
	var printed strings.Builder
	shell := bindings.NewShell(term.Embed(nil, &printed, &printed), 1)
	err := prompt.Play(shell, "sums", "-- Sums\n\n-- Multiply.\nprint(6 * 7)\n")
	shell.Close()
	if got := printed.String(); err != nil || !strings.Contains(got, "Multiply.") || !strings.Contains(got, "\n42\n") {
		t.Errorf("got %v, and the output\n%s", err, got)
	}
}

func TestWriteFileReplacesAFileOnlyOnSuccess(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.txt")
	for _, attempt := range []struct {
		text    string
		failure error
		want    string
	}{{"first", nil, "first"}, {"second", io.ErrShortWrite, "first"}, {"third", nil, "third"}} {
		err := api.WriteFile(path, func(w io.Writer) error {
			_, _ = io.WriteString(w, attempt.text)
			return attempt.failure
		})
		if got, _ := os.ReadFile(path); string(got) != attempt.want || (err == nil) != (attempt.failure == nil) {
			t.Errorf("writing %q gave %v, and left %q", attempt.text, err, got)
		}
	}
}

func TestLiftTakesAGridWithB0(t *testing.T) {
	rule, err := life.ParseRule("B03/S23")
	if err != nil {
		t.Fatal(err)
	}
	g, err := life.NewGrid(5, 5)
	if err != nil {
		t.Fatal(err)
	}
	g.SetRule(rule)
	g.Set(2, 3, true)
	p, err := patternfile.Lift(t.Context(), plane.NewStore(), g)
	if err != nil {
		t.Fatal(err)
	}
	if !p.Alive(2, 3) || p.Population().Int64() != 1 || p.Rule() != life.Conway() || g.Rule() != rule {
		t.Errorf("the pattern is %s, and the grid's rule %s", p.Caption(), g.Rule())
	}
}

func TestMemoryHoldsAtLeastThisProcess(t *testing.T) {
	if got := machine.Memory(); got < 1<<20 {
		t.Errorf("got %d bytes", got)
	}
}
