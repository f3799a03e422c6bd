package tournament

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/random"
)

// A Referee plays games of a plan, one at a time.
type Referee struct {
	plan    *Plan
	seed    uint64
	players []bots.Bot
	codes   []uint64 // a hash of each bot's fingerprint

	err                 error // from making the further arenas
	start, opened, game *duel.Game
	round               int // whose opening is in opened
}

// NewReferee returns a referee of games that begin as start does, or in the
// plan's further arenas, between players that are its alone, in the order of
// plan.Bots.
func NewReferee(plan *Plan, start *duel.Game, seed uint64, players []bots.Bot) *Referee {
	r := &Referee{plan: plan, seed: seed, players: players, start: start, opened: start.Clone(), game: start.Clone(), round: -1}
	for _, name := range plan.Bots {
		sum := sha256.Sum256([]byte(cmp.Or(plan.Code[name], name)))
		r.codes = append(r.codes, binary.LittleEndian.Uint64(sum[:]))
	}
	if len(plan.Arenas) > 0 {
		_, r.err = plan.Board(0)
	}
	return r
}

// openingStreams is where the rounds' random streams begin, past the games'.
const openingStreams = 1 << 63

// open sets up the position that the games of a round start from.
func (r *Referee) open(round int) error {
	if r.err != nil {
		return r.err
	}
	board, arena := r.start, r.plan.arena(round)
	if arena > 0 {
		board = r.plan.boards[arena]
	}
	r.opened.Set(board)
	chance := random.Stream(r.seed, openingStreams+uint64(round))
	if r.plan.hasRandomStarts(arena) {
		starts, err := board.RandomStarts(chance)
		if err == nil {
			err = r.opened.Place(starts)
		}
		if err != nil {
			return err
		}
	}
	Open(r.opened, r.plan.Opening, chance)
	r.round = round
	return nil
}

// chance returns the stream that seeds the bots of game n. In cycles it owes
// nothing to the rest of the field, so the game is the same in any tournament.
func (r *Referee) chance(n, round int, seated [2]int) *random.Source {
	if r.plan.Game.Variant != duel.Cycles {
		return random.Stream(r.seed, uint64(n))
	}
	return random.Stream(r.seed^(r.codes[seated[duel.X]]*odd+r.codes[seated[duel.O]]), uint64(round))
}

// Play plays game n, counted from 0.
func (r *Referee) Play(ctx context.Context, n int) (Record, error) {
	round, seated := r.plan.seating(n)
	if round != r.round {
		if err := r.open(round); err != nil {
			return Record{}, err
		}
	}
	g := r.game
	g.Set(r.opened)
	players := [2]bots.Bot{r.players[seated[duel.X]], r.players[seated[duel.O]]}
	faults, err := play(ctx, g, players, r.chance(n, round, seated))
	if err != nil {
		return Record{}, err
	}
	result, _ := g.Result()
	record := Record{
		Number: n + 1, X: r.plan.Bots[seated[duel.X]], O: r.plan.Bots[seated[duel.O]],
		Winner: result.Winner.String(), Reason: result.Reason, Moves: result.Moves,
		History: duel.Digits(g.History()), Why: result.Why, Stderr: lastOutput(faults), Starts: g.Options().Starts,
	}
	if faults[duel.X] != nil && faults[duel.O] != nil {
		record.Both = &[2]bots.Fault{*faults[duel.X], *faults[duel.O]}
	}
	return record, nil
}
