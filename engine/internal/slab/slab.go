// Package slab holds the large arrays of HashLife.
package slab

import "unsafe"

// A Slab is a resizable array of pointer-free items. Where the system allows, a
// large one lives outside Go's heap: it then grows without being copied, is
// given back the moment it shrinks, and does not raise the collector's target.
//
// Resizing may move the items, so no pointer to one may be held across it.
type Slab[T any] struct {
	Items   []T
	mapping []byte // nil when the items are on Go's heap
}

// Below this size a mapping of its own is not worth the system calls.
const smallSlab = 32 << 10

// SizeOf returns the bytes in an item.
func SizeOf[T any]() int {
	var item T
	return int(unsafe.Sizeof(item))
}

// Resize keeps the first n items; new ones are arbitrary. It reports false,
// changing nothing, if the system refuses the memory.
func (s *Slab[T]) Resize(n int) bool {
	if !canMap || n*SizeOf[T]() <= smallSlab {
		s.MoveToHeap(n)
		return true
	}
	mapping := remap(s.mapping, n*SizeOf[T]())
	if mapping == nil {
		return false
	}
	items := unsafe.Slice((*T)(unsafe.Pointer(&mapping[0])), n)
	if s.mapping == nil {
		copy(items, s.Items)
	}
	s.Items, s.mapping = items, mapping
	return true
}

// MoveToHeap is Resize onto the Go heap, which cannot fail.
func (s *Slab[T]) MoveToHeap(n int) {
	items := make([]T, n)
	copy(items, s.Items)
	s.Free()
	s.Items = items
}

// Free gives the memory back, and leaves no items.
func (s *Slab[T]) Free() {
	if s.mapping != nil {
		unmap(s.mapping)
	}
	*s = Slab[T]{}
}
