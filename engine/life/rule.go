package life

import (
	"math/bits"
	"strings"
)

// A Rule gives a cell's next state from its 3x3 neighbourhood. Rules are
// comparable: two are == exactly when their canonical texts are the same.
// The zero Rule is B/S, under which everything dies.
//
// A neighbourhood is nine bits in reading order: bit 0 is the north-west
// neighbour, bit 4 the cell itself and bit 8 the south-east neighbour.
type Rule struct {
	table    [8]uint64 // bit n is the next state for neighbourhood n
	shape    shape
	notation notation

	// The counts that always give a live cell, and those that do so only for
	// some arrangements of the neighbours; index 0 is birth and 1 survival.
	always, sometimes [2]uint16
}

// A shape says which of the eight surrounding cells count as neighbours.
type shape uint8

const (
	moore      shape = iota
	hexagonal        // a sheared hexagonal lattice: north-east and south-west are left out
	vonNeumann       // the four that share an edge
)

const (
	neighbourhoods = 1 << 9
	centreBit      = 1 << 4
	mooreMask      = neighbourhoods - 1 - centreBit
)

func (s shape) mask() uint16 {
	return [...]uint16{moore: mooreMask, hexagonal: 0b110_101_011, vonNeumann: 0b010_101_010}[s]
}

func (s shape) suffix() string {
	return [...]string{moore: "", hexagonal: "H", vonNeumann: "V"}[s]
}

// conditions lists, for each number of live neighbours, the arrangements that
// give a live cell, as a set of indices into henselLetters.
type conditions [9]uint16

// newRule tabulates the rule with the given birth and survival conditions.
func newRule(s shape, sides [2]conditions) Rule {
	r := Rule{shape: s}
	for side, c := range sides {
		for count, letters := range c {
			if letters == allLetters(count) {
				r.always[side] |= 1 << count
			} else if letters != 0 {
				r.sometimes[side] |= 1 << count
			}
		}
	}
	for n := range uint16(neighbourhoods) {
		side, count := n/centreBit&1, bits.OnesCount16(n&s.mask())
		alive := r.always[side] >> count & 1
		if r.sometimes[side]>>count&1 != 0 {
			alive = sides[side][count] >> henselClasses()[n&mooreMask] & 1
		}
		r.table[n/64] |= uint64(alive) << (n % 64)
	}
	return r
}

// Conway returns B3/S23, the rule of the Game of Life.
func Conway() Rule { return conway() }

// Next reports whether a cell with the given neighbourhood is alive in the
// next generation.
func (r Rule) Next(neighbourhood uint16) bool {
	return r.table[neighbourhood/64%8]>>(neighbourhood%64)&1 != 0
}

// Totalistic returns the rule as two sets of neighbour counts, bit n standing
// for n live neighbours out of eight. ok is false when the count alone does not
// decide: for Hensel, hexagonal and von Neumann rules, and any written as a table.
func (r Rule) Totalistic() (birth, survival uint16, ok bool) {
	if r.notation != counted || r.shape != moore || r.sometimes != [2]uint16{} {
		return 0, 0, false
	}
	return r.always[0], r.always[1], true
}

// HasB0 reports whether a cell with no live neighbours is born, so that empty
// space does not stay empty.
func (r Rule) HasB0() bool { return r.Next(0) }

// Isotropic reports whether the rule is the same in all eight orientations of
// the square. Hexagonal rules are not: they keep only the half turn and the
// reflections in the two diagonals. MAP and Wolfram rules may keep none.
func (r Rule) Isotropic() bool {
	if r.notation != counted {
		return r.symmetric()
	}
	return r.shape != hexagonal
}

// String returns the canonical text of the rule, as Golly spells it: B36/S23,
// B2-a/S12, B2/S34H, W110.
func (r Rule) String() string {
	switch r.notation {
	case mapped:
		return r.mapString()
	case wolfram:
		return r.wolframString()
	}
	var text strings.Builder
	for side, prefix := range [...]string{"B", "/S"} {
		text.WriteString(prefix)
		for count := range 9 {
			if (r.always[side]|r.sometimes[side])>>count&1 != 0 {
				text.WriteByte('0' + byte(count))
			}
			if r.sometimes[side]>>count&1 != 0 {
				text.WriteString(r.letters(side, count))
			}
		}
	}
	return text.String() + r.shape.suffix()
}

// letters spells the arrangements of count neighbours that give a live cell,
// or a minus sign and those that do not when that is shorter.
func (r Rule) letters(side, count int) string {
	with, without := "", "-"
	for i, letter := range henselLetters(count) {
		if r.Next(henselExample(count, i) | uint16(side)*centreBit) {
			with += string(letter)
		} else {
			without += string(letter)
		}
	}
	if len(without) < len(with) {
		return without
	}
	return with
}
