package folded

// CopyColumn gives column x the cells of another.
func (s *Sheet) CopyColumn(x, from int) { s.moveBytes(x, s.cells, from, 0xff) }

// ClearColumn makes column x dead.
func (s *Sheet) ClearColumn(x int) { s.moveBytes(x, s.cells, x, 0) }

// RestoreColumn gives column x the cells that it had before the last step.
func (s *Sheet) RestoreColumn(x int) { s.moveBytes(x, s.before, x, 0xff) }

func (s *Sheet) moveBytes(x int, src []byte, from int, mask byte) {
	dst, stride := s.cells[s.offset(x, 0):s.offset(x, s.layerRows-1)+1], s.stride
	src = src[s.offset(from, 0):][:len(dst)]
	for i := uint(0); i < uint(len(dst)); i += uint(stride) {
		dst[i] = src[i] & mask
	}
}

// CopyRow gives row y the cells of another, with the two outside its ends.
func (s *Sheet) CopyRow(y, from int) {
	row, layer := s.locate(y)
	fromRow, fromLayer := s.locate(from)
	s.moveBits(row, s.cells, fromRow, layer-fromLayer, 1<<layer)
}

// ClearRow makes row y dead, with the two cells outside its ends.
func (s *Sheet) ClearRow(y int) {
	row, layer := s.locate(y)
	s.moveBits(row, s.cells, row, 64, 1<<layer)
}

// RestoreRow gives row y the cells that it had before the last step.
func (s *Sheet) RestoreRow(y int) {
	row, layer := s.locate(y)
	s.moveBits(row, s.before, row, 0, 1<<layer)
}

// locate returns where a row of the rectangle, or one just outside it, lies in the stack.
func (s *Sheet) locate(y int) (row, layer int) {
	layer = min(max(y, 0)/s.layerRows, layers-1)
	return y - layer*s.layerRows, layer
}

// moveBits shifts the bytes of a row of src up by some layers, and copies those in mask to a row of the stack.
func (s *Sheet) moveBits(row int, src []byte, from, up, mask int) {
	const vector = 32
	moveBitsAVX2(&s.cells[s.offset(-vector, row)], &src[s.offset(-vector, from)], s.width/vector+2, max(up, 0), max(-up, 0), mask)
}
