package life

import (
	"math/bits"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/testseed"
)

func TestDecayMatchesCountingEachCell(t *testing.T) {
	const width, height = 70, 21
	source := testseed.Source(t)
	for _, level := range simd.Supported() {
		for _, states := range []int{3, 4, 5, 8, 13} {
			grids := make([]*Grid, 2+bits.Len(uint(states-3)))
			for i := range grids {
				grids[i], _ = newGrid(width, height, level)
				grids[i].SetBorder(Warping)
			}
			rule, _ := ParseRule("B2/S345")
			grids[0].SetRule(rule)
			if err := grids[0].Randomize(t.Context(), 0.2, source); err != nil {
				t.Fatal(err)
			}
			stateAt := func(x, y int) int {
				state := stateIndex(grids[0].Alive(x, y)) + 2*stateIndex(grids[1].Alive(x, y))
				for i, digit := range grids[2:] {
					state += stateIndex(digit.Alive(x, y)) << i
				}
				return state
			}
			for generation := range states + 2 {
				before, ones := make([]int, width*height), make([][]bool, height)
				for i := range before {
					before[i] = stateAt(i%width, i/width)
					ones[i/width] = append(ones[i/width], before[i] == 1)
				}
				lives := naive.StepGrid(ones, rule.Next, "warping")
				if err := grids[0].StepDecaying(t.Context(), 1, states, grids[1:]); err != nil {
					t.Fatal(err)
				}
				for i, old := range before {
					want := (old + min(old, 1)) % states
					if old <= 1 && lives[i/width][i%width] {
						want = 1
					}
					if got := stateAt(i%width, i/width); got != want {
						t.Fatalf("%s, %d states, generation %d: cell %d is %d, want %d", level, states, generation, i, got, want)
					}
				}
			}
		}
	}
}
