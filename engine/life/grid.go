package life

import (
	"fmt"
	"image"
	"image/color"
	"math/bits"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/tendency"
	"github.com/gridsh/gridsh/engine/machine"
)

// The limits on the size of a grid. Rows are padded to whole vectors, so the
// limit on a side keeps a thin grid from taking more memory than a square one.
const (
	MaxCells = 1 << 32
	maxSide  = 1 << 24
)

// A Grid is a finite world of live and dead cells, with (0, 0) at the top left.
// Every call takes effect at once, and one that returns an error has changed
// nothing, except that an interrupted Step keeps the generations it finished.
//
// Any number of goroutines may read a Grid while none changes it.
type Grid struct {
	cells      *bitmap
	rule       Rule
	topology   Topology
	colors     [2]color.RGBA
	generation uint64
	history    tendency.History
	level      simd.Level

	// population is the number of live cells if counted is set. Stepping keeps
	// it, so that a loop of single steps counts each generation once.
	population int64
	counted    bool

	spare   *bitmap  // receives the next generation; made when first needed
	stepper *stepper // made when first needed, for the present size, rule and border
}

// NewGrid returns a grid of dead cells with the rule B3/S23 and the border
// ForeverDead, drawn white on black. If either side is 0, both are.
func NewGrid(width, height int) (*Grid, error) {
	return newGrid(width, height, simd.Chosen())
}

func newGrid(width, height int, level simd.Level) (*Grid, error) {
	g := &Grid{
		rule:     Conway(),
		topology: Topology{Border: ForeverDead},
		colors:   [2]color.RGBA{{A: 255}, {R: 255, G: 255, B: 255, A: 255}},
		level:    level,
	}
	if err := g.Resize(width, height, false); err != nil {
		return nil, err
	}
	return g, nil
}

// Resize gives the grid a new size and fills it, at generation 0. If either
// side is 0, both become 0.
func (g *Grid) Resize(width, height int, alive bool) error {
	if width < 0 || height < 0 {
		return fmt.Errorf("a grid cannot be %dx%d: a side is negative", width, height)
	}
	if width == 0 || height == 0 {
		width, height = 0, 0
	}
	if high, cells := bits.Mul64(uint64(width), uint64(height)); high != 0 || cells > MaxCells {
		return fmt.Errorf("a %dx%d grid is past the limit of 2^32 cells", width, height)
	}
	if max(width, height) > maxSide {
		return fmt.Errorf("a %dx%d grid is past the limit of 2^24 cells on a side", width, height)
	}
	resized := g.topology
	resized.Width, resized.Height = width, height
	if err := resized.check(); err != nil {
		return err
	}
	g.cells, g.spare, g.stepper = newBitmap(width, height, strideFor(width, height, g.level)), nil, nil
	g.topology = resized.reduced()
	if alive || g.topology.Border == ForeverAlive {
		g.Fill(alive)
		return nil
	}
	// Fresh memory is already dead, and costs nothing until it is written.
	g.SetGeneration(0)
	g.population, g.counted = 0, true
	return nil
}

// Width returns the number of columns.
func (g *Grid) Width() int { return g.cells.width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.cells.height }

// Size returns the number of cells.
func (g *Grid) Size() int64 { return int64(g.Width()) * int64(g.Height()) }

// Rule returns the rule that Step applies.
func (g *Grid) Rule() Rule { return g.rule }

// SetRule changes the rule and returns to generation 0.
func (g *Grid) SetRule(r Rule) {
	if r != g.rule {
		g.rule, g.stepper = r, nil
	}
	g.SetGeneration(0)
}

// Border returns what happens at the edge.
func (g *Grid) Border() Border { return g.topology.Border }

// SetBorder changes the border and returns to generation 0. ForeverDead and
// ForeverAlive overwrite the outer ring at once. A sphere that is not square,
// which SetTopology refuses, is stepped as Open.
func (g *Grid) SetBorder(b Border) {
	g.join(Topology{Border: b, Width: g.Width(), Height: g.Height()})
}

// Topology returns the grid's size and how its edges join.
func (g *Grid) Topology() Topology { return g.topology }

