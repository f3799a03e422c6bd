package rowstep

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/testseed"
)

func TestArbitraryRules(t *testing.T) {
	source := testseed.Source(t)
	for round := range 40 {
		height := []int{3, 4, 34, 35, 100}[round%5]
		var table [512]bool
		byCount := source.Uint64()
		for i := range table {
			table[i] = source.IntN(2) == 1
			if round%2 == 0 {
				table[i] = byCount>>(i&16+bits.OnesCount(uint(i)))&1 == 1
			}
		}
		rows := make([]uint64, height)
		for y := range rows {
			rows[y] = source.Uint64()
		}
		for _, level := range simd.Supported() {
			got := slices.Clone(rows)
			New(func(n uint16) bool { return table[n] }, level)(got)
			if got[0] != rows[0] || got[height-1] != rows[height-1] {
				t.Fatalf("%v changed an outer row", level)
			}
			for y := 1; y < height-1; y++ {
				for x := 1; x < 63; x++ {
					n := rows[y-1]>>(x-1)&7 | rows[y]>>(x-1)&7<<3 | rows[y+1]>>(x-1)&7<<6
					if (got[y]>>x&1 == 1) != table[n] {
						t.Fatalf("%v is wrong at (%d, %d) of %d rows", level, x, y, height)
					}
				}
			}
		}
	}
}
