package patternfile

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/random"
)

var formats = []Format{RLE, Plaintext, Life106, Macrocell}

func write(w io.Writer, world World, format Format) error {
	if world.Grid != nil {
		return WriteGrid(context.Background(), w, format, world.Grid)
	}
	return WritePattern(context.Background(), w, format, world.Pattern)
}

func written(t testing.TB, w World, format Format) string {
	t.Helper()
	var text strings.Builder
	if err := write(&text, w, format); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// describe gives all that a file must keep, other than the cells.
func describe(w World) string {
	if w.Grid != nil {
		return w.Grid.Caption()
	}
	return fmt.Sprint(w.Pattern.Rule(), w.Pattern.Generation())
}

func sameCells(a, b World) bool {
	if a.Grid != nil {
		return b.Grid != nil && a.Grid.Equal(b.Grid)
	}
	return b.Pattern != nil && a.Pattern.Equal(b.Pattern)
}

func checkRoundTrip(t *testing.T, w World, format Format) {
	t.Helper()
	text := written(t, w, format)
	back := mustRead(t, text)
	if !sameCells(w, back) || describe(w) != describe(back) || back.Warnings != nil {
		t.Errorf("%s came back as %s, with warnings %q, from\n%s", describe(w), describe(back), back.Warnings, text)
	}
}

func randomGrid(t testing.TB, width, height int, border life.Border, seed uint64) *life.Grid {
	t.Helper()
	g, err := life.NewGrid(width, height)
	if err != nil {
		t.Fatal(err)
	}
	g.SetBorder(border)
	if err := g.Randomize(context.Background(), 0.5, random.New(seed)); err != nil {
		t.Fatal(err)
	}
	return g
}

func mustRule(t testing.TB, text string) life.Rule {
	t.Helper()
	rule, err := life.ParseRule(text)
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

func TestGridsComeBackWhole(t *testing.T) {
	rules := []string{"B3/S23", "B013/S8", "B2-a/S12", "B2/S34H"}
	for i, size := range [][2]int{{0, 0}, {1, 1}, {1, 9}, {2, 2}, {7, 4}, {64, 65}, {131, 30}} {
		for border := range life.BorderNames() {
			g := randomGrid(t, size[0], size[1], life.Border(border), uint64(i))
			g.SetRule(mustRule(t, rules[(i+border)%len(rules)]))
			g.SetGeneration(uint64(border) << 61)
			for _, format := range formats {
				checkRoundTrip(t, World{Grid: g}, format)
			}
		}
	}
}

func randomPattern(t testing.TB, source *random.Source, reach int) *plane.Pattern {
	t.Helper()
	builder := plane.NewStore().NewBuilder(context.Background())
	left, top := int64(source.IntN(2*reach)-reach), int64(source.IntN(2*reach)-reach)
	for range source.IntN(60) {
		_ = builder.Add(left+int64(source.IntN(200)), top+int64(source.IntN(100)), int64(1+source.IntN(12)))
	}
	p, err := builder.Pattern(mustRule(t, []string{"B3/S23", "B36/S23", "B3/S2-i34q"}[source.IntN(3)]))
	if err == nil {
		err = p.SetGeneration(big.NewInt(int64(source.IntN(3))))
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPatternsComeBackWhole(t *testing.T) {
	source := testseed.Source(t)
	for i := range 60 {
		w := World{Pattern: randomPattern(t, source, 1<<i)}
		for _, format := range formats {
			checkRoundTrip(t, w, format)
		}
		for line := range strings.Lines(written(t, w, RLE)) {
			if len(line) > rleLineLength+1 {
				t.Errorf("line too long: %s", line)
			}
		}
	}
}

func TestFarPatterns(t *testing.T) {
	far := mustRead(t, "#CXRLE Pos=-1267650600228229401496703205376,5 Gen=1267650600228229401496703205376\nbo$2bo$3o!")
	for _, format := range []Format{RLE, Plaintext, Macrocell} {
		checkRoundTrip(t, far, format)
	}
	wide, err := far.Pattern.Union(t.Context(), mustRead(t, "o!").Pattern)
	if err != nil {
		t.Fatal(err)
	}
	checkRoundTrip(t, World{Pattern: wide}, Macrocell)

	full := "[M2]\n" + strings.Repeat("********$", 8) + "\n"
	for level := 4; level <= 20; level++ {
		full += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", level, level-3)
	}
	for _, c := range []struct {
		world  World
		format Format
	}{
		{far, Life106}, {World{Pattern: wide}, RLE}, {mustRead(t, "o30000bo!"), Plaintext},
		{mustRead(t, full), RLE}, {mustRead(t, full), Plaintext}, {mustRead(t, full), Life106},
	} {
		if err := write(io.Discard, c.world, c.format); err == nil || !strings.Contains(err.Error(), ".mc") {
			t.Errorf("format %d: got %v, want a refusal that points to macrocell", c.format, err)
		}
	}
}

func TestWrittenText(t *testing.T) {
	plain := mustRead(t, gliders["RLE"])
	grid := mustRead(t, "#CXRLE Pos=-2,-1 Gen=4\n#C gridsh 1 border=mirror\nx = 4, y = 3, rule = B36/S23:P4,3\n2$b2o!")
	for _, c := range []struct {
		world  World
		format Format
		want   string
	}{
		{plain, RLE, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"},
		{plain, Plaintext, ".O.\n..O\nOOO\n"},
		{plain, Life106, gliders["Life 1.06"]},
		{grid, RLE, "#CXRLE Pos=-2,-1 Gen=4\n#C gridsh 1 border=mirror\nx = 4, y = 3, rule = B36/S23:P4,3\n2$b2o!\n"},
		{grid, Plaintext, "!gridsh 1 border=mirror rule=B36/S23:P4,3 position=-2,-1 generation=4\n....\n....\n.OO.\n"},
		{grid, Life106, "#Life 1.06\n#R B36/S23:P4,3\n#D gridsh 1 border=mirror generation=4\n-1 1\n0 1\n"},
	} {
		if got := written(t, c.world, c.format); got != c.want {
			t.Errorf("got\n%swant\n%s", got, c.want)
		}
	}
}
