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
		if k := tableKernel(level, rule); k != nil {
			return k
		}
		return anyRuleKernel(rule, level)
	}
	conway := rule == life.Conway()
	if k := vectorKernel(level, conway, birth, survival); k != nil {
		return k
	}
	var masks *[20]uint64
	if !conway {
		masks = new(simd.RuleMasks(simd.Portable, birth, survival))
	}
	return func(tiles []tile, queue, signals []uint32, parity, stride int) (changed, sent int) {
		var w window
		for _, id := range queue {
			w.load(tiles, id, parity)
			for range stride {
				w.step(masks)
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

// four returns rows y to y+3 with the neighbours' cells on either side, two to a word.
func four(left, centre, right *rows, y int) (first, second uint64) {
	const (
		both   = 1<<32 | 1
		toLeft = westEdge >> margin * both
		toEnd  = eastEdge << margin * both
	)
	return left.pair(y)>>side&toLeft | centre.pair(y) | right.pair(y)<<side&toEnd,
		left.pair(y+2)>>side&toLeft | centre.pair(y+2) | right.pair(y+2)<<side&toEnd
}

func (w *window) load(tiles []tile, id uint32, parity int) {
	t := &tiles[id]
	beside := func(d int) *rows { return tiles[t.links[d]].cells(parity) }
	var ring [16]uint64 // two rows to a word, in order
	left, centre, right := beside(west), t.cells(parity), beside(east)
	for y := 0; y < side-3; y += 4 {
		ring[y/2], ring[y/2+1] = four(left, centre, right, y)
	}
	ring[12], ring[13] = four(beside(southWest), beside(south), beside(southEast), 0)
	ring[14], ring[15] = four(beside(northWest), beside(north), beside(northEast), side-margin)
	for i := range 8 {
		w[2*i], w[2*i+1] = transpose(ring[i], ring[i+8])
	}
}

// transpose returns the low halves of two words, and their high halves.
func transpose(a, b uint64) (lows, highs uint64) { return a<<32>>32 | b<<32, a>>32 | b>>32<<32 }

// store writes the window's interior as the tile's next cells. It returns 1 if
// they differ from the present ones, and the number of signals written.
func (w *window) store(t *tile, id uint32, parity int, signals []uint32) (differs, sent int) {
	now, next := t.cells(parity), t.cells(parity^1)
	var changes [side / 2]uint64
	put := func(y int, pair uint64) {
		pair &= interior<<32 | interior
		next[y], next[y+1], changes[y/2] = uint32(pair), uint32(pair>>32), pair^now.pair(y)
	}
	for y := 0; y < 8; y += 2 {
		upper, lower := transpose(w[y], w[y+1])
		middle, _ := transpose(w[y+8], w[y+9])
		put(y, upper)
		put(y+8, middle)
		put(y+16, lower)
	}
	c := &changes
	changed, sent := announce(id, c[0]|c[1], c[2]|c[3]|c[4]|c[5]|c[6]|c[7]|c[8]|c[9], c[10]|c[11], signals)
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

// step advances one generation by the rule that simd.RuleMasks spells as m, or by B3/S23 if m is nil.
func (w *window) step(m *[20]uint64) {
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
		above1, above2, here1, here2 = here1, here2, below1, below2
		if m == nil {
			// The block of nine must hold 3, or 4 with the cell itself.
			odd := carry ^ twos
			w[i] = ones&odd&^fours | cell&^(ones|odd)&(carry^fours)
			continue
		}
		twos, carry = twos^carry, twos&carry
		terms := func(k int) uint64 { return m[k] ^ cell&m[k+1] ^ ones&(m[k+2]^cell&m[k+3]) }
		w[i] = terms(0) ^ twos&terms(4) ^ (fours^carry)&(terms(8)^twos&terms(12)) ^ fours&carry&terms(16)
	}
}
