package plane

import (
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
)

// vectorKernel returns a kernel written in assembly, if there is one for the rule.
func vectorKernel(rule life.Rule, vectors simd.Level) (k kernel, ok bool) {
	birth, survival, ok := rule.Totalistic()
	if !ok || vectors == simd.Portable {
		return kernel{}, false
	}
	conway, k := kernel{step: lifeAVX2, cost: 750}, kernel{step: totalisticAVX2, cost: 1600}
	if vectors == simd.AVX512 {
		conway, k = kernel{step: lifeAVX512, cost: 260}, kernel{step: totalisticAVX512, cost: 670}
	}
	if rule == life.Conway() {
		return conway, true
	}
	k.masks = new(ruleMasks)
	(*simd.RuleVectors)(k.masks).Set(vectors, birth, survival)
	return k, true
}
