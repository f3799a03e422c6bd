package duel_test

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/random"
)

// plainCycles is the oracle: the rules as they are written, a round at a time.
type plainCycles struct {
	options duel.Options
	taken   map[image.Point]bool // walls, trails and tokens
	at      [2]image.Point
	rounds  int
}

var compass = []image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

func (c *plainCycles) target(p, d int) (image.Point, bool) {
	board := image.Rect(0, 0, c.options.Width, c.options.Height)
	to := c.at[p].Add(compass[d])
	if c.options.Wrap {
		to = to.Mod(board)
	}
	return to, to.In(board) && !c.taken[to] && (d%2 == 0 || c.options.Directions == 8)
}

func (c *plainCycles) moves(p int) (set duel.DirectionSet) {
	for d := range compass {
		if _, free := c.target(p, d); free {
			set = set.With(duel.Direction(d))
		}
	}
	return set
}

func (c *plainCycles) play(moves [2]duel.Direction) {
	c.at[0], _ = c.target(0, int(moves[0]))
	c.at[1], _ = c.target(1, int(moves[1]))
	c.taken[c.at[0]], c.taken[c.at[1]] = true, true
	c.rounds++
}

func (c *plainCycles) result() (duel.Result, bool) {
	r := duel.Result{Winner: duel.Nobody, Reason: duel.Trapped, Moves: 2 * c.rounds}
	switch {
	case c.at[0] == c.at[1]:
		r.Reason = "collision"
	case r.Moves >= c.options.MaxMoves:
		r.Reason = duel.MoveLimit
	case c.moves(0) != 0 && c.moves(1) != 0:
		return duel.Result{}, false
	case c.moves(0) != 0:
		r.Winner = duel.X
	case c.moves(1) != 0:
		r.Winner = duel.O
	}
	return r, true
}

func randomCycles(t *testing.T, rng *random.Source) (*duel.Game, *plainCycles) {
	options := duel.Options{
		Variant: duel.Cycles, Width: 1 + rng.IntN(6), Height: 2 + rng.IntN(5),
		Wrap: rng.IntN(3) == 0, Directions: 4 + 4*rng.IntN(2), MaxMoves: 1 + rng.IntN(30),
	}
	plain := &plainCycles{options: options}
	for plain.at[0] == plain.at[1] {
		for p := range plain.at {
			plain.at[p] = image.Pt(rng.IntN(options.Width), rng.IntN(options.Height))
		}
	}
	plain.taken = map[image.Point]bool{plain.at[0]: true, plain.at[1]: true}
	options.Starts = new(duel.Starts(plain.at))
	return play(t, options, ""), plain
}

func TestCyclesFollowTheRulesWhoeverLeads(t *testing.T) {
	rng := testseed.Source(t)
	for range 1000 {
		g, plain := randomCycles(t, rng)
		var history []duel.Direction
		for {
			want, over := plain.result()
			if got, _ := g.Result(); got != want || !slices.Equal(g.History(), history) {
				t.Fatalf("%v after %v: got %+v and %v, want %+v", g.Options(), history, got, g.History(), want)
			}
			if over {
				break
			}
			leader := duel.Player(rng.IntN(2))
			g.Lead(leader)
			var moves [2]duel.Direction
			for _, p := range []duel.Player{leader, leader.Other()} {
				legal := plain.moves(int(p))
				if g.Turn() != p || g.Moves() != legal {
					t.Fatalf("%s has %v, want %s with %v in\n%v", g.Turn(), g.Moves().Names(), p, legal.Names(), g)
				}
				moves[p] = legal.Nth(rng.IntN(legal.Len()))
				before := g.Clone()
				if err := g.Move(moves[p]); err != nil {
					t.Fatal(err)
				}
				checkUndoAndPicture(t, g, before)
			}
			plain.play(moves)
			history = append(history, moves[:]...)
		}
	}
}

