package lua51

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// Get is table[key] without metamethods.
func Get(table *lua.LTable, key lua.LValue) lua.LValue { return table.RawGet(key) }

// Item is table[i] without metamethods.
func Item(table *lua.LTable, i int) lua.LValue { return item(table, i) }

// Set is table[key] = value without metamethods. The key must not be nil or NaN.
func Set(table *lua.LTable, key, value lua.LValue) { table.RawSet(key, value) }

// Pairs visits a table's keys and values in the order of Lua's pairs. It does not call Complete.
// The loop may change or remove the keys that the table has.
func Pairs(table *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for i, value := range *peek.Array(table) {
			if !isNil(value) && !yield(lua.LNumber(i+1), value) {
				return
			}
		}
		keys, _ := peek.Keys(table)
		for _, key := range keys {
			if value := table.RawGetH(key); !isNil(value) && !yield(key, value) {
				return
			}
		}
	}
}
