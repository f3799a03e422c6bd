package life

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/testseed"
)

// The oracle shares its Rule with the kernels, so only an outside program can
// tell whether a rule's text was understood. bgolly steps a soup on a torus, and
// must give the same cells and the same spelling of the rule.
func TestRulesMatchGolly(t *testing.T) {
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skip("bgolly is not installed")
	}
	source := testseed.Source(t)
	rules := []Rule{mustParse(t, "tlife"), mustParse(t, "B2-a/S12"), mustParse(t, "B2/S34H"), mustParse(t, "B13/S012V")}
	for range trials(12) {
		rules = append(rules, randomRule(source, moore, true), randomRule(source, shape(source.IntN(3)), false))
	}
	for _, rule := range rules {
		// Golly emulates B0 by inverting the cells, so its output is not comparable.
		rule = mustParse(t, strings.Replace(rule.String(), "B0", "B", 1))
		g := soup(t, 80, 60, simd.Chosen(), rule, Warping, source.Uint64())
		spelling, cells := golly(t, g, 3)
		step(t, g, 3)
		if spelling != rule.String() || !g.Equal(cells) {
			t.Errorf("%s differs from Golly's %s, with population %d", g.Caption(), spelling, cells.Population())
		}
	}
}

// golly returns bgolly's spelling of a torus's rule, and its cells n generations on.
func golly(t *testing.T, g *Grid, n int) (string, *Grid) {
	t.Helper()
	in, out := filepath.Join(t.TempDir(), "in.rle"), filepath.Join(t.TempDir(), "out.rle")
	w, h := g.Width(), g.Height()
	body := strings.NewReplacer(".", "b", "O", "o", "\n", "$\n").Replace(g.String())
	text := fmt.Sprintf("#CXRLE Pos=%d,%d\nx = %d, y = %d, rule = %s:T%d,%d\n%s!\n", -w/2, -h/2, w, h, g.Rule(), w, h, body)
	if err := os.WriteFile(in, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.CommandContext(t.Context(), "bgolly", "-q", "-q", "-m", fmt.Sprint(n), "-o", out, in).CombinedOutput(); err != nil {
		t.Fatalf("bgolly: %v: %s", err, output)
	}
	result, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(result), "rule = ")
	rule, rest, _ := strings.Cut(rest, ":")
	_, body, _ = strings.Cut(rest, "\n")

	// The file starts at the corner of the live cells, which soups this dense
	// keep at the corner of the grid.
	cells := blankGrid(t, w, h, Warping)
	var x, y, count int64
	for _, c := range body {
		switch run := max(count, 1); c {
		case '\n', '!':
			continue
		case 'o':
			cells.OrRun(x, y, run)
			x += run
		case 'b':
			x += run
		case '$':
			x, y = 0, y+run
		default:
			count = 10*count + int64(c-'0')
			continue
		}
		count = 0
	}
	return rule, cells
}
