package tiles

import "github.com/gridsh/gridsh/engine/internal/simd"

// vectorKernel returns the assembly kernel for a B/S rule, or nil at the portable level.
func vectorKernel(level simd.Level, conway bool, birth, survival uint16) kernel {
	step := totalisticAVX2
	switch {
	case level == simd.Portable:
		return nil
	case level == simd.AVX512 && conway:
		step = conwayAVX512
	case level == simd.AVX512:
		step = totalisticAVX512
	case conway:
		step = conwayAVX2
	}
	masks := simd.RuleMasks(level, birth, survival)
	return func(tiles []tile, queue, signals []uint32, parity, stride int) (changed, sent int) {
		return step(&tiles[0].even[0], &queue[0], len(queue), &signals[0], parity, stride, &masks)
	}
}
