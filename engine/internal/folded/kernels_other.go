//go:build !amd64

package folded

import "github.com/gridsh/gridsh/engine/internal/simd"

const needsVectors = "folded: a sheet needs AVX2"

func kernelFor(simd.Level, bool) kernel       { panic(needsVectors) }
func foldAVX2(*byte, *[8]*uint64, int)        { panic(needsVectors) }
func unfoldAVX2(*byte, *[8]*uint64, int)      { panic(needsVectors) }
func moveBitsAVX2(_, _ *byte, _, _, _, _ int) { panic(needsVectors) }
