package solver

import (
	"context"
	"math/bits"
	"unsafe"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/machine"
)

// With trails a position is a set of free cells, held in one word, and the
// two tokens. The search is alpha-beta over exact scores, made tractable by
// three things:
//
//   - Cells that neither token can reach any more are dropped before a position
//     is looked up, so that positions which differ only there share an entry.
//   - Once a wall parts the tokens, the game is two separate longest-path
//     problems, and the sum of their costs replaces the product.
//   - Moves are tried in order of the cells they reach first, which nearly
//     always puts the best move first.
//
// Table entries hold whole positions rather than hashes, so no collision can
// falsify an answer.
type trailsSearch struct {
	ctx      context.Context
	adjacent [64]uint64
	// spread[k][b] is the union of adjacent over the cells in byte k of a set.
	spread [7][256]uint64
	table  []entry
	shift  uint
	nodes  uint
	err    error
}

// An entry bounds the score of a position, or the length of a longest path.
type entry struct {
	key          position
	lower, upper score
}

// A position is a key of the table. That of a longest path has no moves left.
type position struct {
	free               uint64
	mover, other, left uint8
}

// squaresInPlay lists the squares that a token is on, or could reach within
// the moves that it has left.
func squaresInPlay(g *duel.Game) []int {
	mover, other := g.Distances(g.Turn()), g.Distances(g.Turn().Other())
	within := func(distance int32, moves int) bool { return distance != duel.Unreachable && int(distance) <= moves }
	var squares []int
	for square := range g.Squares() {
		if within(mover[square], (g.MovesLeft()+1)/2) || within(other[square], g.MovesLeft()/2) {
			squares = append(squares, square)
		}
	}
	return squares
}

func (t *trailsSearch) solve(ctx context.Context, g *duel.Game) (Solution, error) {
	number := t.prepare(ctx, g)
	mover, other := number[g.Square(g.Turn())], number[g.Square(g.Turn().Other())]
	free := (uint64(1)<<len(number) - 1) &^ (1<<mover | 1<<other)
	best, bestScore := duel.North, -win
	for d := range g.Moves().All() {
		s := win - 1
		if to := number[g.Step(g.Square(g.Turn()), d)]; to != other {
			s = t.search(free&^(1<<to), other, to, g.MovesLeft()-1, -win, bestScore.after()).before()
		}
		if s > bestScore {
			best, bestScore = d, s
		}
	}
	if t.err != nil {
		return Solution{}, t.err
	}
	return bestScore.solution(g, best), nil
}

// prepare numbers the squares in play from 0, and empties the table.
func (t *trailsSearch) prepare(ctx context.Context, g *duel.Game) map[int]uint {
	squares := squaresInPlay(g)
	number := make(map[int]uint, len(squares))
	for i, square := range squares {
		number[square] = uint(i)
	}
	t.ctx, t.err, t.adjacent = ctx, ctx.Err(), [64]uint64{}
	for i, square := range squares {
		for d := range g.Exits(square).All() {
			if j, inPlay := number[g.Step(square, d)]; inPlay {
				t.adjacent[i] |= 1 << j
			}
		}
	}
	for k := range t.spread {
		for b := 1; b < 256; b++ {
			t.spread[k][b] = t.spread[k][b&(b-1)] | t.adjacent[8*k+bits.TrailingZeros(uint(b))]
		}
	}
	size := min(21, len(squares)*(g.Options().Directions+4)/20+2)
	if cap(t.table) < 1<<size {
		machine.Claim(int64(unsafe.Sizeof(entry{})) << size)
		t.table = make([]entry, 1<<size)
	}
	t.table, t.shift = t.table[:1<<size], uint(64-size)
	clear(t.table)
	return number
}

// around returns the cells next to any cell of a set.
func (t *trailsSearch) around(set uint64) uint64 {
	s := &t.spread
	return s[0][uint8(set)] | s[1][uint8(set>>8)] | s[2][uint8(set>>16)] |
		s[3][uint8(set>>24)] | s[4][uint8(set>>32)] | s[5][uint8(set>>40)] | s[6][uint8(set>>48)]
}

// region returns the free cells that can be reached from a token.
func (t *trailsSearch) region(free uint64, token uint) uint64 {
	region := t.adjacent[token&63] & free
	for edge := region; edge != 0; region |= edge {
		edge = t.around(edge) & free &^ region
	}
	return region
}

// lead returns how many more cells a reaches first than b does.
func (t *trailsSearch) lead(free uint64, a, b uint) int {
	lead := 0
	for edgeA, edgeB := uint64(1)<<a, uint64(1)<<b; edgeA|edgeB != 0; free &^= edgeA | edgeB {
		edgeA, edgeB = t.around(edgeA)&free, t.around(edgeB)&free
		lead += bits.OnesCount64(edgeA) - bits.OnesCount64(edgeB)
	}
	return lead
}

