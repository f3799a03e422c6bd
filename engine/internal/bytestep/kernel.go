// Package bytestep steps rectangles of cells that are held one to a byte.
//
// A rectangle is one flat run of bytes, in which the row above is a fixed stride
// back. A kernel never asks where rows end: it steps the whole run, margins
// included, and the caller ignores what comes out for those.
package bytestep

import (
	"context"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/internal/simd"
)

// Slack is how far a kernel may read and write past the lengths of the slices
// that it is given. Their capacities must allow for it.
const Slack = 64

// A Kernel applies one transition. It serves one goroutine at a time.
type Kernel interface {
	// Step fills dst. Its first cell succeeds the one that is the rule's reach
	// down and right from the first of src, and odd is that cell's parity.
	// If ctx ends, it may stop short.
	Step(ctx context.Context, dst, src []uint8, stride int, odd bool)
	// Cost is about how many nanoseconds a cell takes.
	Cost() float64
}

// MinStride is the least stride for a rule that has a range.
const MinStride = 40

// New returns the fastest kernel for a transition.
func New(t *rules.Transition, level simd.Level) Kernel {
	v := vectorsFor(level)
	switch {
	case t.Ranged != nil:
		return newSummer(t, v)
	case t.Tree == nil:
		return newCached(t.Next)
	case t.Life != nil && t.States > 4 && v.lookUp != nil:
		return newDecayer(t, v)
	}
	return newTreeKernel(t.Tree(), v)
}

// A decayer steps a Generations rule as its two-state rule and then the decay,
// which keeps the tree small however many states there are.
type decayer struct {
	vectors
	life   Kernel
	states int
	isOne  *byteMap
	ones   []uint8
}

func newDecayer(t *rules.Transition, v vectors) *decayer {
	twoStates := rules.OnGrid(rules.FromLife(*t.Life))
	isOne := newByteMap(&[rules.MaxStates]uint8{1: 1}, t.States, v)
	return &decayer{vectors: v, life: newTreeKernel(twoStates.Tree(), v), states: t.States, isOne: isOne}
}

func (k *decayer) Step(ctx context.Context, dst, src []uint8, stride int, odd bool) {
	k.ones = resized(k.ones, len(src))
	k.isOne.apply(k.ones, src)
	k.life.Step(ctx, dst, k.ones, stride, odd)
	k.decay(dst, src[stride+1:], k.states)
}

func (k *decayer) Cost() float64 { return k.life.Cost() + 0.1 }

// resized returns a buffer of n items and the slack, which is the given one if that is large enough.
func resized[T any](buffer []T, n int) []T {
	if cap(buffer) < n+Slack {
		return make([]T, n, n+n/8+Slack)
	}
	return buffer[:n]
}

// A cached kernel calls a function, and remembers its latest answers.
type cached struct {
	next    func(*rules.Block) uint8
	block   rules.Block
	answers [1 << cacheBits]answer
}

const cacheBits = 14

type answer struct {
	first  uint64 // the first eight cells of a block
	last   uint8
	result uint8
}

func newCached(next func(*rules.Block) uint8) *cached {
	k := &cached{next: next}
	k.answers[0].result = next(&k.block) // an unused entry looks like the empty block, which belongs here
	return k
}

func (k *cached) Step(_ context.Context, dst, src []uint8, stride int, _ bool) {
	column := func(i int) uint64 { return uint64(src[i]) | uint64(src[i+stride])<<8 | uint64(src[i+2*stride])<<16 }
	left, middle := column(0), column(1)
	for i := range dst {
		right := column(i + 2)
		first, last := left|middle<<24|right<<48, uint8(right>>16)
		a := &k.answers[(first+uint64(last)<<5)*0x9e3779b97f4a7c15>>(64-cacheBits)]
		if a.first != first || a.last != last {
			for place := range k.block {
				k.block[place] = src[i+place/3*stride+place%3]
			}
			*a = answer{first, last, k.next(&k.block)}
		}
		dst[i], left, middle = a.result, middle, right
	}
}

func (k *cached) Cost() float64 { return 2 }
