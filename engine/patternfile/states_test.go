package patternfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/plane"
)

func TestStates(t *testing.T) {
	checkCells(t, map[string]string{
		"x=4,y=1,rule=WireWorld\nA.2C$Bo!":                                "0,0 2,0=3 3,0=3 0,1=2 1,1",
		"x=4,y=1,rule=//256\nX2pAqByOp!":                                  "0,0=24 1,0=25 2,0=25 3,0=50 4,0=255 5,0",
		"#C gridsh 1 history=true\nrule=LifeHistory\nABF!":                "0,0 1,0=2 2,0=6",
		"x=2,y=1,rule=LifeSuper\nBpA!":                                    "0,0=2 1,0=25",
		"[M2]\n#R WireWorld\n1 0 3 2 1":                                   "0,0=3 -1,1=2 0,1",
		"[M2]\n#R 23/3/2\n1 0 1 0 0\n2 0 0 0 1":                           "1,1",
		"[M2]\n#R /2/3:T4,4\n1 0 2 0 0":                                   "2,2=2",
		"x=1,y=1,rule=Own\nB!\n@rule\tOwn" + fireRule[len("@RULE Fire"):]: "0,0=2",
		"[M2]\n\n#R Own\n\n#@ @Rule Own" + strings.ReplaceAll(fireRule[len("@RULE Fire"):], "\n", "\n\n#@ ") + "\n\n1 0 0 0 2\n": "0,1=2",
		"x=1,y=1,rule=Fire\nB!\n" + fireRule: "0,0=2",

		"#MCell 4.20\n#GAME Generations\n#RULE /2/30\n#L A.2B$\n#L aAaX":               "0,0 2,0=2 3,0=2 0,1=25 1,1",
		"#MCell 4.20\n#GOLLY WireWorld\n#RULE 1,2,3\n#BOARD 9x4\n#WRAP 1\n#L C2\n#L B": "3,2=3 4,2=2 5,2=2",
		"#MCell 4.20\n#L .A$2.A$3A": glider,
	})
}

func TestAGivenRuleReplacesTheFilesOwn(t *testing.T) {
	for _, c := range []struct {
		text, rule, want string
		history          bool
	}{
		{"A2C!", "WireWorld", "0,0 1,0=3 2,0=3", false},
		{".12\n3..", "WireWorld", "1,0 2,0=2 0,1=3", false},
		{"2O3", "WireWorld", "0,0=2 1,0 2,0=3", false},
		{"O2a.p", "//30", "0,0 1,0=2 2,0=10 4,0=25", false},
		{"AO", "//30", "0,0 1,0=15", false},
		{"OB.", "WireWorld", "0,0 1,0=2", false},
		{"x=1,y=1,rule=Lost\nB!", "/2/3", "0,0=2", false},
		{"x=1,y=1,rule=LifeHistory\nABC!", "B36/S23", "0,0 2,0", false},
		{"x=1,y=1,rule=LifeHistory\nABC!", "LifeSuper", "0,0 1,0=2 2,0=3", false},
		{"x=1,y=1,rule=LifeHistory\nABC!", "", "0,0 1,0=2 2,0=3", true},
	} {
		reader := Reader{History: c.history}
		if c.rule != "" {
			reader.Rule = mustFind(t, c.rule)
		}
		f, err := loadWith(reader, c.text, nil)
		if err != nil || cellsOf(t, f.World) != c.want {
			t.Errorf("%q under %s: got %v, %v; want %s", c.text, c.rule, f.World, err, c.want)
		}
	}
}

