package slab

import "golang.org/x/sys/unix"

const canMap = true

// remap resizes a mapping, or makes one if old is nil. It returns nil on failure.
func remap(old []byte, bytes int) []byte {
	// HashLife reads memory at random, so huge pages save most of its TLB misses.
	// A small mapping would waste too much of one.
	const hugePage = 2 << 20
	huge := bytes >= hugePage
	if huge {
		bytes = (bytes + hugePage - 1) / hugePage * hugePage
	}
	if bytes == len(old) {
		return old
	}
	var mapping []byte
	var err error
	// Small pages would stay small if they were moved, so they are copied.
	fresh := old == nil || huge && len(old) < hugePage
	if fresh {
		mapping, err = unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	} else {
		mapping, err = unix.Mremap(old, bytes, unix.MREMAP_MAYMOVE)
	}
	if err != nil {
		return nil
	}
	if huge {
		_ = unix.Madvise(mapping, unix.MADV_HUGEPAGE) // only advice
	}
	if fresh && old != nil {
		copy(mapping, old)
		unmap(old)
	}
	return mapping
}

func unmap(mapping []byte) {
	_ = unix.Munmap(mapping) // fails only for what is not a mapping
}
