package lua51

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/tables"
)

// Get is table[key] without metamethods.
func Get(table *lua.LTable, key lua.LValue) lua.LValue { return tables.Get(table, key) }

// Item is table[i] without metamethods.
func Item(table *lua.LTable, i int) lua.LValue { return tables.Item(table, i) }

// Set is table[key] = value without metamethods. The key must not be nil or NaN.
func Set(table *lua.LTable, key, value lua.LValue) { tables.Set(table, key, value) }

// Length is Lua's # for a table: an n at which t[n] is not nil, or n is 0, and t[n+1] is nil.
// It takes at most logarithmic time, and only reads the table.
func Length(t *lua.LTable) int { return tables.Length(t) }

// Pairs visits a table's keys and values in the order of Lua's pairs. It does not call Complete.
// The loop may change or remove the keys that the table has.
func Pairs(table *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] { return tables.Pairs(table) }

func isNil(v lua.LValue) bool { return tables.IsNil(v) }
