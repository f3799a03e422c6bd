package bytetiles

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// A mergeFunc copies the columns of a mask into one or more rows of a tile, from
// rows that are a stride apart, and brings the bits of live cells up to date. It
// returns a bit for each column and each row that changed, and the change in population.
type mergeFunc func(rows [][Side]uint8, live *uint64, from *uint8, stride int, mask uint64) (columns, changedRows uint64, growth int)

func mergePortable(rows [][Side]uint8, live *uint64, from *uint8, stride int, mask uint64) (columns, changedRows uint64, growth int) {
	lives, source := unsafe.Slice(live, len(rows)), unsafe.Slice(from, (len(rows)-1)*stride+Side)
	first, end := bits.TrailingZeros64(mask), bits.Len64(mask)
	for y := range rows {
		row, next := &rows[y], source[y*stride:]
		var changed, alive uint64
		for x := first &^ 7; x < end; x += 8 {
			cells := binary.LittleEndian.Uint64(next[x:])
			changed |= NonZero(cells^binary.LittleEndian.Uint64(row[x:])) << x
			alive |= NonZero(cells) << x
		}
		if changed &= mask; changed == 0 {
			continue
		}
		copy(row[first:end], next[first:])
		alive = alive&mask | lives[y]&^mask
		growth += bits.OnesCount64(alive) - bits.OnesCount64(lives[y])
		lives[y], columns, changedRows = alive, columns|changed, changedRows|1<<y
	}
	return columns, changedRows, growth
}

// NonZero returns a bit for each of eight cells that is not 0.
func NonZero(cells uint64) uint64 {
	const low7, top = 0x7f7f_7f7f_7f7f_7f7f, 0x8080_8080_8080_8080
	return (cells&low7 + low7 | cells) & top * 0x0002_0408_1020_4081 >> 56
}
