package duel

import (
	"math/bits"
	"slices"
	"strings"
)

// midRound reports whether only one player has moved in a round of cycles.
func (g *Game) midRound() bool { return g.cycles && len(g.history)%2 == 1 }

// Equal reports whether two games have the same rules, the same cells and the
// same player to move, however each came about.
func (g *Game) Equal(other *Game) bool {
	a, b := &g.options, &other.options
	return a.Width == b.Width && a.Variant == b.Variant && a.Directions == b.Directions && a.Wrap == b.Wrap && a.MaxMoves == b.MaxMoves &&
		g.Turn() == other.Turn() && g.midRound() == other.midRound() && g.at == other.at &&
		slices.EqualFunc(g.cells, other.cells, func(c, d cell) bool { return c.blocked() == d.blocked() })
}

// Hash is the same for games that are Equal, and in every run. It is under
// 2^46, so that Lua prints it in full.
func (g *Game) Hash() uint64 {
	mix := func(hash, word uint64) uint64 {
		high, low := bits.Mul64(hash^word^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
		return high ^ low
	}
	state := uint64(g.at[X])<<32 | uint64(g.at[O])<<2 | uint64(g.turn)<<1
	if g.midRound() {
		state++
	}
	hash := mix(mix(0, uint64(g.Width())<<32|uint64(g.Height())), state)
	for cells := range slices.Chunk(g.cells, 64) {
		var walls uint64
		for _, c := range cells {
			walls <<= 1
			if c.blocked() {
				walls++
			}
		}
		hash = mix(mix(hash, walls), 0)
	}
	return hash >> (64 - 46)
}

// Rows returns the board from the top, one mark for each cell.
func (g *Game) Rows() []string {
	marks := make([]byte, len(g.cells))
	for i, c := range g.cells {
		marks[i] = cellMarks[c]
	}
	text, w := string(marks), g.Width()
	rows := make([]string, g.Height())
	for y := range rows {
		rows[y] = text[y*w : (y+1)*w]
	}
	return rows
}

// String returns the board in a frame.
func (g *Game) String() string {
	edge := "+" + strings.Repeat("-", g.Width()) + "+"
	return edge + "\n|" + strings.Join(g.Rows(), "|\n|") + "|\n" + edge
}
