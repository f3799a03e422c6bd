package census

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/lattice"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/textutil"
)

// A motion is a turn or a reflection, and then a shift.
type motion struct {
	lattice.Map
	shift point
}

func (m motion) apply(p point) point {
	x, y := m.Apply(p.X, p.Y)
	return point{X: x + m.shift.X, Y: y + m.shift.Y}
}

var (
	halfTurn    = lattice.Map{XX: -1, YY: -1}
	quarterTurn = lattice.Map{XY: 1, YX: -1}
	flipX       = lattice.Map{XX: -1, YY: 1}
	flipY       = lattice.Map{XX: 1, YY: -1}
	diagonal    = motion{Map: lattice.Transpose}

	// A shift of -1 puts an axis or a centre between cells.
	betweenColumns, betweenRows, betweenBoth = point{X: -1}, point{Y: -1}, point{X: -1, Y: -1}
)

// A symmetry is one of Catagolue's, with the motions that generate it.
type symmetry struct {
	name    string
	motions []motion
}

var symmetries = []symmetry{
	{"C1", nil},
	{"C2_1", []motion{{Map: halfTurn}}},
	{"C2_2", []motion{{halfTurn, betweenColumns}}},
	{"C2_4", []motion{{halfTurn, betweenBoth}}},
	{"C4_1", []motion{{Map: quarterTurn}}},
	{"C4_4", []motion{{quarterTurn, betweenRows}}},
	{"D2_+1", []motion{{Map: flipY}}},
	{"D2_+2", []motion{{flipY, betweenRows}}},
	{"D2_x", []motion{diagonal}},
	{"D4_+1", []motion{{Map: flipY}, {Map: flipX}}},
	{"D4_+2", []motion{{Map: flipY}, {flipX, betweenColumns}}},
	{"D4_+4", []motion{{flipY, betweenRows}, {flipX, betweenColumns}}},
	{"D4_x1", []motion{diagonal, {Map: halfTurn}}},
	{"D4_x4", []motion{diagonal, {halfTurn, betweenBoth}}},
	{"D8_1", []motion{diagonal, {Map: quarterTurn}}},
	{"D8_4", []motion{diagonal, {quarterTurn, betweenRows}}},
}

// Symmetries lists the names of the symmetries that soups can have, starting with C1, which is none.
func Symmetries() []string {
	names := make([]string, len(symmetries))
	for i, s := range symmetries {
		names[i] = s.name
	}
	return names
}

func findSymmetry(name string) (symmetry, error) {
	i := slices.Index(Symmetries(), name)
	if i < 0 {
		return symmetry{}, fmt.Errorf("unknown symmetry %s; want one of %s", textutil.Quote(name), strings.Join(Symmetries(), ", "))
	}
	return symmetries[i], nil
}

// seeds returns the cells of the symmetric soup whose images a plain soup's cell brings to life. Where the diagonal
// is an axis, only the cells on one side of it count, or they would overlap; D4_x puts the others in the next quadrant.
func (s symmetry) seeds(cell point) (seeds []point) {
	if !slices.Contains(s.motions, diagonal) || cell.X >= cell.Y {
		seeds = append(seeds, cell)
	}
	if strings.HasPrefix(s.name, "D4_x") && cell.X <= cell.Y {
		seeds = append(seeds, motion{quarterTurn, point{Y: s.motions[1].shift.Y}}.apply(cell))
	}
	return seeds
}

// orbit adds to cells their images, until there are no more.
func (s symmetry) orbit(cells []point) []point {
	for i := 0; i < len(cells); i++ {
		for _, m := range s.motions {
			image := m.apply(cells[i])
			if !slices.Contains(cells, image) {
				cells = append(cells, image)
			}
		}
	}
	return cells
}

// symmetryOf names the symmetry that cells have, counting only what the rule preserves.
func symmetryOf(rule life.Rule, cells []point) string {
	has := func(m lattice.Map) bool {
		_, same := cellset.Translation(cells, cellset.Image(cells, m))
		return same && slices.Contains(lattice.Symmetries(rule), m)
	}
	box := cellset.Bounds(cells)
	// An even side has its middle between cells. The centre then touches 1, 2 or 4 of them.
	across, down := 1+(box.Max.X-box.Min.X)%2, 1+(box.Max.Y-box.Min.Y)%2
	hasDiagonal := has(lattice.Transpose) || has(halfTurn.After(lattice.Transpose))
	switch {
	case has(quarterTurn) && hasDiagonal:
		return fmt.Sprint("D8_", across*down)
	case has(quarterTurn):
		return fmt.Sprint("C4_", across*down)
	case has(halfTurn) && hasDiagonal:
		return fmt.Sprint("D4_x", across*down)
	case has(halfTurn) && has(flipX):
		return fmt.Sprint("D4_+", across*down)
	case has(halfTurn):
		return fmt.Sprint("C2_", across*down)
	case has(flipX):
		return fmt.Sprint("D2_+", across)
	case has(flipY):
		return fmt.Sprint("D2_+", down)
	case hasDiagonal:
		return "D2_x"
	}
	return "C1"
}