// The positions are those at which bgolly 3.3 puts the cell.
func TestBoundedRulesArePlacedAsInGolly(t *testing.T) {
	for text, want := range map[string]string{
		"x=3,y=3,rule=B3/S23:T10,10\no!":                   "T10,10 warping 4,4",
		"x=4,y=4,rule=B3/S23:P11,9\no!":                    "P11,9 open 3,2",
		"x=3,y=3,rule=b3/s23:t10\no!":                      "T10,10 warping 4,4",
		"x=3,y=3,rule=B3/S23 : T10, 10\no!":                "T10,10 warping 4,4",
		"x=3,y=3,rule=B3/S23:T10,10, gen = 4\no!":          "T10,10 warping 4,4",
		"x=0,y=0,rule=B3/S23:T10,10\no!":                   "T10,10 warping 0,0",
		"x=11,y=3,rule=B3/S23:T10,10\no!":                  "T10,10 warping 0,0",
		"#CXRLE Pos=0,0\nx=3,y=3,rule=B3/S23:T10,10\no!":   "T10,10 warping 5,5",
		"[M2]\n#R B3/S23:T10,10\n$$...*$\n4 1 0 0 0":       "T10,10 warping 0,0",
		"#C gridsh 1 border=mirror\nx=1,y=1,rule=:P1,1\no": "P1,1 mirror 0,0",
		"x=3,y=3,rule=B3/S23:K10*,8\no!":                   "K10*,8 klein_bottle 4,3",
		"x=3,y=3,rule=/2/3:S6\nB!":                         "S6 sphere 2,2=2",
		"x=5,y=3,rule=B3/S23:T0,10\no!":                    "T0,10 warping -2,-1",
		"x=5,y=30,rule=B3/S23:T0,10\no!":                   "T0,10 warping 0,-5",
		"x=1,y=1,rule=R5,C0,M1,S3..5,B3..4,NM:T4,20\no!":   "T10,20 warping 5,10",
	} {
		f := mustLoad(t, text)
		got := fmt.Sprintf("%s %s %s", f.World.Topology(), f.World.Topology().Border, cellsOf(t, f.World))
		if got != want || f.Warnings != nil {
			t.Errorf("%q: got %s with warnings %q, want %s", text, got, f.Warnings, want)
		}
	}
}

const fillingRule = "@RULE Fill\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0002\n"

func TestARuleThatChangesEmptySpaceReachesAGrid(t *testing.T) {
	text := "x=1,y=1,rule=Fill\nB!\n" + fillingRule
	_, err := load(text)
	checkFault(t, text, err, "1: run it on a grid")
	f, err := loadWith(Reader{ForGrid: true}, text, nil)
	if err != nil || f.Rule.String() != "Fill" || cellsOf(t, f.World) != "0,0=2" {
		t.Errorf("got %+v, %v", f, err)
	}
}

func TestReadGivesOnlyTheTwoStateTypes(t *testing.T) {
	read := func(text string, forGrid bool) (World, error) {
		return Reader{Store: plane.NewStore(), ForGrid: forGrid}.Read(t.Context(), strings.NewReader(text))
	}
	for text, want := range map[string]string{
		"x=1,y=1,rule=B03/S23\no!": "1: grid", "x=1,y=1,rule=/2/3\no!": "1: Reader.Load", "x=1,y=1,rule=:T0,9\no!": "1: Reader.Load",
	} {
		_, err := read(text, false)
		checkFault(t, text, err, want)
	}
	w, err := read("x=1,y=1,rule=B03/S23\no!", true)
	if err != nil || w.Rule.String() != "B03/S23" || w.Pattern.Rule().String() != "B3/S23" {
		t.Errorf("got %+v, %v", w, err)
	}
	for _, text := range []string{"#CXRLE Pos=-1,-1 Gen=3\nx = 2, y = 2, rule = B36/S23:T2,2\n$o!\n", "#CXRLE Pos=1,0 Gen=3\nx = 1, y = 1, rule = B36/S23\no!\n"} {
		var back strings.Builder
		w, err := read(text, false)
		if w.Grid != nil {
			err = WriteGrid(t.Context(), &back, RLE, w.Grid)
		} else if err == nil {
			err = WritePattern(t.Context(), &back, RLE, w.Pattern)
		}
		if err != nil || back.String() != text {
			t.Errorf("%q came back as %q, %v", text, back.String(), err)
		}
	}
}
