package world

import (
	"context"
	"math/bits"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/tendency"
	"github.com/gridsh/gridsh/engine/random"
)

// A grid is finite, so it ends in a cycle, and a long run need not go round that
// again and again. The run is cut into strides, and the cells are hashed after each.
// Strides vary in length, so two of them end in the same phase of a cycle after
// about the square root of its period. When a hash recurs, the cells are copied and
// run for as long again, which proves that time to be a multiple of the period.

const (
	// shortestWatched is the fewest generations in which a cycle is looked for.
	shortestWatched = 1 << 12
	// firstStride is a multiple of the periods that ash has, so a grid that has settled already is seen to at once.
	firstStride = 240
	// meanStride makes the watching cost about 1% of a run. Strides lengthen as the run goes on.
	meanStride = 1 << 10
	mostHashes = 1 << 16
)

// A cycleWatch steps a grid, and skips whole cycles once it has found one.
type cycleWatch struct {
	g    *grid
	step func(ctx context.Context, n uint64) error

	seen     map[uint64]uint64 // the generation of each hash; nil if there is no more to look for
	strides  random.Source
	untilDue uint64

	past   *grid // the copy, while a period is being proved
	period uint64
}

// watchForCycles prepares for a run of n generations.
func (g *grid) watchForCycles(step func(context.Context, uint64) error, n uint64) cycleWatch {
	w := cycleWatch{g: g, step: step, untilDue: firstStride}
	if n >= shortestWatched {
		w.seen, w.strides = map[uint64]uint64{g.hash(): g.layers[0].Generation()}, *random.New(0)
	}
	return w
}

// advance steps by about stretch generations, or skips more, and returns how many of those left it has done.
func (w *cycleWatch) advance(ctx context.Context, stretch, left uint64) (done uint64, err error) {
	stretch = min(stretch, left)
	for done < stretch && w.seen != nil {
		n := min(w.untilDue, stretch-done)
		if err := w.step(ctx, n); err != nil {
			return done, err
		}
		done, w.untilDue = done+n, w.untilDue-n
		if w.untilDue == 0 {
			done += w.look(left - done)
		}
	}
	if done >= stretch {
		return done, nil
	}
	return stretch, w.step(ctx, stretch-done)
}

// look ends a stride, and returns how many of the generations left it has skipped.
func (w *cycleWatch) look(left uint64) (skipped uint64) {
	now := w.g.layers[0].Generation()
	if w.past != nil && w.g.Equal(w.past) {
		// The last generations are really run, for the tendency.
		skipped = (left - min(left, tendency.Length+1)) / w.period * w.period
		if skipped > 0 {
			w.g.layers[0].SetGeneration(now + skipped)
		}
		w.seen, w.past = nil, nil
		return skipped
	}
	w.past = nil
	hash := w.g.hash()
	then, recurs := w.seen[hash]
	if recurs && memory.Check(gridPicture{g: w.g}.Bytes()) == nil {
		w.past, w.period, w.untilDue = w.g.clone(), now-then, now-then
		delete(w.seen, hash) // in case it is a coincidence
		return 0
	}
	if len(w.seen) == mostHashes {
		clear(w.seen)
	}
	w.seen[hash] = now
	w.untilDue = meanStride/2 + 4*w.strides.Uint64N(meanStride/4) + 16*uint64(min(len(w.seen), meanStride))
	if _, tiled := w.g.runner.(tileRunner); tiled { // it steps only what is active, but the hash reads everything
		w.untilDue *= 16
	}
	return 0
}

func (g *grid) hash() (sum uint64) {
	const golden = 0x9e3779b97f4a7c15
	key := uint64(golden)
	for _, layer := range g.sync() {
		for y := range layer.Height() {
			for _, word := range layer.Row(y) {
				high, low := bits.Mul64(word, key)
				sum, key = sum+(high^low), key+golden
			}
		}
	}
	return sum
}