// SetTopology is SetBorder with any shift and twist. It must be of the grid's size.
func (g *Grid) SetTopology(t Topology) error {
	if t.Width != g.Width() || t.Height != g.Height() {
		return fmt.Errorf("the topology is %dx%d, but the grid is %dx%d", t.Width, t.Height, g.Width(), g.Height())
	}
	if err := t.check(); err != nil {
		return err
	}
	g.join(t.reduced())
	return nil
}

func (g *Grid) join(t Topology) {
	if t != g.topology {
		g.topology, g.stepper = t, nil
	}
	g.restart()
}

// Generation returns the number of steps since the last fill or change of size,
// rule or border.
func (g *Grid) Generation() uint64 { return g.generation }

// SetGeneration renumbers the present generation and forgets the tendency.
func (g *Grid) SetGeneration(n uint64) { g.generation, g.history = n, tendency.History{} }

// restart makes the cells, which may have been rewritten, generation 0.
func (g *Grid) restart() {
	g.SetGeneration(0)
	g.counted = false
	if !g.topology.Border.forced() || g.Size() == 0 {
		return
	}
	alive, ring := g.topology.Border == ForeverAlive, uint64(0)
	if alive {
		ring = ^ring
	}
	g.cells.fillRow(0, ring)
	g.cells.fillRow(g.Height()-1, ring)
	for y := range g.Height() {
		g.cells.set(0, y, alive)
		g.cells.set(g.Width()-1, y, alive)
	}
}

// Contains reports whether (x, y) is a cell of the grid.
func (g *Grid) Contains(x, y int) bool {
	return 0 <= x && x < g.Width() && 0 <= y && y < g.Height()
}

// Alive reports whether (x, y) is a live cell of the grid.
func (g *Grid) Alive(x, y int) bool { return g.Contains(x, y) && g.cells.get(x, y) }

// Set changes one cell and leaves the generation. It does nothing off the grid,
// or on a ring that the border forces.
func (g *Grid) Set(x, y int, alive bool) {
	if !image.Pt(x, y).In(g.writable()) || g.cells.get(x, y) == alive {
		return
	}
	g.cells.set(x, y, alive)
	if alive {
		g.population++
	} else {
		g.population--
	}
}

// writable returns the cells whose state the border leaves free.
func (g *Grid) writable() image.Rectangle {
	whole := image.Rect(0, 0, g.Width(), g.Height())
	if g.topology.Border.forced() {
		return whole.Inset(1)
	}
	return whole
}

// Population returns the number of live cells.
func (g *Grid) Population() int64 {
	if g.counted {
		return g.population
	}
	return countBits(g.level, g.cells.all())
}

// Bounds returns the smallest rectangle that holds the live cells, which is
// empty if there are none.
func (g *Grid) Bounds() image.Rectangle {
	left, top, right, bottom := g.cells.bounds()
	if right == 0 {
		return image.Rectangle{}
	}
	return image.Rect(left, top, right, bottom)
}

// Clone returns an independent copy.
func (g *Grid) Clone() *Grid {
	c := *g
	c.cells, c.spare, c.stepper = g.cells.blank(), nil, nil
	copy(c.cells.all(), g.cells.all())
	return &c
}

// Equal reports whether two grids have the same size and the same live cells.
// It stops at the first difference, so it is cheap enough to find cycles with.
func (g *Grid) Equal(other *Grid) bool {
	if g.Width() != other.Width() || g.Height() != other.Height() {
		return false
	}
	// Two known populations that differ settle it without reading a cell.
	if g.counted && other.counted && g.population != other.population {
		return false
	}
	for y := range g.Height() {
		if !slices.Equal(g.Row(y), other.Row(y)) {
			return false
		}
	}
	return true
}

// String returns the rows, one to a line, with . for dead and O for alive.
func (g *Grid) String() string {
	machine.Claim(g.Size())
	var text strings.Builder
	text.Grow((g.Width() + 1) * g.Height())
	for y := range g.Height() {
		if y > 0 {
			text.WriteByte('\n')
		}
		row := g.Row(y)
		for x := range g.Width() {
			text.WriteByte(".O"[row[x/wordBits]>>(x%wordBits)&1])
		}
	}
	return text.String()
}

// Caption describes the grid in one line.
func (g *Grid) Caption() string {
	return fmt.Sprintf("%dx%d grid, %s, %s, generation %d, population %d",
		g.Width(), g.Height(), g.rule, g.topology.Border, g.generation, g.Population())
}
