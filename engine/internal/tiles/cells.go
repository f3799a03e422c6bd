package tiles

import (
	"cmp"
	"iter"
	"math/bits"
)

// A Point is the position of a cell. Y grows downwards.
type Point struct{ X, Y int64 }

// Compare orders points as a page is read.
func (p Point) Compare(q Point) int {
	if p.Y != q.Y {
		return cmp.Compare(p.Y, q.Y)
	}
	return cmp.Compare(p.X, q.X)
}

// A Box is a rectangle of cells that includes both its corners.
type Box struct{ Min, Max Point }

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box {
	return Box{
		Point{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)},
		Point{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)},
	}
}

// locate splits a coordinate into that of its tile and that within the tile.
func locate(v int64) (at int64, within int) {
	at, rest := v/side, v%side
	if rest < 0 {
		return at - 1, int(rest) + side
	}
	return at, int(rest)
}

// A patch is the part of a 32-wide block that lies in one tile.
type patch struct {
	at    Point // the tile
	top   int   // the tile's row where the part begins
	shift int   // how far left a row of the block moves to match the tile's bits
	part  []uint32
}

// patches cuts the block whose top left corner is (x, y) along the tiles' edges.
func patches(x, y int64, block []uint32) iter.Seq[patch] {
	return func(yield func(patch) bool) {
		tx, left := locate(x)
		ty, top := locate(y)
		for rest := block; len(rest) > 0; ty, top = ty+1, 0 {
			height := min(len(rest), side-top)
			for i := 0; i*side < left+32; i++ {
				if !yield(patch{Point{tx + int64(i), ty}, top, margin + left - i*side, rest[:height]}) {
					return
				}
			}
			rest = rest[height:]
		}
	}
}

// shifted returns row moved left by n bits, or right if n is negative.
func shifted(row uint32, n int) uint32 { return uint32(uint64(row) << 32 >> uint(32-n)) }

// Add brings to life the cells of a block that is 32 wide: bit i of block[j] is
// the cell (x+i, y+j). On ErrMemory only some of them have been added.
func (u *Universe) Add(x, y int64, block []uint32) error {
	u.stride = 0
	for p := range patches(x, y, block) {
		var id uint32
		for j, row := range p.part {
			if row = shifted(row, p.shift) & interior; row == 0 {
				continue
			}
			if id == 0 {
				var err error
				if id, err = u.obtain(p.at); err != nil {
					return err
				}
			}
			u.tiles[id].cells(u.parity)[p.top+j] |= row
		}
	}
	return nil
}

// Remove kills one cell.
func (u *Universe) Remove(p Point) {
	tx, x := locate(p.X)
	ty, y := locate(p.Y)
	u.tiles[*u.slot(Point{tx, ty})].cells(u.parity)[y] &^= 1 << (margin + x)
	u.stride = 0
}

// obtain returns the tile at p, making it if need be.
func (u *Universe) obtain(p Point) (uint32, error) {
	if id := *u.slot(p); id != 0 {
		return id, nil
	}
	return u.create(p)
}

// Read fills a block, laid out as for Add, with the cells at (x, y).
func (u *Universe) Read(x, y int64, block []uint32) {
	clear(block)
	for p := range patches(x, y, block) {
		if id := *u.slot(p.at); id != 0 {
			cells := u.tiles[id].cells(u.parity)[p.top:]
			for j := range p.part {
				p.part[j] |= shifted(cells[j], -p.shift)
			}
		}
	}
}

// Blocks yields, in no particular order, each 32x32 block that has a live cell,
// with its top left corner, a multiple of 32. The block's memory is reused.
func (u *Universe) Blocks() iter.Seq2[Point, *[32]uint32] {
	return func(yield func(Point, *[32]uint32) bool) {
		var block [32]uint32
		for id := range u.tiles {
			box, ok := u.tiles[id].bounds(u.parity)
			if !ok {
				continue
			}
			for y := box.Min.Y &^ 31; y <= box.Max.Y; y += 32 {
				for x := box.Min.X &^ 31; x <= box.Max.X; x += 32 {
					if u.firstTileOf(x, y) != uint32(id) {
						continue
					}
					u.Read(x, y, block[:])
					if !yield(Point{x, y}, &block) {
						return
					}
				}
			}
		}
	}
}

