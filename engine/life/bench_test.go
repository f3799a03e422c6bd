package life

import (
	"fmt"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/random"
)

// benchmarkStep reports thousands of millions of cell updates per second, for
// calls of Step that each ask for the given number of generations.
func benchmarkStep(b *testing.B, side int, level simd.Level, rule Rule, border Border, generations uint64) {
	g := soup(b, side, side, level, rule, border, 1)
	step(b, g, 2)
	ctx := b.Context()
	for b.Loop() {
		if err := g.Step(ctx, generations); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(g.Size())*float64(generations)*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "Gcells/s")
}

func BenchmarkSizes(b *testing.B) {
	for _, side := range []int{64, 100, 256, 1000, 1024, 2048, 4096, 16384} {
		for _, level := range simd.Supported() {
			b.Run(fmt.Sprintf("%d/%s", side, level), func(b *testing.B) {
				benchmarkStep(b, side, level, Conway(), Warping, max(64, 1<<31/uint64(side*side)))
			})
		}
	}
}

func BenchmarkBorders(b *testing.B) {
	for _, border := range allBorders {
		b.Run(border.String(), func(b *testing.B) { benchmarkStep(b, 1024, simd.Chosen(), Conway(), border, 512) })
	}
}

func BenchmarkRules(b *testing.B) {
	for _, name := range []string{"Morley", "tlife", "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8"} {
		for _, level := range simd.Supported() {
			b.Run(fmt.Sprintf("%.8s/%s", name, level), func(b *testing.B) {
				benchmarkStep(b, 1024, level, mustParse(b, name), Warping, 128)
			})
		}
	}
}

func BenchmarkSingleStep(b *testing.B) {
	for _, side := range []int{16, 100, 1024, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) { benchmarkStep(b, side, simd.Chosen(), Conway(), Warping, 1) })
	}
}

func BenchmarkRandomize(b *testing.B) {
	g, source := soup(b, 1024, 1024, simd.Chosen(), Conway(), Warping, 1), random.New(1)
	for b.Loop() {
		if err := g.Randomize(b.Context(), 0.3, source); err != nil {
			b.Fatal(err)
		}
	}
}
