package life

import (
	"fmt"

	"github.com/gridsh/gridsh/engine/internal/simd"
)

// Information is the engine's report on itself.
type Information struct {
	Title    string
	Authors  []string
	Comments []string

	// Answers has a sentence each on storage, stepping, drawing, rules and
	// borders, in that order.
	Answers []string
}

// Information describes how grids are implemented on this machine.
func (g *Grid) Information() Information {
	path := [...]string{
		simd.Portable: "64 cells at a time in plain Go",
		simd.AVX2:     "256 cells at a time in AVX2 assembly",
		simd.AVX512:   "512 cells at a time in AVX-512 assembly",
	}[g.level]
	return Information{
		Title:   "gridsh life grid",
		Authors: []string{"The gridsh project"},
		Comments: []string{
			"A grid holds at most 2^32 cells, and at most 2^24 on a side.",
			"The environment variable GRIDSH_KERNEL (portable, avx2 or avx512) forces a vector path; all give the same cells.",
		},
		Answers: []string{
			"Storage: cells are single bits in a row-major matrix of 64-bit words that knows nothing of rules, " +
				"borders or pixels, and a second such matrix receives the next generation.",
			fmt.Sprintf("Stepping: bit-sliced adders count neighbours %s (the %s path), and a grid too large for the "+
				"cache is cut into bands that all cores advance several generations at a time.", path, g.level),
			"Drawing: each bit indexes a palette of two colours, giving one 32-bit ARGB pixel per cell in a buffer " +
				"that the caller owns and whose size is checked.",
			"Rules: the text is parsed into a table over the 512 neighbourhoods; B3/S23 has a circuit of its own, " +
				"other B/S rules are masks applied to the digits of the count, and the rest are compiled to a decision diagram.",
			"Borders: the three frozen borders mask the outer ring out of each step, while the others copy the rows " +
				"that lie outside into a halo and shift the columns that lie outside into each row's first and last word; " +
				"with a shift or a twist, the outer ring is then worked out cell by cell.",
		},
	}
}