// firstTileOf returns the first tile with a live cell in the 32x32 block at
// (x, y), or 0. It picks one of the tiles that share a block to answer for it.
func (u *Universe) firstTileOf(x, y int64) uint32 {
	var block [32]uint32
	for p := range patches(x, y, block[:]) {
		id := *u.slot(p.at)
		var all uint32
		for _, row := range u.tiles[id].cells(u.parity)[p.top:][:len(p.part)] {
			all |= row
		}
		if all&shifted(^uint32(0), p.shift) != 0 {
			return id
		}
	}
	return 0
}

// AppendCells appends the live cells, in no particular order.
func (u *Universe) AppendCells(cells []Point) []Point {
	for id := range u.tiles {
		t := &u.tiles[id]
		for y, row := range t.cells(u.parity) {
			cells = t.appendRow(cells, y, row)
		}
	}
	return cells
}

// appendRow appends the cells that row stands for when it is the tile's row y.
func (t *tile) appendRow(cells []Point, y int, row uint32) []Point {
	for ; row != 0; row &= row - 1 {
		cells = append(cells, t.point(bits.TrailingZeros32(row), y))
	}
	return cells
}

// point returns the cell at that bit of the tile's row y.
func (t *tile) point(bit, y int) Point {
	return Point{t.at.X*side + int64(bit-margin), t.at.Y*side + int64(y)}
}

// span returns the box from row top to row bottom over the columns set in row.
func (t *tile) span(row uint32, top, bottom int) Box {
	return Box{t.point(bits.TrailingZeros32(row), top), t.point(bits.Len32(row)-1, bottom)}
}

func (t *tile) bounds(parity int) (box Box, ok bool) {
	var columns, lines uint32
	for y, row := range t.cells(parity) {
		columns |= row
		lines |= (row | -row) >> 31 << y
	}
	return t.span(columns, bits.TrailingZeros32(lines), bits.Len32(lines)-1), columns != 0
}

// Bounds returns the smallest box that holds the live cells, if there are any.
func (u *Universe) Bounds() (box Box, ok bool) {
	for id := range u.tiles {
		if b, alive := u.tiles[id].bounds(u.parity); alive && ok {
			box = box.Union(b)
		} else if alive {
			box, ok = b, true
		}
	}
	return box, ok
}

// population is unrolled, since a loop would take a tenth of a census's time.
func (r *rows) population() int {
	count := func(y int) int { return bits.OnesCount64(r.pair(y)) }
	return count(0) + count(2) + count(4) + count(6) + count(8) + count(10) +
		count(12) + count(14) + count(16) + count(18) + count(20) + count(22)
}

// Population returns the number of live cells.
func (u *Universe) Population() (n uint64) {
	for id := range u.tiles {
		n += uint64(u.tiles[id].cells(u.parity).population())
	}
	return n
}

// WatchedPopulation is Population for a caller that may ask after every step. If most of its time
// goes on the empty tiles that a spaceship has left behind, it has the next step free them.
func (u *Universe) WatchedPopulation() (n uint64) {
	const tolerated = 16
	abandoned := 0
	for id := range u.tiles {
		t := &u.tiles[id]
		if !t.used {
			continue
		}
		cells := t.cells(u.parity).population()
		n += uint64(cells)
		if cells == 0 && t.queued == 0 {
			abandoned++
		}
	}
	if abandoned > tolerated+u.inUse()/2 {
		u.sweepAt = 0
	}
	return n
}

// Growth returns by how much the population rose in the last stride of Step(n):
// n mod 4 generations, or else 4. It looks only at the tiles that are awake.
func (u *Universe) Growth() (n int) {
	for _, id := range u.queue {
		t := &u.tiles[id]
		n += t.odd.population() - t.even.population()
	}
	if u.parity == 0 {
		return -n
	}
	return n
}
