// Package bytetiles steps any rule in any topology, a generation at a time.
//
// Cells lie a byte each in square tiles, and only tiles with live cells exist. A
// cell can change only if one within its reach changed last time, so each
// generation works on just the rectangles round those changes.
package bytetiles

import (
	"image"
	"iter"
	"math/bits"

	"github.com/gridsh/gridsh/engine/internal/bytestep"
	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
)

// Side is the number of cells along a tile.
const Side = 1 << sideLog

const sideLog = 6

// Limit bounds the coordinates of the cells that may be added. It leaves room for any growth.
const Limit = 1 << 60

// A Tile is a square of cells.
type Tile struct {
	Cells [Side][Side]uint8
	Live  [Side]uint64 // by row, a bit for each cell that is not 0

	population int
}

const tileBytes = Side*Side + 8*Side + 256 // with its place in the map

// A Universe holds cells and steps them.
type Universe struct {
	space
	kernels   []bytestep.Kernel // applied in turn
	phase     int               // which comes next
	minStride int
	merge     mergeFunc
	charge    func(bytes int64) error
	charged   int64

	tiles      map[image.Point]*Tile // by position divided by Side
	spare      []*Tile               // empty
	population int64

	// awake holds the cells to step next, as one rectangle for each square zone.
	awake   map[image.Point]image.Rectangle
	zoneLog int

	jobs            []job
	window, results []uint8
	work            float64
}

// New returns an empty universe that applies the kernels in turn, starting with
// the given one. rule is any of their transitions. corner is the top left cell,
// along the sides that the topology bounds. charge is told of each change in the
// memory held, and may refuse growth.
func New(rule *rules.Transition, kernels []bytestep.Kernel, first int, t life.Topology, corner image.Point,
	charge func(bytes int64) error,
) *Universe {
	u := &Universe{
		space: newSpace(t, corner, rule.Reach()), kernels: kernels, phase: first, merge: mergeFor(simd.Chosen()), charge: charge,
		tiles: map[image.Point]*Tile{}, awake: map[image.Point]image.Rectangle{},
		zoneLog: max(sideLog, bits.Len(uint(rule.Reach()))+1),
	}
	if rule.Ranged != nil {
		u.minStride = bytestep.MinStride
	}
	if !rule.Quiescent() {
		u.wakeZones(u.stepped)
	}
	return u
}

// Population returns the number of cells that are not 0.
func (u *Universe) Population() int64 { return u.population }

// Work returns about how many nanoseconds all stepping so far has needed.
func (u *Universe) Work() float64 { return u.work }

// Tiles lists the tiles, each with its top left cell. They must not be changed.
func (u *Universe) Tiles() iter.Seq2[image.Point, *Tile] {
	return func(yield func(image.Point, *Tile) bool) {
		for at, t := range u.tiles {
			if !yield(at.Mul(Side), t) {
				return
			}
		}
	}
}

// TileCount returns the number of tiles.
func (u *Universe) TileCount() int { return len(u.tiles) }

// State returns one cell.
func (u *Universe) State(x, y int) uint8 {
	t := u.tiles[image.Pt(x>>sideLog, y>>sideLog)]
	if t == nil {
		return 0
	}
	return t.Cells[y&(Side-1)][x&(Side-1)]
}

// Write replaces the cells of a rectangle, which must lie within the topology.
// Its rows are a stride apart in cells.
func (u *Universe) Write(r image.Rectangle, cells []uint8, stride int) error {
	u.results = append(append(append(u.results[:0], make([]uint8, Side)...), cells...), make([]uint8, Side)...)
	if err := u.settle(0); err != nil {
		return err
	}
	u.commit(job{r, Side, stride})
	return nil
}

// Set replaces one cell, which must lie within the topology.
func (u *Universe) Set(x, y int, state uint8) error {
	return u.Write(image.Rect(x, y, x+1, y+1), []uint8{state}, 1)
}

// Close gives back the memory that was charged.
func (u *Universe) Close() {
	_ = u.charge(-u.charged) // only growth is refused
	u.charged = 0
}

// settle charges for what is held, and for so many bytes more.
func (u *Universe) settle(more int) error {
	const step = 32 << 10
	const windowCopies = 3 // a kernel may keep two more
	held := int64((len(u.tiles)+len(u.spare))*tileBytes + windowCopies*cap(u.window) + cap(u.results) + more)
	if held <= u.charged && held > u.charged-4*step {
		return nil
	}
	if err := u.charge(held + step - u.charged); err != nil {
		return err
	}
	u.charged = held + step
	return nil
}

// squares lists the squares of 2^log cells a side that a rectangle touches, each with the part that lies in it.
func squares(r image.Rectangle, log int) iter.Seq2[image.Point, image.Rectangle] {
	return func(yield func(image.Point, image.Rectangle) bool) {
		for y := r.Min.Y; y < r.Max.Y; y = (y>>log + 1) << log {
			for x := r.Min.X; x < r.Max.X; x = (x>>log + 1) << log {
				at := image.Pt(x>>log, y>>log)
				end := image.Pt(min((at.X+1)<<log, r.Max.X), min((at.Y+1)<<log, r.Max.Y))
				if !yield(at, image.Rectangle{image.Pt(x, y), end}) {
					return
				}
			}
		}
	}
}
