// Command grid writes the vector kernels of the finite grid.
package main

import (
	"github.com/mmcloughlin/avo/build"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

//go:generate go run . -out ../../../life/strip_amd64.s -stubs ../../../life/strip_amd64.go -pkg life

func main() {
	for _, u := range []logic.Unit{logic.AVX2, logic.AVX512, logic.AVX512Half} {
		stripFunction(u, true)
		stripFunction(u, false)
	}
	countAVX2()
	countAVX512()
	age(logic.AVX2)
	age(logic.AVX512)
	build.Generate()
}
