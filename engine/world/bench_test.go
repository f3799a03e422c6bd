package world

import (
	"testing"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/random"
)

func BenchmarkTorus(b *testing.B) {
	const side, generations = 1024, 256
	for _, text := range []string{"Life", "/2/3", "345/2/4", "2/13/21", "WireWorld", "LifeHistory", "R5,C0,M1,S34..58,B34..45,NM"} {
		b.Run(text, func(b *testing.B) {
			g := built(b, ruleOf(b, text), topologyOf(b, "T1024"), nil).(Grid)
			for b.Loop() {
				succeed(b, g.Redraw(func(live *life.Grid) error { return live.Randomize(b.Context(), 0.5, random.New(1)) }))
				step(b, g, generations)
			}
			b.ReportMetric(float64(b.N)*side*side*generations/float64(b.Elapsed()), "cells/ns")
		})
	}
}
