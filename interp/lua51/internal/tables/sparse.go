package tables

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

const (
	// firstCapacity is the room that gopher-lua gives an array that has none.
	firstCapacity = 32
	// shortArray is the length up to which an array is never taken apart, and grows just as gopher-lua's does.
	shortArray = 1024
)

// sparse is the part of a table that gopher-lua does not know. A table has no field for it,
// so it stands first in the list of keys, where gopher-lua takes it for one that was removed.
type sparse struct {
	indices
	changes uint64 // counts up when indices may have changed, for Saved
	far     map[uint64]farEntry
}

// indices holds those that lie beyond the array.
type indices struct {
	trie
	extent int // the length that the array would have if it were padded
	floor  int // the trie must pass this count to join the array, so that keys cannot move to and fro
}

func (*sparse) String() string       { return "sparse indices" }
func (*sparse) Type() lua.LValueType { return lua.LTUserData }

func sparseOf(t *peek.Table) *sparse {
	if len(t.Keys) == 0 {
		return nil
	}
	s, _ := t.Keys[0].(*sparse)
	return s
}

// isPlain reports whether a table has no sparse part.
func isPlain(t *peek.Table) bool { return sparseOf(t) == nil }

func needSparse(t *peek.Table) *sparse {
	s := sparseOf(t)
	if s == nil {
		s = new(sparse)
		listKeys(t, slices.Insert(slices.Clip(t.Keys), 0, lua.LValue(s)))
	}
	s.changes++
	return s
}

func (s *sparse) empty() { s.indices, s.changes = indices{}, s.changes+1 }

// extent is the greatest index that was ever stored in, even with nil.
func extent(t *peek.Table) int {
	if s := sparseOf(t); s != nil {
		return max(len(t.Array), s.extent)
	}
	return len(t.Array)
}

func setIndex(t *peek.Table, i int, value lua.LValue) {
	if i <= len(t.Array) {
		t.Array[i-1] = value
		return
	}
	if i == len(t.Array)+1 && i <= cap(t.Array) && isPlain(t) { // the usual case
		t.Array = t.Array[:i]
		t.Array[i-1] = value
		return
	}
	if i > cap(t.Array) && len(t.Array) > shortArray && isTrieEmpty(t) && mostlyHoles(t.Array) {
		cut(t, slices.IndexFunc(t.Array, IsNil))
	}
	switch {
	case i == len(t.Array)+1:
		pad(t, i)
		t.Array[i-1] = value
		pullFollowers(t)
	case isPlain(t) && denseEnough(1, len(t.Array), i):
		pad(t, i)
		t.Array[i-1] = value
	default:
		setSparse(t, i, value)
	}
}

func isTrieEmpty(t *peek.Table) bool {
	s := sparseOf(t)
	return s == nil || s.count == 0
}

func setSparse(t *peek.Table, i int, value lua.LValue) {
	s := needSparse(t)
	s.extent = max(s.extent, i)
	if IsNil(value) {
		s.remove(i)
		return
	}
	s.set(i, detached(value))
	if s.count > s.floor && denseEnough(s.count, len(t.Array), s.extent) {
		pad(t, s.extent)
		for i, value := range s.all {
			t.Array[i-1] = value
		}
		s.empty()
	}
}

// pullFollowers moves the indices that carry on from the array's end out of the trie.
func pullFollowers(t *peek.Table) {
	for s := sparseOf(t); s != nil && s.count > 0; s.changes++ {
		value := s.remove(len(t.Array) + 1)
		if IsNil(value) {
			return
		}
		t.Array = append(t.Array, value)
	}
}

// denseEnough reports whether so many keys justify lengthening an array. A long one must
// not take much more than the trie did, since no memory guard is asked beforehand.
func denseEnough(keys, from, to int) bool {
	switch {
	case to <= 2*firstCapacity:
		return true
	case to <= 1<<20:
		return to-from <= 8*keys
	}
	return 3*(to-from) <= 4*keys
}

// mostlyHoles reports whether an array is less than half as dense as denseEnough asks.
func mostlyHoles(array []lua.LValue) bool {
	wanted := len(array) / 16
	for i := len(array) - 1; i >= 0 && wanted > 0; i-- {
		if !IsNil(array[i]) {
			wanted--
		}
	}
	return wanted > 0
}

func pad(t *peek.Table, length int) {
	if t.Array == nil {
		t.Array = make([]lua.LValue, 0, firstCapacity)
	}
	if length > shortArray {
		t.Array = slices.Grow(t.Array, length-len(t.Array))
	}
	for len(t.Array) < length {
		t.Array = append(t.Array, lua.LNil)
	}
}

// cut ends the array before one of its holes, and moves the items after that to the trie.
func cut(t *peek.Table, hole int) {
	s := needSparse(t)
	s.extent = extent(t)
	for i, value := range t.Array[hole:] {
		if !IsNil(value) {
			s.set(hole+i+1, value)
		}
	}
	s.floor = 2 * s.count
	if hole < cap(t.Array)/2 {
		t.Array = append([]lua.LValue{}, t.Array[:hole]...)
	} else {
		clear(t.Array[hole:])
		t.Array = t.Array[:hole]
	}
}
