package plane

import "math/bits"

// A leaf is a square of cells: row y, bit x, with the lowest bit at the left.
type leaf = [leafSide]uint32

func countLeaf(l *leaf) uint32 {
	n := 0
	for y := 0; y < leafSide; y += 2 {
		n += bits.OnesCount64(uint64(l[y]) | uint64(l[y+1])<<32)
	}
	return uint32(n)
}

// occupied returns the columns and the rows that have a live cell, a bit each.
func occupied(l *leaf) (columns, rows uint32) {
	for y, row := range l {
		columns |= row
		if row != 0 {
			rows |= 1 << y
		}
	}
	return columns, rows
}

// transpose swaps x and y, by exchanging ever smaller off-diagonal blocks.
func transpose(l *leaf) {
	mask := uint32(0xffff)
	for side := 16; side > 0; side /= 2 {
		for y := range leafSide {
			if y&side == 0 {
				differ := (l[y]>>side ^ l[y+side]) & mask
				l[y] ^= differ << side
				l[y+side] ^= differ
			}
		}
		mask ^= mask << (side / 2)
	}
}

// leafWindow returns the leaf whose top left cell is at (x, y) among four leaves.
func (f *forest) leafWindow(q quad, x, y uint) id {
	var out leaf
	splice(out[:leafSide-y], f.cells(q.nw)[y:], f.cells(q.ne)[y:], x)
	splice(out[leafSide-y:], f.cells(q.sw)[:y], f.cells(q.se)[:y], x)
	return f.leafOf(&out)
}

// splice fills rows with the cells from column x on, of two lists side by side.
func splice(rows, left, right []uint32, x uint) {
	left, right = left[:len(rows)], right[:len(rows)]
	for y := range rows {
		rows[y] = uint32((uint64(left[y]) | uint64(right[y])<<leafSide) >> (x % leafSide))
	}
}
