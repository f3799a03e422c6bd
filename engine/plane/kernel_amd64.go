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
	conway, general := lifeAVX2, totalisticAVX2
	if vectors == simd.AVX512 {
		conway, general = lifeAVX512, totalisticAVX512
	}
	if rule == life.Conway() {
		return kernel{step: conway}, true
	}
	k = kernel{step: general, masks: new(ruleMasks)}
	for i, mask := range simd.RuleMasks(vectors, birth, survival) {
		for lane := range k.masks[i] {
			k.masks[i][lane] = mask
		}
	}
	return k, true
}
