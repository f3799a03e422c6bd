//go:build !amd64

package life

import "github.com/gridsh/gridsh/engine/internal/simd"

func newVectorKernel(level simd.Level, rule Rule, border Border, shape *bitmap) kernel {
	return newWordKernel(level, rule, border, shape)
}

func countBits(_ simd.Level, words []uint64) int64 { return countBitsPortable(words) }
