package tournament

import (
	"slices"

	"github.com/gridsh/gridsh/engine/duel"
)

// Total returns the number of games in all.
func (p *Plan) Total() int { return p.pairings() * p.Games }

// entries is the number of bots that are not fixed opponents.
func (p *Plan) entries() int { return len(p.Bots) - p.Against }

func (p *Plan) pairings() int {
	if p.Against > 0 {
		return p.entries() * p.Against
	}
	return len(p.Bots) * (len(p.Bots) - 1) / 2
}

// seating returns the round of game n, counted from 0, and who plays X and O.
func (p *Plan) seating(n int) (round int, seated [2]int) {
	round, rank := n/2/p.pairings(), n/2%p.pairings()
	if p.Against > 0 {
		seated[n%2], seated[1-n%2] = rank/p.Against, p.entries()+rank%p.Against
		return round, seated
	}
	first := 0
	for opponents := len(p.Bots) - 1; rank >= opponents; opponents-- {
		rank -= opponents
		first++
	}
	seated[n%2], seated[1-n%2] = first, first+1+rank
	return round, seated
}

// number is the inverse of seating, and reports whether the plan has such a game.
func (p *Plan) number(round int, seated [2]int) (n int, ok bool) {
	first, second := min(seated[0], seated[1]), max(seated[0], seated[1])
	rank := first*(2*len(p.Bots)-first-1)/2 + second - first - 1
	ok = first >= 0 && round < p.Games/2
	if p.Against > 0 {
		rank = first*p.Against + second - p.entries()
		ok = ok && first < p.entries() && second >= p.entries()
	}
	n = 2 * (round*p.pairings() + rank)
	if seated[duel.X] != first {
		n++
	}
	return n, ok
}

// Reuse returns the way to make a game of an earlier plan into one of this, if
// this has such a game. It goes by the bots' fingerprints alone: the caller must
// see that the plans are of cycles, with the same rules, budgets and seed.
func (p *Plan) Reuse(earlier *Plan) func(Record) (Record, bool) {
	// Each earlier bot stands for one bot at most, by preference its namesake,
	// since a fingerprint does not cover all that a function or a program uses.
	successor := slices.Repeat([]int{-1}, len(earlier.Bots))
	taken := make([]bool, len(p.Bots))
	for _, renamed := range []bool{false, true} {
		for i, was := range earlier.Bots {
			for j, is := range p.Bots {
				sameCode := p.Code[is] != "" && p.Code[is] == earlier.Code[was]
				if sameCode && (renamed || is == was) && successor[i] < 0 && !taken[j] {
					successor[i], taken[j] = j, true
				}
			}
		}
	}
	return func(r Record) (Record, bool) {
		round, seated := earlier.seating(r.Number - 1)
		x, o := successor[seated[duel.X]], successor[seated[duel.O]]
		n, ok := p.number(round, [2]int{x, o})
		if ok {
			r.Number, r.X, r.O, r.Reused = n+1, p.Bots[x], p.Bots[o], true
		}
		return r, ok
	}
}

// arena returns which board a round is played on: 0 for Game's.
func (p *Plan) arena(round int) int { return round % (1 + len(p.Arenas)) }

func (p *Plan) hasRandomStarts(arena int) bool {
	return arena < len(p.RandomStarts) && p.RandomStarts[arena]
}

func (p *Plan) allHaveRandomStarts() bool {
	return len(p.RandomStarts) > 0 && !slices.Contains(p.RandomStarts, false)
}

// Board returns the empty board of game n, counted from 0, for Record.Replay.
// The caller must not change it. The first call makes the boards, and must not
// run beside another.
func (p *Plan) Board(n int) (*duel.Game, error) {
	for len(p.boards) <= len(p.Arenas) {
		options := p.Game
		if len(p.boards) > 0 {
			options = p.Arenas[len(p.boards)-1]
		}
		board, err := duel.New(options)
		if err != nil {
			return nil, err
		}
		p.boards = append(p.boards, board)
	}
	round, _ := p.seating(n)
	return p.boards[p.arena(round)], nil
}
