package api

import (
	"cmp"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51"
)

// Int makes a Lua number.
func Int[T ~int | ~int8 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint32 | ~uint64](n T) lua.LValue {
	return lua.LNumber(n)
}

// Str makes a Lua string.
func Str[T ~string](s T) lua.LValue { return lua.LString(s) }

// Field is a named field of a table.
type Field struct {
	Name  string
	Value lua.LValue
}

// F makes a Field.
func F(name string, value lua.LValue) Field { return Field{name, value} }

// Table makes a table, which pairs visits in the order given.
func Table(fields ...Field) *lua.LTable {
	table := lua51.NewTable(0, len(fields))
	for _, f := range fields {
		table.RawSetString(f.Name, f.Value)
	}
	return table
}

// List makes a Lua array.
func List[T any](items []T, convert func(T) lua.LValue) *lua.LTable {
	table := lua51.NewTable(len(items), 0)
	for i, item := range items {
		table.RawSetInt(i+1, convert(item))
	}
	return table
}

// Table makes {x = X, y = Y}.
func (p Point) Table() *lua.LTable { return Table(Field{"x", Int(p.X)}, Field{"y", Int(p.Y)}) }

// MaxCells is the longest list of cells that is handed to Lua.
const MaxCells = 1 << 24

// pointBytes is about what a point takes in a list.
const pointBytes = 768

// Points makes a list of n points, unless it is past the limit, it does not fit or the user interrupts.
func (c *Call) Points(n int, at func(i int) Point) (lua.LValue, error) {
	if n > MaxCells {
		return nil, fmt.Errorf("%d cells are too many for a list; the limit is %d (2^24)", n, MaxCells)
	}
	lua51.Claim(c.L, n*pointBytes)
	list := c.L.CreateTable(n, 0)
	for i := range n {
		if i%4096 == 4095 {
			if err := c.Poll(); err != nil {
				return nil, err
			}
		}
		list.RawSetInt(i+1, at(i).Table())
	}
	return list, nil
}

// IsList reports whether a table's keys are exactly 1 to n, for some n.
func IsList(table *lua.LTable) bool {
	seen := 0
	for key := range lua51.Pairs(table) {
		seen++
		if n, ok := key.(lua.LNumber); !ok || n != lua.LNumber(seen) {
			return false
		}
	}
	return true
}

// SortedKeys lists a table's keys in a stable order: numbers, then strings,
// then the rest as they were inserted.
func SortedKeys(table *lua.LTable) []lua.LValue {
	var keys []lua.LValue
	for key := range lua51.Pairs(table) {
		keys = append(keys, key)
	}
	SortKeys(keys)
	return keys
}

// SortKeys puts keys in the order of SortedKeys.
func SortKeys(keys []lua.LValue) {
	slices.SortStableFunc(keys, func(a, b lua.LValue) int {
		x, aNumber := a.(lua.LNumber)
		y, bNumber := b.(lua.LNumber)
		s, aString := a.(lua.LString)
		t, bString := b.(lua.LString)
		return cmp.Or(trueFirst(aNumber, bNumber), trueFirst(aString, bString), cmp.Compare(x, y), cmp.Compare(s, t))
	})
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
