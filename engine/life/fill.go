package life

import (
	"context"
	"fmt"
	"math"

	"github.com/gridsh/gridsh/engine/random"
)

// Fill gives every cell one state, at generation 0.
func (g *Grid) Fill(alive bool) {
	word := uint64(0)
	if alive {
		word = ^word
	}
	g.fillRows(word, word)
}

// FillAlternately lays a chessboard in which (0, 0) has the given state, at generation 0.
func (g *Grid) FillAlternately(firstAlive bool) {
	word := uint64(0xaaaa_aaaa_aaaa_aaaa)
	if firstAlive {
		word = ^word
	}
	g.fillRows(word, ^word)
}

func (g *Grid) fillRows(even, odd uint64) {
	for y := range g.Height() {
		g.cells.fillRow(y, even)
		even, odd = odd, even
	}
	g.restart()
}

// Randomize makes each cell alive with probability p, at generation 0. The
// cells depend only on the grid's size, p and the state of the source. If ctx
// ends first, the grid is as it was.
func (g *Grid) Randomize(ctx context.Context, p float64, source *random.Source) error {
	if !(p >= 0 && p <= 1) {
		return fmt.Errorf("a probability is from 0 to 1, not %v", p)
	}
	if p == 1 {
		g.Fill(true)
		return nil
	}
	threshold := uint64(math.Ldexp(p, wordBits))
	return g.redraw(func(*bitmap) error {
		for y := range g.Height() {
			if err := ctx.Err(); err != nil {
				return err
			}
			row := g.cells.row(y)
			for i := range row {
				row[i] = randomWord(threshold, source)
			}
			row[len(row)-1] &= g.cells.lastMask()
		}
		g.restart()
		return nil
	})
}

// randomWord returns 64 bits that are each set with probability threshold/2^64.
// It compares 64 random numbers with the threshold at once, drawing their digits
// from the top only while some comparison is undecided: about seven draws, and
// just one for a half.
func randomWord(threshold uint64, source *random.Source) (below uint64) {
	for undecided := ^uint64(0); undecided != 0 && threshold != 0; threshold <<= 1 {
		digit, drawn := -(threshold >> (wordBits - 1)), source.Uint64()
		below |= undecided & digit &^ drawn
		undecided &^= digit ^ drawn
	}
	return below
}
