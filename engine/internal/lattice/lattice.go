// Package lattice finds the turns and reflections that a two-state rule cannot tell apart.
package lattice

import (
	"slices"
	"sync/atomic"

	"github.com/gridsh/gridsh/engine/life"
)

// A Map takes the cell (x, y) to (XX·x + XY·y, YX·x + YY·y).
type Map struct{ XX, XY, YX, YY int64 }

// Identity leaves each cell where it is, and Transpose swaps x and y.
var (
	Identity  = Map{1, 0, 0, 1}
	Transpose = Map{0, 1, 1, 0}
)

// The hexagonal lattice is drawn sheared: a cell's neighbours are all but those to the north-east and south-west.
var (
	quarterTurn = Map{0, -1, 1, 0}
	sixthTurn   = Map{1, -1, 1, 0}
	thirdTurn   = Map{0, -1, 1, -1}
)

// Shears has a Map for each way to draw a hexagonal pattern. Every symmetry is one of them and then one of the square's.
var Shears = [...]Map{Identity, sixthTurn, thirdTurn}

// Apply returns where m takes a cell.
func (m Map) Apply(x, y int64) (int64, int64) { return m.XX*x + m.XY*y, m.YX*x + m.YY*y }

// After returns the map that applies first, and then m.
func (m Map) After(first Map) (both Map) {
	both.XX, both.YX = m.Apply(first.XX, first.YX)
	both.XY, both.YY = m.Apply(first.XY, first.YY)
	return both
}

// dihedral lists the multiples of a turn, each with its mirror image.
func dihedral(turn Map) []Map {
	maps := []Map{Identity, Transpose}
	for m := turn; m != Identity; m = turn.After(m) {
		maps = append(maps, m, m.After(Transpose))
	}
	return maps
}

var square = dihedral(quarterTurn)

type answer struct {
	rule life.Rule
	maps []Map
}

// latest spares a census, which asks about one rule for each object, from working it out again.
var latest atomic.Pointer[answer]

// Symmetries returns the maps that commute with a rule: 8 for most, 12 for a hexagonal rule, and for a MAP rule
// whichever of those its table has. The caller must not change the list.
func Symmetries(rule life.Rule) []Map {
	if rule.Isotropic() {
		return square
	}
	if known := latest.Load(); known != nil && known.rule == rule {
		return known.maps
	}
	breaks := func(m Map) bool { return !commutes(rule, m) }
	maps := slices.DeleteFunc(dihedral(quarterTurn), breaks)
	if hexagonal := slices.DeleteFunc(dihedral(sixthTurn), breaks); len(hexagonal) > len(maps) {
		maps = hexagonal
	}
	latest.Store(&answer{rule, maps})
	return maps
}

// commutes reports whether each neighbourhood has the same fate as its image, less the cells that leave the 3x3 square.
func commutes(rule life.Rule, m Map) bool {
	for cells := range uint16(1 << 9) {
		var image uint16
		for bit := range int64(9) {
			x, y := m.Apply(bit%3-1, bit/3-1)
			if max(x, -x, y, -y) <= 1 {
				image |= (cells >> bit & 1) << (3*(y+1) + x + 1)
			}
		}
		if rule.Next(cells) != rule.Next(image) {
			return false
		}
	}
	return true
}