func checkUndoAndPicture(t *testing.T, g, before *duel.Game) {
	t.Helper()
	back := g.Clone()
	if !back.Undo() || !reflect.DeepEqual(back.Clone(), before) || back.Hash() != before.Hash() || g.Hash() == before.Hash() {
		t.Fatalf("undo gave\n%v\nwant\n%v", back, before)
	}
	drawn := g.Picture()
	for p, line := range drawn.(picture.Lined).Lines() {
		if line.Cells[0] != g.Options().Starts[p] || line.Cells[len(line.Cells)-1] != image.Pt(g.Position(duel.Player(p))) {
			t.Fatalf("line %d is %v in\n%v", p, line.Cells, g)
		}
	}
	recording := drawn.(picture.Recording)
	for _, step := range []int{recording.Steps() - 1, 0, recording.Steps() - 1} {
		recording.Seek(step)
		if want := fmt.Sprintf("Both to play round %d.", step+1); drawn.Caption() != want {
			t.Fatalf("step %d is %q", step, drawn.Caption())
		}
	}
}

func TestCyclesReloadAtAnyPoint(t *testing.T) {
	rng := testseed.Source(t)
	for range 300 {
		g, _ := randomCycles(t, rng)
		g.Lead(duel.Player(rng.IntN(2)))
		for !g.Over() && rng.IntN(6) > 0 {
			g.Advance(g.Moves().Nth(rng.IntN(g.Moves().Len())))
		}
		for p := range duel.Player(2) {
			if rng.IntN(3) == 0 {
				g.ForfeitBy(p, "gave up")
			}
		}
		checkReload(t, g)
	}
}

func TestForfeitsInCycles(t *testing.T) {
	g := play(t, duel.Options{Variant: duel.Cycles}, "48")
	g.ForfeitBy(duel.O, "slept")
	if got, _ := g.Result(); got != (duel.Result{Winner: duel.X, Reason: duel.Forfeit, Moves: 2, Why: "slept"}) || g.Turn() != duel.O {
		t.Errorf("got %+v, with %s on turn", got, g.Turn())
	}
	g.ForfeitBy(duel.X, "fled")
	if got, _ := g.Result(); got != (duel.Result{Winner: duel.Nobody, Reason: duel.Forfeit, Moves: 2, Why: "X fled; O slept"}) {
		t.Errorf("got %+v", got)
	}
}

func TestHashTellsPositionsApart(t *testing.T) {
	rng := testseed.Source(t)
	for _, variant := range []duel.Variant{duel.Classic, duel.Trails, duel.Cycles} {
		byHash, byPosition := map[uint64]*duel.Game{}, map[string]uint64{}
		for range 300 {
			g := play(t, duel.Options{Variant: variant, Width: 9, Height: 8, MaxMoves: 30}, "")
			for ; !g.Over(); g.Advance(g.Moves().Nth(rng.IntN(g.Moves().Len()))) {
				hash, position := g.Hash(), g.Turn().String()+g.String()
				other, seen := byHash[hash]
				earlier, met := byPosition[position]
				if hash >= 1<<46 || seen && !other.Equal(g) || met && earlier != hash {
					t.Fatalf("%d is the hash of\n%v\nand\n%v", hash, g, other)
				}
				byHash[hash], byPosition[position] = g.Clone(), hash
			}
		}
	}
}

func TestRandomStartsAreApartAndFair(t *testing.T) {
	rng := testseed.Source(t)
	g := play(t, duel.Options{Variant: duel.Cycles, Width: 11, Height: 11}, "")
	const draws = 4000
	var inner [2]int
	for range draws {
		starts, err := g.RandomStarts(rng)
		gap := starts[0].Sub(starts[1])
		if err != nil || max(gap.X, -gap.X)+max(gap.Y, -gap.Y) < 6 {
			t.Fatalf("got %v, %v", starts, err)
		}
		for p, at := range starts {
			if at.In(image.Rect(2, 2, 9, 9)) {
				inner[p]++
			}
		}
	}
	if gap := inner[0] - inner[1]; max(gap, -gap) > draws/20 {
		t.Errorf("the middle went to X and O %v times", inner)
	}
}

func TestRandomStartsNeedRoom(t *testing.T) {
	rng := testseed.Source(t)
	for arena, want := range map[string]string{"  ": "no room", " # # ": "no room", "  #  ": "no room", "  #   # ": "3 5"} {
		g := play(t, duel.Options{Variant: duel.Cycles, Arena: []string{arena}}, "")
		for range 20 {
			starts, err := g.RandomStarts(rng)
			if got := fmt.Sprint(min(starts[0].X, starts[1].X), max(starts[0].X, starts[1].X), err); !strings.Contains(got, want) {
				t.Errorf("%q: got %s", arena, got)
			}
		}
	}
}
