package patternfile

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/engine/world"
)

// formatsFor lists the formats that can hold a world's states.
func formatsFor(w world.World) []Format {
	if w.Rule().States() > 2 {
		return []Format{RLE, Macrocell}
	}
	return []Format{RLE, Plaintext, Life106, Macrocell}
}

func checkRoundTrip(t *testing.T, w world.World, format Format) {
	t.Helper()
	text := written(t, w, format)
	f := mustLoad(t, text)
	back := f.World
	same := back.Equal(w) && describe(back) == describe(w) && back.Rule().Equal(w.Rule()) && slices.Equal(back.Comments(), w.Comments())
	warnings := warnOfB0(w)
	if strings.Contains(text, "gridsh 1 border=") {
		warnings = nil
	}
	if !same || !slices.Equal(f.Warnings, warnings) {
		t.Errorf("%s came back as %s, with the comments %q and the warnings %q, from\n%s",
			describe(w), describe(back), back.Comments(), f.Warnings, text)
	}
}

func TestSavingWarnsOfBoundsThatGollyChanges(t *testing.T) {
	for bounds, want := range map[string]string{"T0,17": "as T4,17,", "P3,9": "as P4,9,", "T4,17": ""} {
		topology, _ := life.ParseTopology(bounds)
		w, err := world.Build(t.Context(), plane.NewStore(), mustFind(t, "R2,C0,M1,S5..9,B6..8,NM"), topology, nil)
		if err != nil {
			t.Fatal(err)
		}
		warnings, err := Write(t.Context(), io.Discard, RLE, w)
		if got := strings.Join(warnings, "\n"); err != nil || !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q, %v; want %q", bounds, got, err, want)
		}
	}
}

func pick[T any](source *random.Source, choices ...T) T { return choices[source.IntN(len(choices))] }

