// Package bots says what a duel player is, and holds the built-in ones.
package bots

import (
	"context"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/solver"
	"github.com/gridsh/gridsh/engine/random"
)

// A Bot plays one side of one game at a time. An error that is a *Fault
// forfeits the game; any other is not the bot's doing, and stops the run.
type Bot interface {
	// Begin prepares for a game. Whatever the bot draws at random comes from seed.
	Begin(ctx context.Context, g *duel.Game, seed uint64) error
	// Move returns a legal move in an unfinished game, which it leaves as it was.
	Move(ctx context.Context, g *duel.Game) (duel.Direction, error)
	// End follows every Begin, even one that failed.
	End()
}

// A Fault is a bot's failure to play.
type Fault struct {
	Why    string `json:"why"`              // such as "raised an error: ..."
	Output string `json:"stderr,omitempty"` // the end of what the bot wrote to its stderr
}

// Error returns the reason.
func (f *Fault) Error() string { return f.Why }

// CheckMove returns the Fault of answering with d, if d is not legal.
func CheckMove(g *duel.Game, d duel.Direction) error {
	if g.Moves().Has(d) {
		return nil
	}
	return &Fault{Why: "made an illegal move: " + g.Move(d).Error()}
}

// Names lists the built-in bots, roughly from the weakest.
func Names() []string {
	return []string{"random", "safe", "chaser", "voronoi", "search", "perfect"}
}

// New returns a fresh built-in bot, or nil if the name is not among Names.
func New(name string) Bot {
	switch name {
	case "random":
		return new(randomBot)
	case "safe":
		return new(safeBot)
	case "chaser":
		return new(chaserBot)
	case "voronoi":
		return new(voronoiBot)
	case "search":
		return &searchBot{cellsPerMove: cellsPerMove}
	case "perfect":
		return new(perfectBot)
	}
	return nil
}

// dice is the chance that breaks a built-in bot's ties.
type dice struct{ source random.Source }

func (d *dice) Begin(_ context.Context, _ *duel.Game, seed uint64) error {
	d.source.Seed(seed)
	return nil
}

func (d *dice) End() {}

func (d *dice) pick(moves duel.DirectionSet) duel.Direction {
	return moves.Nth(d.source.IntN(moves.Len()))
}

// pickBest picks among the moves of the highest merit.
func (d *dice) pickBest(moves duel.DirectionSet, merit func(duel.Direction) int) duel.Direction {
	if moves.Len() == 1 {
		return moves.Nth(0)
	}
	var best duel.DirectionSet
	highest := 0
	for move := range moves.All() {
		m := merit(move)
		switch {
		case best == 0 || m > highest:
			best, highest = duel.DirectionSet(0).With(move), m
		case m == highest:
			best = best.With(move)
		}
	}
	return d.pick(best)
}

// Outlook sorts the legal moves by what they risk. A capture wins at once. If
// there is none, a safe move is one that steps neither into the opponent's reach
// nor into a dead end, or does so too near the move limit to be punished.
// Cycles has no captures, and the opponent's reach is where it may collide.
func Outlook(g *duel.Game) (captures, safe duel.DirectionSet) {
	if g.Cycles() {
		contested, open := cyclesOutlook(g)
		return 0, open &^ contested
	}
	me, opponent := g.Square(g.Turn()), g.Square(g.Turn().Other())
	deadEnds := g.Trails() && g.MovesLeft() > 2
	for d := range g.Moves().All() {
		switch to := g.Step(me, d); {
		case to == opponent:
			captures = captures.With(d)
		case g.MovesLeft() > 1 && g.Adjacent(to, opponent):
		case deadEnds && g.Exits(to).Len() == 1 && g.Exits(opponent) != 0: // the one exit is the way back
		default:
			safe = safe.With(d)
		}
	}
	return captures, safe
}

// sensibleMoves returns the captures, or else the safe moves, or else all.
func sensibleMoves(g *duel.Game) duel.DirectionSet {
	if g.Cycles() {
		return sensibleInCycles(g)
	}
	captures, safe := Outlook(g)
	switch {
	case captures != 0:
		return captures
	case safe != 0:
		return safe
	}
	return g.Moves()
}

// Playout plays both sides as the bot "safe" would, for so many moves or until
// the game ends. It takes each choice among n moves from draw.
func Playout(g *duel.Game, moves int, draw func(n uint64) uint64) {
	for ; moves > 0 && !g.Over(); moves-- {
		choices := sensibleMoves(g)
		g.Advance(choices.Nth(int(draw(uint64(choices.Len())))))
	}
}

// randomBot plays any legal move.
type randomBot struct{ dice }

func (b *randomBot) Move(_ context.Context, g *duel.Game) (duel.Direction, error) {
	return b.pick(g.Moves()), nil
}

// safeBot plays any sensible move.
type safeBot struct{ dice }

func (b *safeBot) Move(_ context.Context, g *duel.Game) (duel.Direction, error) {
	return b.pick(sensibleMoves(g)), nil
}

// chaserBot plays the sensible move that is nearest to its opponent.
type chaserBot struct{ dice }

func (b *chaserBot) Move(_ context.Context, g *duel.Game) (duel.Direction, error) {
	distances := g.Distances(g.Turn().Other())
	return b.pickBest(sensibleMoves(g), func(d duel.Direction) int {
		if distance := distances[g.Step(g.Square(g.Turn()), d)]; distance != duel.Unreachable {
			return -int(distance)
		}
		return -g.Squares()
	}), nil
}

// perfectBot plays the solver's move.
type perfectBot struct{ solver solver.Solver }

func (b *perfectBot) Begin(_ context.Context, g *duel.Game, _ uint64) error { return solver.Check(g) }

func (b *perfectBot) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	solution, err := b.solver.Solve(ctx, g)
	return solution.Best, err
}

func (b *perfectBot) End() {}
