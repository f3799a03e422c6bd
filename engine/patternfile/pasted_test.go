package patternfile

import (
	"slices"
	"strings"
	"testing"
)

func TestPicturesAsPeoplePasteThem(t *testing.T) {
	checkCells(t, map[string]string{
		".#.\n..#\n###":                      glider,
		"....\n##..\n##..\n....":             "0,1 1,1 0,2 1,2",
		"##\n##":                             "0,0 1,0 0,1 1,1",
		"#####\n# a glider\n.#.\n..#\n###":   glider,
		"!Name: x\n###\n#..\n.#.":            "0,0 1,0 2,0 0,1 1,2",
		"#####\n#\n.O.\n..O\nOOO":            glider,
		" #\n  #\n###":                       glider,
		"    O\n     O\n   OOO":              glider,
		". * .\n. . *\n* * *":                glider,
		".\t*\t.\n.\t.\t*\n*\t*\t*":          glider,
		"-x-\n--x\nxxx":                      glider,
		"_@_\n__@\n@@@":                      glider,
		".0.\n..0\n000":                      glider,
		"010\n001\n111":                      glider,
		"0 1 0\n0 0 1\n1 1 1":                glider,
		"0,1,0\n0,0,1\n1,1,1":                glider,
		"[[0 1 0]\n [0 0 1]\n [1 1 1]]":      glider,
		"[[0,1,0],[0,0,1],[1,1,1]]":          glider,
		"{\n{0,1,0},\n{0,0,1},\n{1,1,1},\n}": glider,
		"□■□\n□□■\n■■■":                      glider,
		"· ● ·\n· · ●\n● ● ●":                glider,
		"1,0\n2,1\n0,2\n1,2\n2,2":            glider,
		"! dblife\n.O\n2.O\n3O":              glider,
		"! dblife\n5k10h@!\n10.O":            "10,1",
	})
}

func TestWrappings(t *testing.T) {
	checkCells(t, map[string]string{
		"```\n.O.\n..O\nOOO\n```":                       glider,
		"```rle\nx = 3, y = 3\nbo$2bo$3o!\n```\nNice!":  glider,
		"```bo$2bo$3o!```":                              glider,
		"[code]x = 3, y = 3\nbo$2bo$3o![/code]":         glider,
		"Code: Select all\nx = 3, y = 3\nbo$2bo$3o!":    glider,
		"> #N Glider\n> x = 3, y = 3\n>> bo$2bo$\n>3o!": glider,
		"x = 3, y = 3\nbo$2bo$3o!\n[[ THEME 6 ]]":       glider,
	})
}

