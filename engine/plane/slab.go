package plane

import "unsafe"

// A slab is a resizable array of pointer-free items. Where the system allows, a
// large one lives outside Go's heap: it then grows without being copied, is
// given back the moment it shrinks, and does not raise the collector's target.
//
// Resizing may move the items, so no pointer to one may be held across it.
type slab[T any] struct {
	items   []T
	mapping []byte // nil when the items are on Go's heap
}

// Below this size a mapping of its own is not worth the system calls.
const smallSlab = 32 << 10

func sizeOf[T any]() int {
	var item T
	return int(unsafe.Sizeof(item))
}

// resize keeps the first n items; new ones are arbitrary. It reports false,
// changing nothing, if the system refuses the memory.
func (s *slab[T]) resize(n int) bool {
	if !canMap || n*sizeOf[T]() <= smallSlab {
		s.moveToHeap(n)
		return true
	}
	mapping := remap(s.mapping, n*sizeOf[T]())
	if mapping == nil {
		return false
	}
	items := unsafe.Slice((*T)(unsafe.Pointer(&mapping[0])), n)
	if s.mapping == nil {
		copy(items, s.items)
	}
	s.items, s.mapping = items, mapping
	return true
}

func (s *slab[T]) moveToHeap(n int) {
	items := make([]T, n)
	copy(items, s.items)
	s.free()
	s.items = items
}

func (s *slab[T]) free() {
	if s.mapping != nil {
		unmap(s.mapping)
	}
	*s = slab[T]{}
}
