package life

import (
	"strings"
	"testing"
)

var topologySpellings = map[string]string{
	"": "", "T": "", "t0,0": "", "T30": "T30,30", "p30,": "P30,30", "T 30, 20": "T30,20", "T0,68": "T0,68", "P9,0": "P9,0",
	"T30+7,20": "T30+7,20", "T30-37,20": "T30-7,20", "T30+30,20": "T30,20", "T30,20+5": "T30,20+5",
	"K30,20": "K30,20*", "K30*": "K30*,30", "K30*+5,20": "K30*+1,20", "K31*+1,20": "K31*,20", "K30,20*-1": "K30,20*+1",
	"C30,20": "C30,20", "S30": "S30",
}

func TestTopologySpellings(t *testing.T) {
	for text, want := range topologySpellings {
		if got, err := ParseTopology(text); err != nil || got.String() != want {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"Q3": "want a letter", "T3x4": "want a letter", "T3*,4": "only a Klein", "K3*,4*": "one twist", "P3+1,4": "only a torus",
		"K4+1,4*": "follow its twist", "T3+1,4+1": "one side", "T3+1,0": "tube", "K0,4": "endless", "S3,4": "square", "T9999999999": "limit",
	} {
		if _, err := ParseTopology(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseTopology(f *testing.F) {
	for text := range topologySpellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		topology, err := ParseTopology(text)
		if err != nil {
			return
		}
		if again, err := ParseTopology(topology.String()); err != nil || again != topology {
			t.Fatalf("%q gives %s, which gives %s, %v", text, topology, again, err)
		}
	})
}

// Each picture is a grid of capitals inside the cells that lie round it.
func TestCellsBeyondTheEdges(t *testing.T) {
	for text, picture := range map[string]string{
		"T4+1,2":  "ghefgh dABCDa hEFGHe abcdab",
		"T3,2+1":  "cdefa fABCd cDEFa fabcd",
		"K4*,2":   "ehgfeh dABCDa hEFGHe adcbad",
		"K4*+1,2": "hgfehg dABCDa hEFGHe dcbadc",
		"C3,2":    "afedc fABCd cDEFa dcbaf",
		"S2":      "aacb aABc bCDd cbdd",
	} {
		topology, _ := ParseTopology(text)
		for y, row := range strings.Fields(strings.ToLower(picture)) {
			for x, want := range row {
				cellX, cellY, ok := topology.Cell(x-1, y-1)
				if got := 'a' + rune(cellY*topology.Width+cellX); !ok || got != want {
					t.Errorf("%s: (%d, %d) is %c, want %c", text, x-1, y-1, got, want)
				}
			}
		}
	}
}

func TestASphereStaysSquare(t *testing.T) {
	g := blankGrid(t, 4, 4, sphere)
	if g.Resize(4, 5, false) == nil || g.Resize(5, 5, false) != nil || g.Topology().String() != "S5" {
		t.Errorf("resizing gave %s", g.Caption())
	}
	if g = blankGrid(t, 4, 5, Open); g.SetTopology(Topology{Border: sphere, Width: 4, Height: 5}) == nil || g.Border() != Open {
		t.Errorf("a sphere was accepted: %s", g.Caption())
	}
}
