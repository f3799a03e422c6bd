package world

import (
	"context"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/life"
)

// A bitPlaneRunner steps a grid under a Generations rule, a bit to a cell. It
// has a grid of its own for state 1, and steps the other layers in place.
type bitPlaneRunner struct {
	ones   *life.Grid
	dying  []*life.Grid
	states int
}

// suitsBitPlanes reports whether a rule is of that family, with no dying cell that a frozen ring must keep.
func suitsBitPlanes(t *rules.Transition, layers []*life.Grid) bool {
	if t.Life == nil {
		return false
	}
	if layers[0].Border() != life.ImmutableAsIs {
		return true
	}
	dying := layers[1].Bounds()
	return dying.Empty() || dying.Min.X > 0 && dying.Min.Y > 0 && dying.Max.X < layers[0].Width() && dying.Max.Y < layers[0].Height()
}

func newBitPlaneRunner(states int, layers []*life.Grid) bitPlaneRunner {
	r := bitPlaneRunner{layers[0].Clone(), layers[1:], states}
	toggle(r.ones, layers[0], r.dying[0])
	return r
}

// toggle sets dst to the cells that are in just one of two grids.
func toggle(dst, a, b *life.Grid) {
	dst.Fill(false)
	for y := range dst.Height() {
		other := b.Row(y)
		for i, word := range a.Row(y) {
			if word != other[i] {
				dst.OrWord(64*int64(i), int64(y), word^other[i])
			}
		}
	}
}

func (r bitPlaneRunner) store(layers []*life.Grid) { toggle(layers[0], r.ones, r.dying[0]) }

func (r bitPlaneRunner) step(ctx context.Context, n uint64) (done uint64, err error) {
	r.ones.SetGeneration(0)
	err = r.ones.StepDecaying(ctx, n, r.states, r.dying)
	return r.ones.Generation(), err
}

func (r bitPlaneRunner) population() int64 { return r.ones.Population() + r.dying[0].Population() }

func (r bitPlaneRunner) state(x, y int) uint8 {
	if !r.dying[0].Alive(x, y) {
		return stateOf(r.ones.Alive(x, y))
	}
	state := uint8(2)
	for i, digit := range r.dying[1:] {
		state += stateOf(digit.Alive(x, y)) << i
	}
	return state
}

func (r bitPlaneRunner) set(x, y int, state uint8) error {
	r.ones.Set(x, y, state == 1)
	for i, layer := range r.dying {
		layer.Set(x, y, hasLayer(state, 1+i))
	}
	return nil
}
