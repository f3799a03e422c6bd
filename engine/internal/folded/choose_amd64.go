package folded

import "github.com/gridsh/gridsh/engine/internal/simd"

func kernelFor(level simd.Level, conway bool) kernel {
	switch {
	case level == simd.AVX512 && conway:
		return conwayAVX512
	case level == simd.AVX512:
		return totalisticAVX512
	case conway:
		return conwayAVX2
	}
	return totalisticAVX2
}
