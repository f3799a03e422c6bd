package rules

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
)

func mustParse(t *testing.T, text string) *Rule {
	t.Helper()
	if r, ok := Builtin(text); ok {
		return r
	}
	r, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

var spellings = []struct {
	text, canonical string
	states          int
}{
	{"b36/s23", "B36/S23", 2}, {"w110", "W110", 2}, {"MAPARYXfw==", "MAPARYXfw", 2},
	{"/2/3", "/2/3", 3}, {" B2/S345/4 ", "345/2/4", 4}, {"S345/B2/4", "345/2/4", 4}, {"B2/S345/C4", "345/2/4", 4},
	{"b2/s345/g4", "345/2/4", 4}, {"g4b2s345", "345/2/4", 4}, {"g3b2s34h", "34/2/3H", 3}, {"345/2/4h", "345/2/4H", 4},
	{"2-a3_3j_256", "2-a3/3j/256", 256}, {"//2", "//2", 2}, {"MAPARYXfw==/5", "MAPARYXfw/5", 5}, {"MAP//YXfw", "MAP//YXfw", 2},
	{"MAPA/YXfw/12", "MAPA/YXfw/12", 12},
	{"5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM", 2}, {"r5,c2,m1,s34..58,b34..45,nm", "R5,C0,M1,S34..58,B34..45,NM", 2},
	{"R5,C2,S33-57,B34-45,NM", "R5,C0,S33-57,B34-45", 2}, {"R2, C9, S9,6-8,2, B, NN", "R2,C9,S2,6-9,B,NN", 9},
	{"history", "LifeHistory", 7}, {"B3/S23History", "LifeHistory", 7}, {"HighLifeSuper", "B36/S23Super", 26},
	{"B2/S34Hinvestigator", "B2/S34HInvestigator", 21}, {"MAPARYXfwHistory", "MAPARYXfwHistory", 7},
	{"jvn-29", "JvN29", 29}, {"JvN-32", "Nobili32", 32}, {"modJvN-32", "Hutton32", 32},
}

func TestSpellings(t *testing.T) {
	for _, c := range spellings {
		if r := mustParse(t, c.text); r.String() != c.canonical || r.States() != c.states || len(r.colors) != c.states {
			t.Errorf("%q gives %s with %d states, want %s with %d", c.text, r, r.States(), c.canonical, c.states)
		}
	}
	for _, name := range Names() {
		mustParse(t, name)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"345/2/1": "from 2 to 256", "345/2/257": "from 2 to 256", "345/02/4": "cannot have B0", "349/2/4": "at most 8", "3/2/x": "<states>",
		"R0,C0,S1,B1": "from 1 to 500", "R501,C0,S1,B1": "from 1 to 500", "R1,C257,S1,B1": "from 0 to 256", "R1,C0,S9,B1": "at most 8",
		"R1,C0,S3-2,B1": "from 3 down to 2", "R1,C0,S1,B1,NQ": "unknown neighbourhood 'NQ'", "R1,C0,S1,B1,N@1": "2 hexadecimal digits",
		"R1,C0,S1,B1,NW12": "9 or 18", "R1,C3,S1,B1,NW111111111,01": "3 hexadecimal digits", "R51,C0,S1,B1,NG": "at most 50",
		"R251,C0,S1,B1,NL": "at most 250", "R5,C0": "want a form", "B9/S23History": "at most 8", "/2/3:T20,20": "bounds",
		"B3/S23HistorySuper": "come last", "W111": "even number", "MAP" + strings.Repeat("A", 85): "not 85",
		"B3/S23|B36/S23": "alternating", "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15": "Margolus", "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15": "Margolus",
		"2PCA4,0,2,4,3,8,10,9,7,1,6,5,11,12,13,14,15": "partitioned", "B4/S345L": "triangular", "b2/s2x/3le": "triangular",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestOnlyWordsCanBeRuleFiles(t *testing.T) {
	for text, want := range map[string]bool{
		"WireWorld": true, "MapleLeaves": true, "MapleLeavesOnAWindyAutumnDay": true, "MyHistory": true, "Gliders": true, "a_b_3": true,
		"B9/S23": false, "R5,C0": false, "": false, "23/3": false, "B3S23": false, "a/b": false,
	} {
		if _, err := ParseStrict(text); err == nil || errors.Is(err, ErrUnknown) != want {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range spellings {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse(text)
		if err != nil {
			return
		}
		again, err := Parse(r.String())
		if err != nil || !again.Equal(r) || again.States() != r.States() {
			t.Fatalf("%q gives %s, which gives %v, %v", text, r, again, err)
		}
		transitions, _ := OnPlane(r)
		if slices.ContainsFunc(transitions, func(t *Transition) bool { return !t.Quiescent() }) {
			t.Fatalf("%s fills the plane", r)
		}
	})
}

func TestTreesMatchTheirFunctions(t *testing.T) {
	source := testseed.Source(t)
	for _, text := range []string{"B2-a/S12", "345/2/7H", "B2/S34HHistory", "WireWorld", "Langtons-Ant", "JvN29", "Nobili32", "Hutton32"} {
		transition := OnGrid(mustParse(t, text))
		for range 20_000 {
			var b Block
			for i := range b {
				b[i] = uint8(source.Uint64() % uint64(transition.States))
			}
			if got, want := transition.Tree().Next(&b), transition.Next(&b); got != want {
				t.Fatalf("%s: %v gives %d, want %d", text, b, got, want)
			}
		}
	}
}

func TestDefineAsksOnceAboutEachCase(t *testing.T) {
	calls := 0
	r, err := Define(t.Context(), "Wires", 4, "Moore", false, func(cell uint8, count []uint8) (uint8, error) {
		calls++
		if cell == 3 && (count[1] == 1 || count[1] == 2) {
			return 1, nil
		}
		return [...]uint8{0, 2, 3, 3}[cell], nil
	})
	if err != nil || calls != 4*165 || !OnGrid(r).Tree().equal(OnGrid(mustParse(t, "WireWorld")).Tree()) {
		t.Errorf("%d calls gave %v, or another tree than WireWorld's", calls, err)
	}
}

func TestDefineListsNeighboursClockwise(t *testing.T) {
	for neighborhood, places := range map[string][]int{"moore": {1, 2, 5, 8, 7, 6, 3, 0}, "von_neumann": {1, 5, 7, 3}, "hexagonal": {1, 5, 8, 7, 3, 0}} {
		for i, place := range places {
			r, err := Define(t.Context(), "Shift", 2, neighborhood, true, func(_ uint8, around []uint8) (uint8, error) { return around[i], nil })
			var b Block
			b[place] = 1
			if err != nil || OnGrid(r).Next(&b) != 1 || !OnGrid(r).Life.Next(1<<place) {
				t.Errorf("%s: neighbour %d is not at %d; %v", neighborhood, i, place, err)
			}
		}
	}
}

func TestDefineRefuses(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for want, c := range map[string]struct {
		ctx          context.Context
		name         string
		states       int
		neighborhood string
	}{
		"already means B36/S23": {t.Context(), "HighLife", 3, "moore"},
		"already means W22":     {t.Context(), "W22", 3, "moore"},
		"letters, digits":       {t.Context(), "../Fire", 3, "moore"},
		"from 2 to 256":         {t.Context(), "Fire", 1, "moore"},
		"unknown neighborhood":  {t.Context(), "Fire", 3, "round"},
		"the limit is 4194304":  {t.Context(), "Fire", 256, "moore"},
		"gave 7":                {t.Context(), "Fire", 3, "moore"},
		"canceled":              {cancelled, "Fire", 3, "moore"},
	} {
		_, err := Define(c.ctx, c.name, c.states, c.neighborhood, false, func(uint8, []uint8) (uint8, error) { return 7, nil })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSectionListsNodesFromTheBottom(t *testing.T) {
	r, err := Define(t.Context(), "Fall", 2, "von_neumann", true, func(_ uint8, around []uint8) (uint8, error) { return around[0], nil })
	if err != nil {
		t.Fatal(err)
	}
	r = r.WithLook(map[uint8]color.RGBA{1: {R: 9}}, map[uint8]string{1: "a\n@TABLE drop"})
	const want = "@RULE Fall\n\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n" +
		"1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n\n@COLORS\n0 0 0 0\n1 9 0 0\n\n@NAMES\n1 a @TABLE drop\n"
	if got := r.Section(); got != want || mustParse(t, "/2/3").Section() != "" {
		t.Errorf("got\n%s", got)
	}
}

func TestFitWidensBoundsForARange(t *testing.T) {
	bosco := mustParse(t, "5,34,45,34,58")
	for suffix, want := range map[string]string{"": "", "T": "", "T0,0": "T10,10", "P0,40": "P10,40", "T9": "T10,10", "t30,20": "T30,20"} {
		if got, err := Fit(bosco, suffix); err != nil || got.String() != want {
			t.Errorf("%q gives %s, %v; want %s", suffix, got, err, want)
		}
	}
	if _, err := Fit(bosco, "K20,20"); err == nil {
		t.Error("a Klein bottle was accepted")
	}
	if got, err := Fit(FromLife(life.Conway()), "T0,4"); err != nil || got.String() != "T0,4" {
		t.Errorf("a tube gives %s, %v", got, err)
	}
}

// Each digest is of a tree whose every transition agreed with Golly's.
func TestVonNeumannsRulesAreUnchanged(t *testing.T) {
	for name, want := range map[string]uint32{"JvN29": 0xd47ab113, "Nobili32": 0x798299f, "Hutton32": 0xdea8c953} {
		if got := crc32.ChecksumIEEE(fmt.Append(nil, OnGrid(mustParse(t, name)).Tree().Levels)); got != want {
			t.Errorf("%s has the digest %#x, want %#x", name, got, want)
		}
	}
}