// randomWorld has cells within reach of the origin, or all over its grid.
func randomWorld(t testing.TB, source *random.Source, rule string, topology life.Topology, reach int) world.World {
	t.Helper()
	r := mustFind(t, rule)
	coordinates := func(side, otherSide int) func() int64 {
		first := source.IntN(2*reach) - reach
		switch {
		case side == 0:
			side = 150
		case otherSide == 0:
			first = -side / 2
		default:
			first = 0
		}
		return func() int64 { return int64(first + source.IntN(side)) }
	}
	x, y := coordinates(topology.Width, topology.Height), coordinates(topology.Height, topology.Width)
	w, err := world.Build(context.Background(), plane.NewStore(), r, topology, nil)
	for cells := source.IntN(60); cells > 0 && err == nil; cells-- {
		left, row, state := x(), y(), uint8(1+source.IntN(r.States()-1))
		for i := range int64(1 + source.IntN(4)) {
			_ = w.Set(left+i, row, state) // some fall off a tube
		}
	}
	if err == nil {
		err = w.SetGeneration(big.NewInt(pick[int64](source, 0, 0, 1, 1<<61)))
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func mustTopology(t testing.TB, text string) life.Topology {
	t.Helper()
	topology, err := life.ParseTopology(text)
	if err != nil {
		t.Fatal(err)
	}
	return topology
}

func randomTopology(t testing.TB, source *random.Source, plain bool) life.Topology {
	t.Helper()
	switch source.IntN(3) {
	case 0:
		return life.Topology{}
	case 1:
		if !plain {
			return mustTopology(t, pick(source, "T9+2,8", "T9,8-3", "K10*,7", "K7,10*+1", "C9,66", "S13", "T0,9", "T70,0", "P0,8"))
		}
	}
	return life.Topology{Border: life.Border(source.IntN(6)), Width: pick(source, 1, 2, 7, 64, 131), Height: pick(source, 1, 4, 65)}
}

func TestWorldsComeBackWhole(t *testing.T) {
	source := testseed.Source(t)
	comments := []string{
		"#N Glider", "#O Richard K. Guy", "#C", "#C   indented", "#C Name: not a name", "#C  Author: nor this", "#C caf\xe9",
		"#C x = 3, y = 3", "#C bo$2bo$3o!", "#C ..#", "#N Author: odd", "#C @RULE Fire",
	}
	for i := range 240 {
		rule := pick(source, "B3/S23", "B3/S23", "B013/S8", "B03/S23", "B2-a/S12", "B2/S34H", "W22", "MAPLy0PDw", "23/3/2", "345/2/4", "/2/256",
			"R2,C0,M1,S3..5,B3..4,NM", "R2,C3,S2-3,B3,N+", "LifeHistory", "B36/S23Super", "JvN29", "WireWorld", "Fire", "Flip")
		w := randomWorld(t, source, rule, randomTopology(t, source, rule[0] == 'R'), 1<<(i%60))
		var kept []string
		for range source.IntN(4) {
			kept = append(kept, pick(source, comments...))
		}
		w.SetComments(kept)
		for _, format := range formatsFor(w) {
			checkRoundTrip(t, w, format)
		}
		for line := range strings.Lines(written(t, w, RLE)) {
			if len(line) > rleLineLength+1 && line[0] != '#' && line[0] != 'x' {
				t.Errorf("line too long: %s", line)
			}
		}
	}
}

func TestEmptyGridsComeBackWhole(t *testing.T) {
	for border := range life.BorderNames() {
		g, _ := life.NewGrid(0, 0)
		g.SetBorder(life.Border(border))
		for format := range numPy { // which keeps only the states
			checkRoundTrip(t, world.FromGrid(g), format)
		}
	}
}

func TestWhatAFormatCannotHold(t *testing.T) {
	far := mustLoad(t, "#CXRLE Pos=-1267650600228229401496703205376,5 Gen=1267650600228229401496703205376\nbo$2bo$3o!").World
	for _, format := range []Format{RLE, Plaintext, Macrocell} {
		checkRoundTrip(t, far, format)
	}
	wide, err := far.(world.Pattern).Union(t.Context(), mustLoad(t, "o!").World.(world.Pattern))
	if err != nil {
		t.Fatal(err)
	}
	checkRoundTrip(t, wide, Macrocell)

	text := "[M2]\n" + strings.Repeat("********$", 8) + "\n"
	for level := 4; level <= 20; level++ {
		text += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", level, level-3)
	}
	full, wires := mustLoad(t, text).World, mustLoad(t, "rule = WireWorld\nC!").World
	for _, c := range []struct {
		world  world.World
		format Format
	}{
		{far, Life106}, {wide, RLE}, {mustLoad(t, "o30000bo!").World, Plaintext},
		{full, RLE}, {full, Plaintext}, {full, Life106}, {wires, Plaintext}, {wires, Life106},
	} {
		if _, err := Write(t.Context(), io.Discard, c.format, c.world); err == nil || !strings.Contains(err.Error(), ".mc") {
			t.Errorf("format %d: got %v, want a refusal that points to macrocell", c.format, err)
		}
	}
}

func TestWrittenText(t *testing.T) {
	const (
		credited = "#N Glider\n#O Guy\n#C Small.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
		grid     = "#CXRLE Pos=-2,-1 Gen=4\n#C gridsh 1 border=mirror\nx = 4, y = 3, rule = B36/S23:P4,3\n2$b2o!\n"
		history  = "#C gridsh 1 history=true\nx = 3, y = 1, rule = LifeHistory\nB.F!\n"
		wires    = "x = 3, y = 1, rule = WireWorld\nA2C!\n"
		fire     = "x = 1, y = 1, rule = Fire\nB!\n" + fireRule
	)
	for _, c := range []struct {
		text   string
		format Format
		want   string
	}{
		{credited, RLE, credited}, {grid, RLE, grid}, {history, RLE, history}, {wires, RLE, wires}, {fire, RLE, fire},
		{credited, Plaintext, "!Name: Glider\n!Author: Guy\n!Small.\n.O.\n..O\nOOO\n"},
		{credited, Life106, "#Life 1.06\n#D Name: Glider\n#D Author: Guy\n#D Small.\n1 0\n2 1\n0 2\n1 2\n2 2\n"},
		{grid, Plaintext, "!gridsh 1 border=mirror rule=B36/S23:P4,3 position=-2,-1 generation=4\n....\n....\n.OO.\n"},
		{grid, Life106, "#Life 1.06\n#R B36/S23:P4,3\n#D gridsh 1 border=mirror generation=4\n-1 1\n0 1\n"},
	} {
		if got := written(t, mustLoad(t, c.text).World, c.format); got != c.want {
			t.Errorf("got\n%swant\n%s", got, c.want)
		}
	}
}
