package circuit

import (
	"testing"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/testseed"
)

func TestMachinesAgreeWithTheirRules(t *testing.T) {
	source := testseed.Source(t)
	rules := []func(uint16) bool{
		func(uint16) bool { return false },
		func(uint16) bool { return true },
		func(n uint16) bool { return n&0x10 != 0 },
		func(n uint16) bool { return n&0x100 == 0 },
	}
	for range 30 {
		var table [512]bool
		density := source.Float64()
		for n := range table {
			table[n] = source.Float64() < density
		}
		rules = append(rules, func(n uint16) bool { return table[n] })
	}
	for r, rule := range rules {
		program := Compile(rule)
		for _, level := range simd.Supported() {
			out := make([]uint64, source.IntN(100))
			var in [9][]uint64
			for i := range in {
				for range out {
					in[i] = append(in[i], source.Uint64())
				}
			}
			program.NewMachine(level).Run(out, &in)
			for cell := range 64 * len(out) {
				var n uint16
				for i := range in {
					n |= uint16(in[i][cell/64]>>(cell%64)&1) << i
				}
				if got := out[cell/64]>>(cell%64)&1 != 0; got != rule(n) {
					t.Fatalf("rule %d on %s: neighbourhood %09b gave %v", r, level, n, got)
				}
			}
		}
	}
}
