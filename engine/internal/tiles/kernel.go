package tiles

import (
	"math/bits"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
)

// A kernel steps each tile of queue by stride generations, from the buffers of
// that parity into the others. It moves the tiles that changed to the front of
// queue, sets each tile's queued to match, and writes signals as announce does.
// There must be room for 8 signals a tile.
type kernel func(tiles []tile, queue, signals []uint32, parity, stride int) (changed, sent int)

func newKernel(rule life.Rule, level simd.Level) kernel {
	birth, survival, totalistic := rule.Totalistic()
	if !totalistic {
		return circuitKernel(rule)
	}
	conway := rule == life.Conway()
	if k := vectorKernel(level, conway, birth, survival); k != nil {
		return k
	}
	if !conway {
		return circuitKernel(rule)
	}
	return func(tiles []tile, queue, signals []uint32, parity, stride int) (changed, sent int) {
		var w window
		for _, id := range queue {
			w.load(tiles, id, parity)
			for range stride {
				w.stepConway()
			}
			differs, n := w.store(&tiles[id], id, parity, signals[sent:])
			queue[changed] = id
			changed, sent = changed+differs, sent+n
		}
		return changed, sent
	}
}

// A window is a tile with its margin, as a ring of 32 rows: the tile's own, then
// the 4 below it, then the 4 above it. Word i holds rows i and i+16. What a shift
// carries from one into the other lands in the part that is spoilt anyway.
type window [16]uint64

func (w *window) load(tiles []tile, id uint32, parity int) {
	t := &tiles[id]
	beside := func(d int) *rows { return tiles[t.links[d]].cells(parity) }
	var ring [32]uint32
	left, centre, right := beside(west), t.cells(parity), beside(east)
	for y := range side {
		ring[y] = left[y]>>side | centre[y] | right[y]<<side
	}
	left, centre, right = beside(southWest), beside(south), beside(southEast)
	for y := range margin {
		ring[side+y] = left[y]>>side | centre[y] | right[y]<<side
	}
	left, centre, right = beside(northWest), beside(north), beside(northEast)
	for y := side - margin; y < side; y++ {
		ring[2*margin+y] = left[y]>>side | centre[y] | right[y]<<side
	}
	for i := range w {
		w[i] = uint64(ring[i]) | uint64(ring[i+16])<<32
	}
}

// store writes the window's interior as the tile's next cells. It returns 1 if
// they differ from the present ones, and the number of signals written.
func (w *window) store(t *tile, id uint32, parity int, signals []uint32) (differs, sent int) {
	now, next := t.cells(parity), t.cells(parity^1)
	var changes rows
	for y := range side {
		next[y] = uint32(w[y%16]>>(y/16*32)) & interior
		changes[y] = next[y] ^ now[y]
	}
	changed, sent := announce(id, &changes, signals)
	t.queued = 0
	if changed {
		t.queued = 1
	}
	return int(t.queued), sent
}

// halfTurn swaps the two rows of a word, which joins the two ends of a window.
func halfTurn(word uint64) uint64 { return bits.RotateLeft64(word, 32) }

// add sums three bits in each position.
func add(a, b, c uint64) (ones, twos uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// across sums each cell with its left and right neighbours.
func across(row uint64) (ones, twos uint64) { return add(row<<1, row, row>>1) }

func (w *window) stepConway() {
	last := halfTurn(w[0])
	above1, above2 := across(halfTurn(w[15]))
	here1, here2 := across(w[0])
	for i, cell := range w {
		below := last
		if i < 15 {
			below = w[i+1]
		}
		below1, below2 := across(below)
		ones, carry := add(above1, here1, below1)
		twos, fours := add(above2, here2, below2)
		// The block of nine must hold 3, or 4 with the cell itself.
		odd := carry ^ twos
		w[i] = ones&odd&^fours | cell&^(ones|odd)&(carry^fours)
		above1, above2, here1, here2 = here1, here2, below1, below2
	}
}
