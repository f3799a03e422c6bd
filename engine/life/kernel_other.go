//go:build !amd64

package life

import "github.com/gridsh/gridsh/engine/internal/simd"

func newVectorKernel(_ simd.Level, rule Rule, border Border, shape *bitmap) kernel {
	return newKernel(simd.Portable, rule, border, shape)
}

func countBits(_ simd.Level, words []uint64) int64 { return countBitsPortable(words) }

func age(_ simd.Level, next, cells []uint64, planes []*uint64, oldest int) {
	agePortable(next, cells, planes, oldest, 0)
}
