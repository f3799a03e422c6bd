package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/tables"
)

func baseNext(t *thread) int {
	table, key := t.checkTable(1), t.Get(2)
	if isNil(key) {
		Complete(t.LState, table)
	}
	key, value := tables.Next(table, key, &t.Boxer)
	if key == nil {
		t.throw(lua.LString("invalid key to 'next'"))
	}
	if isNil(key) {
		return t.give(key)
	}
	return t.give(key, value)
}

// baseNextItem is the iterator of ipairs.
func baseNextItem(t *thread) int {
	i := t.checkInt(2) + 1
	value := Item(t.checkTable(1), i)
	if isNil(value) {
		return 0
	}
	return t.give(t.boxInt(i), value)
}
