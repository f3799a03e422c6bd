package bytestep

import "github.com/gridsh/gridsh/engine/internal/simd"

func vectorsFor(level simd.Level) vectors {
	switch level {
	case simd.AVX512:
		return vectors{lookUpAVX512, tableCostAVX512, gatherAVX512, accumulateAVX512, judgeAVX512, decayAVX2}
	case simd.AVX2:
		return vectors{lookUpAVX2, tableCostAVX2, gatherAVX2, accumulateAVX2, judgeAVX2, decayAVX2}
	}
	return portable
}

func tableCostAVX512(size int) float64 { return 0.01 * float64(1+size/129) }
func tableCostAVX2(size int) float64   { return 0.015 * float64(1+(size+15)/16) }
