package life

// The kernels know only edges that join row to row and column to column. A grid
// with a shift or a twist is stepped as if its border were open, which is right
// for all but its outer ring, and the ring is then worked out cell by cell.

// stepRing writes the outer ring of dst, and returns by how much that changed
// the number of its live cells.
func stepRing(dst, src *bitmap, rule *Rule, t Topology) (change int64) {
	read := func(x, y int) uint16 {
		ok := true
		if uint(x) >= uint(t.Width) || uint(y) >= uint(t.Height) {
			x, y, ok = t.Cell(x, y)
		}
		return uint16(stateIndex(ok && src.get(x, y)))
	}
	write := func(x, y int, neighbourhood uint16) {
		alive := rule.Next(neighbourhood)
		change += int64(stateIndex(alive) - stateIndex(dst.get(x, y)))
		dst.set(x, y, alive)
	}
	for _, y := range [...]int{0, t.Height - 1} {
		var n uint16
		for x := -1; x <= t.Width; x++ {
			n = n>>1&0b011_011_011 | read(x, y-1)<<2 | read(x, y)<<5 | read(x, y+1)<<8
			if x > 0 {
				write(x-1, y, n)
			}
		}
	}
	for _, x := range [...]int{0, t.Width - 1} {
		var n uint16
		for y := -1; y <= t.Height; y++ {
			n = n>>3 | read(x-1, y)<<6 | read(x, y)<<7 | read(x+1, y)<<8
			if y > 0 {
				write(x, y-1, n)
			}
		}
	}
	return change
}
