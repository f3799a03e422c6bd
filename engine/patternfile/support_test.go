package patternfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/world"
)

func loadWith(r Reader, text string, beside fs.FS) (File, error) {
	r.Store = plane.NewStore()
	return r.Load(context.Background(), strings.NewReader(text), beside)
}

func load(text string) (File, error) { return loadWith(Reader{}, text, nil) }

func mustLoad(t testing.TB, text string) File {
	t.Helper()
	f, err := load(text)
	if err != nil {
		t.Fatalf("reading %q: %v", text, err)
	}
	return f
}

// cellsOf lists the live cells in reading order, as "x,y x,y", with "=2" after any whose state is not 1.
func cellsOf(t testing.TB, w world.World) string {
	t.Helper()
	var cells []string
	err := w.Runs(context.Background(), func(x, y, length int64, state uint8) error {
		for i := range length {
			cells = append(cells, strings.TrimSuffix(fmt.Sprintf("%d,%d=%d", x+i, y, state), "=1"))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(cells, " ")
}

const glider = "1,0 2,1 0,2 1,2 2,2"

// checkCells checks that each text gives its cells, and no warning.
func checkCells(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		f, err := load(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := cellsOf(t, f.World); got != want || f.Warnings != nil {
			t.Errorf("%q: got %q with the warnings %q, want %q", text, got, f.Warnings, want)
		}
	}
}

// checkFault checks that err is at a line and has part of a cause, which want gives as "3: cut short".
func checkFault(t *testing.T, text string, err error, want string) {
	t.Helper()
	line, cause, _ := strings.Cut(want, ": ")
	fault, ok := errors.AsType[*textfile.Error](err)
	if !ok || fault.Position() != line || !strings.Contains(fault.Err.Error(), cause) {
		t.Errorf("%q: got %v, want %s", text, err, want)
	}
}

func mustFind(t testing.TB, text string) *world.Rule {
	t.Helper()
	rule, err := Library{Defined: map[string]string{"Fire": fireRule, "Flip": flipRule}}.Find(context.Background(), text, true)
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

const (
	fireRule = "@RULE Fire\n\nTrees burn.\n\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n" +
		"var a={0,1,2}\nvar b={a}\nvar c={a}\nvar d={a}\n1,2,a,b,c,2\n2,a,b,c,d,0\n\n@COLORS\n1 0 128 0\n"
	flipRule = "@RULE Flip\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0101\n1000\n"
)

func written(t testing.TB, w world.World, format Format) string {
	t.Helper()
	var text strings.Builder
	if _, err := Write(context.Background(), &text, format, w); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// describe gives all that a file must keep, other than the cells and the comments.
func describe(w world.World) string {
	_, isGrid := w.(world.Grid)
	return fmt.Sprint(w.Rule(), " ", w.Topology(), " ", w.Topology().Border, " ", isGrid, " ", w.Generation())
}
