// Package tables stores Lua's keys in gopher-lua's tables, so that memory follows the number of keys.
//
// Whole keys from 1 to 2^26 - 1 are called indices here. gopher-lua pads a table's array as far
// as any index. This package does so only while the array stays dense, and keeps the other
// indices in a trie beside it. Larger numbers get a map of their own. Every other key stays in
// gopher-lua's maps, whose rules are kept, so a table with neither is an ordinary one.
//
// The trie holds only indices above len(array) + 1. So a list without holes lies wholly in the array.
package tables

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// lastIndex is the greatest key that gopher-lua would put in an array.
const lastIndex = 1<<26 - 1

// IsNil is v == lua.LNil, without the call that comparing two interfaces takes.
func IsNil(v lua.LValue) bool {
	_, ok := v.(*lua.LNilType)
	return ok
}

func asIndex(key lua.LNumber) (int, bool) {
	i := int(key)
	return i, lua.LNumber(i) == key && uint(i-1) < lastIndex
}

// Get is t[key] without metamethods.
func Get(t *lua.LTable, key lua.LValue) lua.LValue {
	switch k := key.(type) {
	case lua.LString:
		return t.RawGetString(string(k))
	case lua.LNumber:
		if i, ok := asIndex(k); ok {
			return Item(t, i)
		}
	}
	return getHashed(peek.Inside(t), key)
}

// Item is Get for a whole number.
func Item(t *lua.LTable, i int) lua.LValue {
	inside := peek.Inside(t)
	if uint(i-1) < uint(len(inside.Array)) {
		return inside.Array[i-1]
	}
	if uint(i-1) >= lastIndex {
		return getHashed(inside, lua.LNumber(i))
	}
	if s := sparseOf(inside); s != nil {
		return s.get(i)
	}
	return lua.LNil
}

// Set is t[key] = value without metamethods. The key must not be nil or NaN.
func Set(t *lua.LTable, key, value lua.LValue) {
	inside := peek.Inside(t)
	switch k := key.(type) {
	case lua.LString:
		setInMap(inside, &inside.Strdict, string(k), key, value)
		return
	case lua.LNumber:
		if i, ok := asIndex(k); ok {
			setIndex(inside, i, value)
			return
		}
		if bits, ok := asFar(inside, key); ok {
			setFar(inside, bits, value)
			return
		}
		key = detached(key)
	}
	setInMap(inside, &inside.Dict, key, key, value)
}

// SetItem is Set for a whole number.
func SetItem(t *lua.LTable, i int, value lua.LValue) {
	if uint(i-1) < lastIndex {
		setIndex(peek.Inside(t), i, value)
	} else {
		Set(t, lua.LNumber(i), value)
	}
}

// Spread stores values after the first few items, at the end of a constructor such as {1, f()}.
// It leaves the array exactly full, which Length relies on.
func Spread(t *lua.LTable, stored int, values []lua.LValue) {
	inside := peek.Inside(t)
	if stored+len(values) <= extent(inside) {
		for i, value := range values {
			SetItem(t, stored+i+1, value)
		}
		return
	}
	array := make([]lua.LValue, stored+len(values))
	for i := range stored {
		array[i] = Item(t, i+1)
	}
	copy(array[stored:], values)
	inside.Array = array
	if s := sparseOf(inside); s != nil {
		s.empty()
	}
}
