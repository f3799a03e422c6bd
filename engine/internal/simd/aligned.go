package simd

import "unsafe"

// LineWords is the number of 64-bit words in a cache line, and in the widest vector.
const LineWords = 8

// Aligned returns n zero values, the first of which starts a cache line. A
// vector that straddles two lines takes twice as long to load. T must hold no
// pointers, since the collector will not see them.
func Aligned[T any](n int) []T {
	var zero T
	words := make([]uint64, (n*int(unsafe.Sizeof(zero))+7)/8+LineWords)
	first := &words[-uintptr(unsafe.Pointer(&words[0]))/8%LineWords]
	return unsafe.Slice((*T)(unsafe.Pointer(first)), n)
}
