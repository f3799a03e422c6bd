package world

import (
	"errors"
	"math/bits"

	"github.com/gridsh/gridsh/engine/internal/bytetiles"
	"github.com/gridsh/gridsh/engine/life"
)

// Layer 0 holds the live cells, and layer 1 those in state 2 or higher. The
// others hold the binary digits of how much higher. So a state is the sum of the
// weights of the layers that have its cell.

func layersFor(states int) int {
	if states == 2 {
		return 1
	}
	return 2 + bits.Len(uint(states-3))
}

func layerWeight(layer int) uint8 { return 1 << max(layer-2, 0) }

// inLayer is given the states of eight cells, and returns a bit for each that a layer has.
func inLayer(layer int, cells uint64) uint64 {
	const ones = 0x0101_0101_0101_0101
	if layer == 0 {
		return bytetiles.NonZero(cells)
	}
	higher := bytetiles.NonZero(cells &^ ones)
	if layer == 1 {
		return higher
	}
	// Subtracting 2 flips a digit if those from the twos up to it are all 0.
	digit := layer - 2
	set := bytetiles.NonZero(cells & (ones << digit))
	if digit > 0 {
		set ^= 0xff ^ bytetiles.NonZero(cells&(ones*(1<<digit-2)))
	}
	return set & higher
}

func hasLayer(state uint8, layer int) bool {
	if layer < 2 {
		return int(state) > layer
	}
	return state > 2 && (state-2)&layerWeight(layer) != 0
}

// A shortage is the panic of a method that ran out of memory and cannot return an error.
type shortage struct{ error }

// NotEnoughMemory marks the panic as machine.Shortage is marked.
func (shortage) NotEnoughMemory() {}

func (s shortage) Unwrap() error { return s.error }

func must(err error) {
	if err != nil {
		panic(shortage{err})
	}
}

var errNegativeSteps = errors.New("cannot step back; the number of generations is negative")

// commonState returns the state that most of a block's live cells have, if more
// than half agree, and otherwise one that some have. Layer by layer, it keeps the larger part of them.
func commonState(layers []*life.Grid, left, top, right, bottom int) (state uint8) {
	if right-left == 1 && bottom-top == 1 {
		return stateIn(layers, left, top)
	}
	// Blocks are aligned powers of two, so one lies within a word or is made of whole words.
	mask := ^uint64(0) >> max(0, 64-(right-left)) << (left % 64)
	var flips [10]uint64 // for each layer decided, all ones if the cells kept are not in it
	state = 1
	for k := 1; k < len(layers); k++ {
		lead := 0
		for y := top; y < bottom; y++ {
			for i := left / 64; i < (right+63)/64; i++ {
				kept := mask
				for j, layer := range layers[:k] {
					kept &= layer.Row(y)[i] ^ flips[j]
				}
				lead += 2*bits.OnesCount64(kept&layers[k].Row(y)[i]) - bits.OnesCount64(kept)
			}
		}
		switch {
		case lead > 0:
			state += layerWeight(k)
		case k == 1:
			return state
		default:
			flips[k] = ^uint64(0)
		}
	}
	return state
}
