package gollylib_test

import (
	"fmt"
	"testing"
)

func benchmark(b *testing.B, setup, statement string) {
	s := newShell(b)
	s.mustRun(setup)
	b.ResetTimer()
	s.mustRun(fmt.Sprintf("local g = g for i = 1, %d do %s end", b.N, statement))
}

const putGlider = `glider = g.parse("bo$2bo$3o!") g.putcells(glider)`

func BenchmarkSetcell(b *testing.B) { benchmark(b, "", "g.setcell(i % 1000, i // 1000, 1)") }

func BenchmarkRunAndGetpop(b *testing.B) { benchmark(b, putGlider, "g.run(1) g.getpop()") }

func BenchmarkRunAndHash(b *testing.B) { benchmark(b, putGlider, "g.run(1) g.hash(g.getrect())") }

func BenchmarkEvolve(b *testing.B) { benchmark(b, putGlider, "g.evolve(glider, 4)") }
