package tournament

import (
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/random"
)

// Open makes up to n random moves, and leaves the game undecided. It backs out
// of blind alleys, but gives up after a few tries for each move, and settles for
// the longest opening that it saw. In cycles it makes whole rounds.
func Open(g *duel.Game, n int, chance *random.Source) {
	if n == 0 {
		return
	}
	if g.Cycles() {
		g.Lead(duel.X)
		n += (len(g.History()) + n) % 2
	}
	var longest []duel.Direction
	from, tries := len(g.History()), 16*n
	var extend func() bool
	extend = func() bool {
		made := g.History()[from:]
		if len(made) == n {
			return true
		}
		midRound := g.Cycles() && len(g.History())%2 == 1
		if len(made) > len(longest) && !midRound {
			longest = append(longest[:0], made...)
		}
		for _, untried := bots.Outlook(g); untried != 0 && tries > 0; tries-- {
			d := untried.Nth(chance.IntN(untried.Len()))
			untried = untried.Without(d)
			g.Advance(d)
			if undecided(g) && extend() {
				return true
			}
			g.Undo()
		}
		return false
	}
	if !extend() {
		for _, d := range longest {
			g.Advance(d)
		}
	}
}

// undecided reports whether the player to move can neither win at once nor is
// about to lose. At the start of a round of cycles, both are to move.
func undecided(g *duel.Game) bool {
	captures, safe := bots.Outlook(g)
	if g.Cycles() && safe != 0 {
		g.Lead(duel.O)
		_, safe = bots.Outlook(g)
		g.Lead(duel.X)
	}
	return captures == 0 && safe != 0
}
