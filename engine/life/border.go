package life

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/textutil"
)

// A Border says what happens at the edge of a grid. The first three freeze the
// grid's own outer ring of cells; the others step it, and differ in what they
// take to lie outside.
type Border uint8

// The borders.
const (
	ImmutableAsIs Border = iota // the ring keeps whatever it is given
	ForeverDead                 // the ring is always dead
	ForeverAlive                // the ring is always alive
	Warping                     // outside lies the opposite edge: a torus
	Mirror                      // outside is reflected through the edge cell, so -1 reads 1
	Open                        // outside is dead

	// ParseBorder and ParseTopology give these three.
	kleinBottle  // one pair of opposite edges is joined with a twist, the other without
	crossSurface // both pairs are joined with a twist
	sphere       // the top edge joins the left, and the bottom the right
)

var borderNames = [...]string{
	"immutable_as_is", "forever_dead", "forever_alive", "warping", "mirror", "open",
	"klein_bottle", "cross_surface", "sphere",
}

// BorderNames returns the name of each Border, in the order of their values.
func BorderNames() []string {
	names := borderNames
	return names[:]
}

// ParseBorder reads one of BorderNames, or torus for warping, without regard to
// case, spaces, _ or -.
func ParseBorder(name string) (Border, error) {
	if b := slices.Index(borderNames[:], name); b >= 0 {
		return Border(b), nil
	}
	folded := textutil.Fold(name)
	if folded == "torus" {
		return Warping, nil
	}
	for b, known := range borderNames {
		if folded == textutil.Fold(known) {
			return Border(b), nil
		}
	}
	return 0, fmt.Errorf("unknown border %s; want one of %s", textutil.Quote(name), strings.Join(BorderNames(), ", "))
}

// String returns the border's name.
func (b Border) String() string { return borderNames[b] }

// frozen reports whether stepping leaves the outer ring alone.
func (b Border) frozen() bool { return b <= ForeverAlive }

// forced reports whether the outer ring has one state whatever is written to it.
func (b Border) forced() bool { return b == ForeverDead || b == ForeverAlive }

// outside returns, for a side of n cells, the cells that stand in for those at
// -1 and at n. ok is false if both are dead or never looked at.
func (b Border) outside(n int) (before, after int, ok bool) {
	line := Topology{Border: b, Width: n, Height: 1}
	before, _, ok = line.Cell(-1, 0)
	after, _, _ = line.Cell(n, 0)
	return before, after, ok
}
