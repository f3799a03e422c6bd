//go:build !linux

package slab

// Only Linux can grow a mapping in place, so elsewhere slabs stay on Go's heap.
const canMap = false

func remap([]byte, int) []byte { return nil }

func unmap([]byte) {}
