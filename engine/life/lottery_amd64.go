package life

import "github.com/gridsh/gridsh/engine/internal/simd"

// draw is drawPortable, with vectors where there are any.
func (l *lottery) draw(next, old []uint64, rowA, rowB uint32) {
	switch l.level {
	case simd.AVX512:
		drawAVX512(&next[0], &old[0], &l.columns[0], len(next), rowA, rowB, uint32(l.always), &l.digits[0].key, len(l.digits))
	case simd.AVX2:
		drawAVX2(&next[0], &old[0], &l.columns[0], len(next), rowA, rowB, uint32(l.always), &l.digits[0].key, len(l.digits))
	case simd.Portable:
		l.drawPortable(next, old, rowA, rowB)
	}
}
