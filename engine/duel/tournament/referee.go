package tournament

import (
	"context"
	"errors"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/random"
)

// Play has two bots, X's first, finish a game. If one forfeits, Play returns
// the end of what it wrote to its stderr.
func Play(ctx context.Context, g *duel.Game, players [2]bots.Bot, chance *random.Source) (stderr string, err error) {
	seeds := [2]uint64{chance.Uint64(), chance.Uint64()}
	// A bot begins only when its first turn comes, so that whatever goes wrong
	// is the fault of the player whose turn it is.
	var begun [2]bool
	defer func() {
		for p, bot := range players {
			if begun[p] {
				bot.End()
			}
		}
	}()
	for !g.Over() && err == nil {
		p := g.Turn()
		if !begun[p] {
			begun[p] = true
			err = players[p].Begin(ctx, g, seeds[p])
			continue
		}
		var d duel.Direction
		if d, err = players[p].Move(ctx, g); err == nil {
			err = ctx.Err()
		}
		if err == nil {
			err = bots.CheckMove(g, d)
		}
		if err == nil {
			g.Advance(d)
		}
	}
	if err == nil {
		return "", nil
	}
	fault, forfeits := errors.AsType[*bots.Fault](err)
	switch {
	case ctx.Err() != nil: // the interruption may be what broke the bot
		return "", ctx.Err()
	case forfeits:
		g.Forfeit(fault.Why)
		return fault.Output, nil
	}
	return "", err
}

// A Referee plays games of a plan, one at a time.
type Referee struct {
	plan    *Plan
	seed    uint64
	players []bots.Bot

	start, opened, game *duel.Game
	round               int // whose opening is in opened
}

// NewReferee returns a referee of games that begin as start does, between
// players that are its alone, in the order of plan.Bots.
func NewReferee(plan *Plan, start *duel.Game, seed uint64, players []bots.Bot) *Referee {
	return &Referee{plan: plan, seed: seed, players: players, start: start, opened: start.Clone(), game: start.Clone(), round: -1}
}

// openingStreams is where the rounds' random streams begin, past the games'.
const openingStreams = 1 << 63

// Play plays game n, counted from 0.
func (r *Referee) Play(ctx context.Context, n int) (Record, error) {
	round, seated := r.plan.seating(n)
	if round != r.round {
		r.opened.Set(r.start)
		Open(r.opened, r.plan.Opening, random.Stream(r.seed, openingStreams+uint64(round)))
		r.round = round
	}
	g := r.game
	g.Set(r.opened)
	players := [2]bots.Bot{r.players[seated[duel.X]], r.players[seated[duel.O]]}
	stderr, err := Play(ctx, g, players, random.Stream(r.seed, uint64(n)))
	if err != nil {
		return Record{}, err
	}
	result, _ := g.Result()
	return Record{
		Number: n + 1, X: r.plan.Bots[seated[duel.X]], O: r.plan.Bots[seated[duel.O]],
		Winner: result.Winner.String(), Reason: result.Reason, Moves: result.Moves,
		History: duel.Digits(g.History()), Why: result.Why, Stderr: stderr,
	}, nil
}

// Open makes up to n random moves, and leaves the game undecided. It backs out
// of blind alleys, but gives up after a few tries for each move, and settles for
// the longest opening that it saw.
func Open(g *duel.Game, n int, chance *random.Source) {
	var longest []duel.Direction
	from, tries := len(g.History()), 16*n
	var extend func() bool
	extend = func() bool {
		made := g.History()[from:]
		if len(made) == n {
			return true
		}
		if len(made) > len(longest) {
			longest = append(longest[:0], made...)
		}
		for _, untried := bots.Outlook(g); untried != 0 && tries > 0; tries-- {
			d := untried.Nth(chance.IntN(untried.Len()))
			untried = untried.Without(d)
			if g.Advance(d); undecided(g) && extend() {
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
// about to lose.
func undecided(g *duel.Game) bool {
	captures, safe := bots.Outlook(g)
	return captures == 0 && safe != 0
}
