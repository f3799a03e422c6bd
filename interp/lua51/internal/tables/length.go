package tables

import (
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// Length is Lua's # for a table: an n at which t[n] is not nil, or n is 0, and t[n+1] is nil.
// It takes at most logarithmic time, and only reads the table.
//
// With holes there are several such borders, and this tries for the one that Lua 5.1 picks.
// There, {1, nil, 3} lies wholly in a table's array, but the key of a lone t[100] = 1 does not.
// So a lone key at the end is passed over, unless it exactly fills the array, as a constructor's does.
// Seeded results depend on the choice, so it is made as if the array held every index.
func Length(t *lua.LTable) int {
	inside := peek.Inside(t)
	n := extent(inside)
	switch {
	case n == 0:
		return 0
	case !has(inside, n):
		return borderBetween(inside, 0, n)
	case n == lastIndex:
		for !IsNil(Item(t, n+1)) {
			n++
		}
	case n > 1 && !has(inside, n-1) && !fillsArray(inside, n):
		present, absent := 0, 1
		for absent < n-1 && has(inside, absent) {
			present, absent = absent, min(2*absent, n-1)
		}
		return borderBetween(inside, present, absent)
	}
	return n
}

// has reports whether there is a value at an index within the extent.
func has(t *peek.Table, i int) bool {
	if i <= len(t.Array) {
		return !IsNil(t.Array[i-1])
	}
	return !IsNil(sparseOf(t).get(i))
}

// borderBetween finds a border from a key that is present, or 0, and a greater one that is absent.
func borderBetween(t *peek.Table, present, absent int) int {
	for absent-present > 1 {
		if middle := (present + absent + 1) / 2; has(t, middle) {
			present = middle
		} else {
			absent = middle
		}
	}
	return present
}

// fillsArray reports whether the array, padded to the given length, would have no room left.
func fillsArray(t *peek.Table, length int) bool {
	capacity := cap(t.Array)
	if t.Array == nil {
		capacity = firstCapacity
	}
	for capacity < length && length <= shortArray {
		capacity = nextCapacity(capacity)
	}
	return capacity == length
}

var nextCapacities [shortArray]atomic.Int32

// nextCapacity is the room that append gives a full array. Only trying it can tell.
func nextCapacity(capacity int) int {
	next := &nextCapacities[capacity]
	if next.Load() == 0 {
		full := peek.Table{Array: make([]lua.LValue, capacity)}
		pad(&full, capacity+1)
		next.Store(int32(cap(full.Array)))
	}
	return int(next.Load())
}
