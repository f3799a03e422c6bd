package life

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// A notation is a way of writing a rule down.
type notation uint8

const (
	counted notation = iota // B3/S23, with or without Hensel letters
	mapped                  // MAP and the whole table in base64
	wolfram                 // W and the number of a one-dimensional rule
)

// mapShapes gives the neighbours of a MAP rule from its number of base64 characters.
var mapShapes = map[int]shape{86: moore, 22: hexagonal, 6: vonNeumann}

// parseTable reads a rule in MAP or Wolfram notation. ok is false if the text is in neither.
func parseTable(text string) (r Rule, ok bool, err error) {
	const shortestMap = len("MAP") + 6
	lower := strings.ToLower(text)
	if strings.HasPrefix(lower, "map") && len(text) >= shortestMap {
		digits := strings.TrimSuffix(text[len("MAP"):], "==")
		_, fits := mapShapes[len(digits)]
		r, err = parseMap(digits)
		// A word such as MapleLeaves is more likely the name of a rule file.
		return r, fits || len(digits) > 16, err
	}
	if len(lower) > 1 && lower[0] == 'w' && strings.Trim(lower[1:], "0123456789") == "" {
		r, err = parseWolfram(lower[1:])
		return r, true, err
	}
	return Rule{}, false, nil
}

func parseMap(digits string) (Rule, error) {
	neighbours, ok := mapShapes[len(digits)]
	if !ok {
		return Rule{}, fmt.Errorf("MAP takes 86, 22 or 6 base64 characters, not %d", len(digits))
	}
	table, err := base64.RawStdEncoding.DecodeString(digits)
	if err != nil || len(table) != neighbours.mapBytes() {
		return Rule{}, errors.New("MAP takes only letters, digits, + and /")
	}
	return tabulate(neighbours, mapped, func(n uint16) bool {
		i := neighbours.mapIndex(n)
		return table[i/8]&(0x80>>(i%8)) != 0
	}), nil
}

// parseWolfram makes a two-dimensional rule that draws the history of a row:
// live cells stay, and the three cells above decide a birth.
func parseWolfram(digits string) (Rule, error) {
	number, err := strconv.ParseUint(digits, 10, 8)
	if err != nil || number%2 != 0 {
		return Rule{}, errors.New("a Wolfram rule takes an even number from 0 to 254; life.elementary draws the odd ones")
	}
	return tabulate(moore, wolfram, func(n uint16) bool {
		return n&centreBit != 0 || number>>rowAbove(n)&1 != 0
	}), nil
}

// rowAbove returns the top three cells of a neighbourhood, the leftmost highest.
func rowAbove(n uint16) uint16 { return bits.Reverse16(n) >> 13 }

func tabulate(s shape, written notation, next func(n uint16) bool) Rule {
	r := Rule{shape: s, notation: written}
	for n := range uint16(neighbourhoods) {
		r.table[n/64] |= uint64(stateIndex(next(n))) << (n % 64)
	}
	return r
}

func (s shape) mapBytes() int { return 2 << bits.OnesCount16(s.mask()) / 8 }

// mapIndex returns a neighbourhood's place in a MAP table: its cells in reading
// order, the first highest.
func (s shape) mapIndex(n uint16) (index int) {
	for bit := range 9 {
		if (s.mask()|centreBit)>>bit&1 != 0 {
			index = index<<1 | int(n>>bit&1)
		}
	}
	return index
}

func (r Rule) mapString() string {
	table := make([]byte, r.shape.mapBytes())
	for n := range uint16(neighbourhoods) {
		if r.Next(n) {
			i := r.shape.mapIndex(n)
			table[i/8] |= 0x80 >> (i % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(table)
}

func (r Rule) wolframString() string {
	number := 0
	for n := range uint16(8) {
		number |= stateIndex(r.Next(n)) << rowAbove(n)
	}
	return "W" + strconv.Itoa(number)
}

// symmetric reports whether the table is the same in all eight orientations.
func (r Rule) symmetric() bool {
	for n := range uint16(neighbourhoods) {
		if r.Next(n) != r.Next(transposed(n)) || r.Next(n) != r.Next(upsideDown(n)) {
			return false
		}
	}
	return true
}
