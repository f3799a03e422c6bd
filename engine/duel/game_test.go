package duel_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/internal/testseed"
)

func play(t *testing.T, options duel.Options, digits string) *duel.Game {
	t.Helper()
	g, err := duel.New(options)
	if err == nil {
		err = g.PlayDigits(digits)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestEndings(t *testing.T) {
	corridor := []string{"X #O  "}
	for _, c := range []struct {
		options duel.Options
		digits  string
		want    duel.Result
		rows    []string
	}{
		{duel.Options{Width: 3, Height: 3}, "19", duel.Result{Winner: duel.O, Reason: duel.Capture, Moves: 2}, []string{"   ", " O ", "   "}},
		{duel.Options{Width: 3, Height: 1, MaxMoves: 2}, "46", duel.Result{Winner: duel.O, Reason: duel.Capture, Moves: 2}, []string{" O "}},
		{duel.Options{Width: 3, Height: 1, MaxMoves: 1}, "4", duel.Result{Winner: duel.Nobody, Reason: duel.MoveLimit, Moves: 1}, []string{"OX "}},
		{duel.Options{Width: 4, Height: 1, Wrap: true}, "6", duel.Result{Winner: duel.X, Reason: duel.Capture, Moves: 1}, []string{"X   "}},
		{duel.Options{Arena: corridor, Variant: duel.Trails}, "66", duel.Result{Winner: duel.O, Reason: duel.Trapped, Moves: 2}, []string{"#X##O "}},
		{duel.Options{Arena: corridor, Variant: duel.Trails, MaxMoves: 2}, "66", duel.Result{Winner: duel.Nobody, Reason: duel.MoveLimit, Moves: 2}, []string{"#X##O "}},
		{duel.Options{Arena: []string{"#  # #"}}, "", duel.Result{Winner: duel.O, Reason: duel.Trapped}, []string{"#O #X#"}},
	} {
		g := play(t, c.options, c.digits)
		if got, _ := g.Result(); got != c.want || !slices.Equal(g.Rows(), c.rows) || g.Moves() != 0 {
			t.Errorf("%v after %s: got %+v and\n%v", g.Options(), c.digits, got, g)
		}
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	for _, c := range []struct {
		options duel.Options
		move    duel.Direction
		want    string
	}{
		{duel.Options{}, duel.North, "X cannot move north from (9, 0): that is off the board"},
		{duel.Options{Directions: 4}, duel.SouthWest, "X cannot move southwest from (9, 0): this game has 4 directions"},
		{duel.Options{Arena: []string{" X#O"}}, duel.East, "X cannot move east from (1, 0): a wall is in the way"},
		{duel.Options{Width: 1, Height: 5, Wrap: true}, duel.East, "X cannot move east from (0, 0): that wraps round to the same cell"},
		{duel.Options{Arena: []string{"X#O"}}, duel.East, "the game is over"},
	} {
		g := play(t, c.options, "")
		before := g.String()
		if err := g.Move(c.move); err == nil || err.Error() != c.want || g.String() != before || g.Turn() != duel.X {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]duel.Options{
		"at least two cells":       {Width: 1, Height: 1},
		"past the limit":           {Width: 1 << 40, Height: 1 << 40},
		"4 or 8":                   {Directions: 6},
		"the move limit":           {MaxMoves: -1},
		"trails or cycles":         {Variant: "tron"},
		"qwerty or azerty":         {Keys: "dvorak"},
		"the arena is 3x1":         {Width: 4, Arena: []string{"   "}},
		"row 2 of the arena has 1": {Arena: []string{"  ", " "}},
		"more than one O":          {Arena: []string{"OO"}},
		"holds '?'":                {Arena: []string{" ?"}},
		"O cannot start at (1, 0): that is a wall": {Arena: []string{" # "}, Starts: &duel.Starts{{0, 0}, {1, 0}}},
		"off the 10x10 board":                      {Starts: &duel.Starts{{-1, 0}, {1, 0}}},
		"cannot both start":                        {Starts: &duel.Starts{}},
		"two open cells":                           {Arena: []string{"# #"}},
	} {
		if _, err := duel.New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestKeys(t *testing.T) {
	for layout, pads := range map[duel.Layout][]string{duel.Qwerty: {"wedcxzaq", "WEDCSZAQ", "89632147"}, duel.Azerty: {"zedcxwqa", "ZEDCsWQA", "89632147"}} {
		for _, keys := range pads {
			for want, key := range keys {
				if got, ok := layout.Direction(string(key)); !ok || int(got) != want {
					t.Errorf("%s: %c gives %v", layout, key, got)
				}
			}
		}
		for _, key := range []string{"", "5", "k", "we"} {
			if _, ok := layout.Direction(key); ok {
				t.Errorf("%s: %q is a move", layout, key)
			}
		}
	}
	for name, want := range map[string]duel.Direction{"North-East": duel.NorthEast, "south west": duel.SouthWest, "LEFT": duel.West} {
		if got, ok := duel.ParseDirection(name); !ok || got != want {
			t.Errorf("%s gives %v", name, got)
		}
	}
}

func TestDistancesStopAtTheOtherToken(t *testing.T) {
	g := play(t, duel.Options{Arena: []string{"X O ", " ###"}, Directions: 4}, "")
	if got, want := g.Distances(duel.X), []int32{0, 1, 2, -1, 1, -1, -1, -1}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestRandomGamesUndoAndReload(t *testing.T) {
	rng := testseed.Source(t)
	for range 300 {
		g := play(t, duel.Options{
			Width: 1 + rng.IntN(5), Height: 2 + rng.IntN(4), Wrap: rng.IntN(2) == 0,
			Variant: []duel.Variant{duel.Classic, duel.Trails}[rng.IntN(2)], Directions: 4 + 4*rng.IntN(2),
		}, "")
		var before []*duel.Game
		for !g.Over() {
			before = append(before, g.Clone())
			if g.Advance(g.Moves().Nth(rng.IntN(g.Moves().Len()))); rng.IntN(20) == 0 {
				g.Forfeit("gave up")
			}
		}
		checkReload(t, g)
		for _, want := range slices.Backward(before) {
			if !g.Undo() || !reflect.DeepEqual(g.Clone(), want) {
				t.Fatalf("undo gave\n%v\nwant\n%v", g, want)
			}
		}
		if g.Undo() {
			t.Fatal("undid a move before the first")
		}
	}
}

func checkReload(t *testing.T, g *duel.Game) {
	t.Helper()
	var file bytes.Buffer
	if err := g.Write(&file); err != nil {
		t.Fatal(err)
	}
	if loaded, err := duel.Read(t.Context(), &file); err != nil || !reflect.DeepEqual(loaded.Clone(), g.Clone()) {
		t.Fatalf("got %v and\n%v\nwant\n%v", err, loaded, g)
	}
}

const label = `{"format": "gridsh duel", "version": 1,` + "\n"

var badFiles = map[string]string{
	"":   "1: not a saved game: unexpected end",
	"[]": "1: not a saved game: the whole has the wrong type",
	"{}": "it lacks",
	`{"format": "gridsh duel", "version": 3}`:       "saved in version 3",
	label + `"options": {"starts": {"X": [1, 2]}}}`: "starts must hold a point for X and one for O",
	label + `"history": 5}`:                         "2: not a saved game: history has the wrong type",
	label + `"history": "25"}`:                      "move 2 is '5'",
	label + `"history": "8"}`:                       "move 1: X cannot move north",
	label + `"options": {"widht": 3}}`:              "unknown field 'widht'",
	label + `"options": {"width": 99999999}}`:       "past the limit",
}

func TestBadFiles(t *testing.T) {
	for file, want := range badFiles {
		if _, err := duel.Read(t.Context(), strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", file, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for file := range badFiles {
		f.Add(file)
	}
	f.Add(label + `"options": {"arena": ["X #", "  O"], "wrap": true, "variant": "trails"}, "history": "6", "forfeit": "x"}`)
	f.Add(label + `"options": {"variant": "cycles", "starts": {"X": {"x": 1}, "O": {"y": 3}}}, "history": "262", "o_leads": true, "forfeits": {"O": ""}}`)
	f.Fuzz(func(t *testing.T, file string) {
		if g, err := duel.Read(t.Context(), strings.NewReader(file)); err == nil && g.Squares() < 1000 {
			checkReload(t, g)
		}
	})
}
