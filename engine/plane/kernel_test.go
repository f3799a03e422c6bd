package plane

import (
	"testing"

	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/random"
)

var testRules = []string{"B3/S23", "B36/S23", "B2/S", "B3678/S34678", "B1357/S02468", "B2-a/S12", "B3/S2-i34q", "B2/S34H", "B13/S012V"}

func randomLeaves(source *random.Source) (leaves [4]leaf) {
	for i := range leaves {
		for y := range leafSide {
			leaves[i][y] = uint32(source.Uint64())
		}
	}
	return leaves
}

func TestKernels(t *testing.T) {
	source := testseed.Source(t)
	for _, text := range testRules {
		rule, leaves := must(life.ParseRule(text)), randomLeaves(source)
		grid := make([][]bool, 2*leafSide)
		for y := range grid {
			for x := range grid {
				grid[y] = append(grid[y], leaves[y/leafSide*2+x/leafSide][y%leafSide]>>(x%leafSide)&1 != 0)
			}
		}
		for generations := 1; generations <= kernelReach; generations++ {
			grid = naive.StepGrid(grid, rule.Next, "open")
			var want leaf
			for i := range leafSide * leafSide {
				if x, y := i%leafSide, i/leafSide; grid[y+leafSide/2][x+leafSide/2] {
					want[y] |= 1 << x
				}
			}
			for _, vectors := range simd.Supported() {
				var got leaf
				k := newKernel(rule, vectors)
				if k.step(&got, &leaves[0], &leaves[1], &leaves[2], &leaves[3], generations, k.masks); got != want {
					t.Fatalf("%s, %v, %d generations: got %x, want %x", text, vectors, generations, got, want)
				}
			}
		}
	}
}

func BenchmarkKernel(b *testing.B) {
	leaves, out := randomLeaves(random.New(1)), new(leaf)
	for _, vectors := range simd.Supported() {
		for _, name := range []string{"Life", "HighLife", "tlife"} {
			k := newKernel(must(life.ParseRule(name)), vectors)
			b.Run(vectors.String()+"/"+name, func(b *testing.B) {
				for b.Loop() {
					k.step(out, &leaves[0], &leaves[1], &leaves[2], &leaves[3], kernelReach, k.masks)
				}
			})
		}
	}
}
