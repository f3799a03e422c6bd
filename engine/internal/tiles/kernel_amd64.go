package tiles

import (
	"github.com/gridsh/gridsh/engine/internal/rowstep"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
)

// tableKernel returns the assembly kernel for any rule, or nil below AVX-512.
func tableKernel(level simd.Level, rule life.Rule) kernel {
	if level != simd.AVX512 {
		return nil
	}
	tables := rowstep.Tables(rule.Next)
	return func(tiles []tile, queue, signals []uint32, parity, stride int) (changed, sent int) {
		return tableAVX512(&tiles[0].even[0], &queue[0], len(queue), &signals[0], parity, stride, tables)
	}
}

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