// Each header gives the glider under its rule, as in Golly, but for the blanks round a slash.
func TestHeaders(t *testing.T) {
	for header, want := range map[string]string{
		"x = -3, y = -3, rule = B3/S23":             "B3/S23",
		"x = three, y = , rule = B36/S23":           "B36/S23",
		"x = 3; y = 3; rule = B36/S23;":             "B36/S23",
		"x = 3 y = 3 rule B36/S23":                  "B36/S23",
		"x = 3, y = 3, h = 1, v = 2, rule = 23/36,": "B36/S23",
		"x = 3, y = 3, rule = B36/S23, gen = 4":     "B36/S23",
		"x = 3, y = 3,\nrule = B36/S23":             "B36/S23",
		"x = 3, y = 3, rule = B36/S23 (HighLife!)":  "B36/S23",
		"x = 3, y = 3, rule = B36 / S23":            "B36/S23",
		"x = 3, y = 3, rule = B3/23":                "B3/S23",
		"x = 3, y = 3, rule = 36/S23":               "B36/S23",
		"x = 3, y = 3, rule = S23":                  "B/S23",
		"x = 3, y = 3, rule = History":              "B3/S23",
		"x = 3, y = 3, rule =":                      "B3/S23",
		"x = 3, y = 3, rule = Day & Night (1997)":   "B3678/S34678",
		"x = 3, y = 3, rule = LeapLife":             "B2n3/S23-q",
		"x = 3, y = 3, rule = LeapLifeHistory":      "B2n3/S23-q",
		"x = 3, y = 3, rule = Brian's Brain":        "BriansBrain",
		"x = 3, y = 3, rule = Bosco's Rule":         "R5,C0,M1,S34..58,B34..45,NM",
		"x = 3, y = 3, rule = R2, C2, S2-3, B3":     "R2,C2,S2-3,B3",
		"#R evised 1999\nx = 3, y = 3":              "B3/S23",
		"#R 23/36\nx = 3, y = 3":                    "B36/S23",
		"#rB36/S23\nx = 3, y = 3":                   "B36/S23",
		"#r 23/3\nx = 3, y = 3, rule = 23/36":       "B36/S23",
		"x = 3, y = 3\n#r 23/36":                    "B36/S23",
	} {
		f, err := load(header + "\nbo$2bo$3o!")
		if err != nil {
			t.Errorf("%q: %v", header, err)
		} else if !f.Rule.Equal(mustFind(t, want)) || cellsOf(t, f.World) != glider || f.Warnings != nil {
			t.Errorf("%q: got %s under %s, with the warnings %q; want %s", header, cellsOf(t, f.World), f.Rule, f.Warnings, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]struct{ cells, warning string }{
		".A2BD$B.A.D$3AB!":                                             {"1,0 2,0 3,0 4,0 0,1 2,1 4,1 0,2 1,2 2,2 3,2", "letters such as 'B' look like the states of another rule"},
		"x = 3, y = 3, rule = B3/S23\n.A$2.B$3A!":                      {glider, "look like the states"},
		"x = 1, y = 1\npA!":                                            {"0,0 1,0", "letters such as 'pA'"},
		"x=3,y=1,rule=LifeHistory\nAFA!":                               {"0,0 2,0", "state 6"},
		"x=1,y=1,rule=B0123478/S01234678:T16,16\no!":                   {"8,8", "has B0, which a grid runs as written"},
		"x=3,y=3,rule=B3/S23:T4,4\n2b3o!":                              {"3,1", "outside the 4x4 grid"},
		"x=1,y=9,rule=B3/S23:T0,2\no5$o!":                              {"0,-1", "outside the bounds T0,2"},
		"[M2]\n#R B3/S23:T4,4\n*$\n4 1 0 0 0":                          {"", "outside the 4x4 grid"},
		"#CXRLE Pos=99999999999999999999999,0\nx=1,y=1,rule=:T4,4\no!": {"", "outside the 4x4 grid"},

		"x = 3, y = 3, rule = B3/S2 3\nbo$2bo$3o!":   {glider, "the rule is read as B3/S2, and '3' as a remark"},
		"Try this:\n\nx = 3, y = 3\nbo$2bo$3o!":      {glider, "the text before line 3"},
		"x = 3, y = 3\nbo$2bo$3o!\nx = 1, y = 1\no!": {glider, "a second pattern begins on line 3"},
		"#..#\n.O.":                   {"1,0", "line 1 could be cells"},
		"#Life 1.05\n#P 0 0\n.*\n#.#": {"1,0", "line 4 could be cells"},
		"# three\n###":                {"0,0 1,0 2,0", "line 2 could be a comment"},
		"XO\nOX":                      {"0,0 1,0 0,1 1,1", "both O and X are read as alive"},
	} {
		f := mustLoad(t, text)
		if got := cellsOf(t, f.World); got != want.cells || len(f.Warnings) != 1 || !strings.Contains(f.Warnings[0], want.warning) {
			t.Errorf("%q: got %q and %q, want %q", text, got, f.Warnings, want)
		}
	}
}

func TestCreditIsReadFromEveryFormat(t *testing.T) {
	want := []string{"#N Glider", "#O Richard K. Guy", "#C The first.", "#C   indented"}
	for _, text := range []string{
		"#N Glider\n#O Richard K. Guy\n#C The first.\n#C   indented\nx = 3, y = 3\nbo$2bo$3o!",
		"#N Glider\nx = 3, y = 3\n#O Richard K. Guy\nbo$2bo$3o! The first.\n#c   indented",
		"!Name: Glider\n!Author: Richard K. Guy\n!The first.\n.O.\n!  indented",
		"#Life 1.05\n#D Name: Glider\n#D Author: Richard K. Guy\n#N\n#P 0 0\n#D The first.\n*\n#D   indented",
		"#Life 1.06\n#N Glider\n#O Richard K. Guy\n#D The first.\n0 0\n#D   indented",
		"[M2]\n#N Glider\n#O Richard K. Guy\n# The first.\n*$\n#C   indented",
		"#MCell 4.20\n#N Glider\n#D Author: Richard K. Guy\n#SPEED 20\n#D The first.\n#L A\n#D   indented",
	} {
		if got := mustLoad(t, text).World.Comments(); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestCommentsAreNeverObeyed(t *testing.T) {
	w := mustLoad(t, "o!").World
	w.SetComments([]string{"gridsh 1 rule=B2/S generation=4", "two\nx = 9, y = 9\r#R B2/S", "@ @RULE X", strings.Repeat("o", 30000)})
	for format := range numPy { // which keeps only the states
		back := mustLoad(t, written(t, w, format)).World
		if describe(back) != describe(w) || !back.Equal(w) || len(back.Comments()) != 9 {
			t.Errorf("format %d gave %s, with %d comments", format, describe(back), len(back.Comments()))
		}
	}
}
