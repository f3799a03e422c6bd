package bytetiles

import "github.com/gridsh/gridsh/engine/internal/simd"

func mergeFor(level simd.Level) mergeFunc {
	return [...]mergeFunc{simd.Portable: mergePortable, simd.AVX2: mergeAVX2, simd.AVX512: mergeAVX512}[level]
}
