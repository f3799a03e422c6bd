package life

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

// StepDecaying is Step for a Generations rule of 3 to 256 states, of which g holds
// state 1. A cell that would die passes through the higher states instead, and
// cannot be born meanwhile. dying[0] holds those cells, and the other grids the
// binary digits of each one's state minus 2, as many as the rule needs. On a
// frozen border, the outer ring must have no dying cell. The tendency is forgotten.
func (g *Grid) StepDecaying(ctx context.Context, n uint64, states int, dying []*Grid) error {
	misfit := func(d *Grid) bool { return d.Width() != g.Width() || d.Height() != g.Height() }
	if states < 3 || states > 256 || len(dying) != 1+bits.Len(uint(states-3)) || slices.ContainsFunc(dying, misfit) {
		return errors.New("the grids of dying cells do not fit the grid and the number of states")
	}
	if n > math.MaxUint64-g.generation || g.Size() == 0 {
		return g.Step(ctx, n)
	}
	g.prepareToStep()
	var room [9]*uint64
	planes := room[:len(dying)]
	// Each block is aged while it is still in the first-level cache.
	const blockWords = 1024
	blockRows := max(16, blockWords/g.cells.stride)
	if !g.topology.rectangular() {
		blockRows = g.Height()
	}
	for range n {
		if err := ctx.Err(); err != nil {
			return err
		}
		g.stepper.fillHalo(g.cells, 0, g.Height())
		for top := 0; top < g.Height(); top += blockRows {
			bottom := min(top+blockRows, g.Height())
			g.stepper.workers[0].generation(g.spare, g.cells, top, bottom)
			if !g.topology.rectangular() {
				stepRing(g.spare, g.cells, &g.rule, g.topology)
			}
			for i, d := range dying {
				planes[i], d.counted = &d.cells.rows(top, bottom)[0], false
			}
			age(g.level, g.spare.rows(top, bottom), g.cells.rows(top, bottom), planes, states-3)
		}
		g.cells, g.spare, g.counted = g.spare, g.cells, false
		g.SetGeneration(g.generation + 1)
	}
	return nil
}

// agePortable finishes a generation of a Generations rule, from the given word on.
// next comes as the two-state successor of cells. The first of the planes marks
// the dying cells, and the others count their age, which ends at oldest.
func agePortable(next, cells []uint64, planes []*uint64, oldest, from int) {
	var room [9][]uint64
	words := room[:len(planes)]
	for k, first := range planes {
		words[k] = unsafe.Slice(first, len(next))
	}
	dying, digits := words[0], words[1:]
	for i := from; i < len(next); i++ {
		// A count that has all the ones of oldest has reached it, since it never passes it.
		ending := dying[i]
		for k, digit := range digits {
			if oldest>>k&1 != 0 {
				ending &= digit[i]
			}
		}
		carry := dying[i]
		for _, digit := range digits {
			digit[i], carry = (digit[i]^carry)&^ending, digit[i]&carry
		}
		next[i], dying[i] = next[i]&^dying[i], dying[i]&^ending|cells[i]&^next[i]
	}
}