func (t *trailsSearch) slot(p position) *entry {
	const golden = 0x9e3779b97f4a7c15
	tokens := uint64(p.mover) | uint64(p.other)<<8 | uint64(p.left)<<16
	return &t.table[(p.free^tokens*golden)*golden>>t.shift]
}

// stopped polls the context now and then. Once it reports true, scores are
// meaningless; the next solve discards them with the table.
func (t *trailsSearch) stopped() bool {
	if t.nodes++; t.nodes%4096 == 0 && t.err == nil {
		t.err = t.ctx.Err()
	}
	return t.err != nil
}

// search returns the position's score if that lies between alpha and beta,
// and otherwise a bound on it.
func (t *trailsSearch) search(free uint64, mover, other uint, left int, alpha, beta score) score {
	switch exits := t.adjacent[mover&63]; {
	case left == 0 || t.stopped():
		return 0
	case exits>>other&1 != 0:
		return win - 1
	case exits&free == 0:
		return -win
	case alpha >= win-1:
		return win - 1
	case beta <= 2-win:
		return 2 - win
	}
	mine, theirs := t.region(free, mover), t.region(free, other)
	if mine&theirs == 0 {
		return t.race(mine, theirs, mover, other, left)
	}
	free = mine | theirs
	left = min(left, bits.OnesCount64(free)+1) // any more could not be used
	key := position{free, uint8(mover), uint8(other), uint8(left)}
	known := entry{key, -win, win}
	if e := t.slot(key); e.key == key {
		known = *e
	}
	switch {
	case known.lower >= beta || known.lower == known.upper:
		return known.lower
	case known.upper <= alpha:
		return known.upper
	}
	alpha, beta = max(alpha, known.lower-1), min(beta, known.upper+1)

	best := -win
	var buffer [8]int
	for _, move := range t.order(buffer[:0], free, mover, other) {
		to := uint(move & 63)
		best = max(best, t.search(free&^(1<<to), other, to, left-1, beta.after(), max(alpha, best).after()).before())
		if best >= beta {
			break
		}
	}
	if best > alpha {
		known.lower = best
	}
	if best < beta {
		known.upper = best
	}
	*t.slot(key) = known
	return best
}

// order lists the mover's destinations, most promising first, each in the low
// six bits of its merit.
func (t *trailsSearch) order(moves []int, free uint64, mover, other uint) []int {
	exits := t.adjacent[mover&63] & free
	if safe := exits &^ t.adjacent[other&63]; safe != 0 {
		exits = safe // nothing loses sooner than a step into reach
	}
	for ; exits != 0; exits &= exits - 1 {
		to := bits.TrailingZeros64(exits)
		moves = append(moves, t.lead(free&^(1<<to), uint(to), other)<<6|to)
		for i := len(moves) - 1; i > 0 && moves[i] > moves[i-1]; i-- {
			moves[i], moves[i-1] = moves[i-1], moves[i]
		}
	}
	return moves
}

// race scores a position in which the tokens are walled off from each other.
// Only the shorter of their longest paths matters.
func (t *trailsSearch) race(mine, theirs uint64, mover, other uint, left int) score {
	var a, b int
	if bits.OnesCount64(mine) <= bits.OnesCount64(theirs) {
		a = t.longest(mine, mover, left)
		b = t.longest(theirs, other, a)
	} else {
		b = t.longest(theirs, other, left)
		a = t.longest(mine, mover, b+1)
	}
	switch {
	case min(2*a, 2*b+1) >= left:
		return 0
	case a <= b:
		return score(2*a) - win
	}
	return win - score(2*b+1)
}

// longest returns the length of the longest path from a token through its
// region, or enough if that is less.
func (t *trailsSearch) longest(region uint64, token uint, enough int) int {
	enough = min(enough, bits.OnesCount64(region))
	if enough <= 1 || t.stopped() {
		return enough
	}
	key := position{free: region, mover: uint8(token)}
	if e := t.slot(key); e.key == key && (int(e.lower) >= enough || e.lower == e.upper) {
		return min(int(e.lower), enough)
	}
	best := 0
	for exits := t.adjacent[token&63] & region; exits != 0 && best < enough; exits &= exits - 1 {
		to := uint(bits.TrailingZeros64(exits))
		if rest := t.region(region&^(1<<to), to); bits.OnesCount64(rest) >= best {
			best = max(best, 1+t.longest(rest, to, enough-1))
		}
	}
	found := entry{key, score(best), win}
	if best < enough {
		found.upper = found.lower
	}
	*t.slot(key) = found
	return best
}
