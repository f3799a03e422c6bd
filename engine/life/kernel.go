package life

import (
	"math/bits"

	"github.com/gridsh/gridsh/engine/internal/circuit"
	"github.com/gridsh/gridsh/engine/internal/simd"
)

// Kernel names the vector path that the engines use on this machine: portable,
// avx2 or avx512. The environment variable GRIDSH_KERNEL forces one. If its
// value is wrong, or the processor lacks that path, the error says so and the
// widest path available is used.
func Kernel() (string, error) { return simd.Chosen().String(), simd.Check() }

// A kernel steps whole rows of one width under one rule and border. It sees to
// the left and right edges itself, and takes the rows above and below as it
// finds them. A kernel serves one goroutine at a time.
type kernel interface {
	// step writes n rows of dst, starting at dstY, with the successors of those
	// of src starting at srcY.
	step(dst *bitmap, dstY int, src *bitmap, srcY, n int)
}

func newKernel(level simd.Level, rule Rule, border Border, shape *bitmap) kernel {
	if _, _, totalistic := rule.Totalistic(); !totalistic {
		machine := circuit.Compile(rule.Next).NewMachine(level)
		return newWordKernel(shape, border, func(s rowShape) blockStepper { return circuitBlock(s, machine) })
	}
	if level == simd.Portable || shape.stride == 1 {
		return newWordKernel(shape, border, func(s rowShape) blockStepper { return adderBlock(s, rule) })
	}
	return newVectorKernel(level, rule, border, shape)
}

// strideFor returns the distance in words between the rows of a grid.
func strideFor(width, height int, level simd.Level) int {
	words := wordsFor(width)
	// A narrow grid is faster padded to a vector, but a tall one would waste too much.
	if level == simd.Portable || words == 1 && height > 1<<16 {
		return words
	}
	lanes := vectorWords(width, level)
	stride := (words + lanes - 1) / lanes * lanes
	// Kernels walk down columns. Were rows a large power of two apart, a column
	// would crowd into a few of the cache's sets and evict itself.
	if stride > 0 && stride%(8*lineWords) == 0 {
		stride += lineWords
	}
	return stride
}

// vectorWords returns the width of the vectors that step a row.
func vectorWords(width int, level simd.Level) int {
	if level == simd.AVX512 && width > 4*wordBits {
		return 8
	}
	return 4
}

func countBitsPortable(words []uint64) int64 {
	n := 0
	for _, word := range words {
		n += bits.OnesCount64(word)
	}
	return int64(n)
}
