package lua51

import (
	"sort"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// baseNext walks a table's array, and then its other keys in order of arrival.
func baseNext(t *thread) int {
	table, key := t.checkTable(1), t.Get(2)
	if isNil(key) {
		Complete(t.LState, table)
	}
	array := *peek.Array(table)
	if passed, inArray := arrayPlace(key, len(array)); inArray {
		for i := passed; i < len(array); i++ {
			if !isNil(array[i]) {
				return t.give(t.boxInt(i+1), array[i])
			}
		}
		return t.giveFirstHashed(table)
	}
	keys, places := peek.Keys(table)
	place, known := places[key]
	if !known {
		if len(keys) == 0 || !isNil(keys[0]) {
			t.throw(lua.LString("invalid key to 'next'"))
		}
		return t.giveFirstHashed(table) // the key has been struck out, and so has everything before it
	}
	for _, key := range keys[place+1:] {
		if value := table.RawGetH(key); !isNil(value) {
			return t.give(key, value)
		}
	}
	return t.give(lua.LNil)
}

// arrayPlace gives how much of an array a traversal has passed when it is at key, if it is still in it.
func arrayPlace(key lua.LValue, length int) (int, bool) {
	if n, ok := key.(lua.LNumber); ok {
		return int(n), n >= 1 && n <= lua.LNumber(length) && n == lua.LNumber(int(n))
	}
	return 0, isNil(key)
}

// giveFirstHashed gives the oldest key outside the array. gopher-lua never forgets a key, which would
// make emptying a set with t[next(t)] = nil quadratic, so removed keys at the front are struck out.
func (t *thread) giveFirstHashed(table *lua.LTable) int {
	keys, places := peek.Keys(table)
	for i := sort.Search(len(keys), func(i int) bool { return !isNil(keys[i]) }); i < len(keys); i++ {
		if value := table.RawGetH(keys[i]); !isNil(value) {
			return t.give(keys[i], value)
		}
		delete(places, keys[i])
		keys[i] = lua.LNil
	}
	return t.give(lua.LNil)
}

// baseNextItem is the iterator of ipairs.
func baseNextItem(t *thread) int {
	i := t.checkInt(2) + 1
	value := item(t.checkTable(1), i)
	if isNil(value) {
		return 0
	}
	return t.give(t.boxInt(i), value)
}
