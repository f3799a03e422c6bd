package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
	"github.com/gridsh/gridsh/interp/lua51/internal/tables"
)

func (t *thread) openTable() {
	table := t.open("table", library{
		{"concat", tableConcat}, {"insert", tableInsert}, {"remove", tableRemove}, {"sort", tableSort},
		{"maxn", tableMaxn}, {"foreach", tableForeach}, {"foreachi", tableForeachi},
		{"getn", func(t *thread) int { return t.give(t.boxInt(Length(t.checkTable(1)))) }},
	})
	quicken(table, "insert", quickPush)
	quicken(table, "remove", quickPop)
}

func tableConcat(t *thread) int {
	separator, table := t.optionalString(2, ""), t.checkTable(1)
	first, last := t.optionalInt(3, 1), t.optionalInt(4, Length(table))
	var result strings.Builder
	for i := first; i <= last; i++ {
		t.pollAt(i)
		text, ok := t.shared.asString(Item(table, i))
		if !ok {
			t.fail("invalid value (%s) at index %d in table for 'concat'", Item(table, i).Type(), i)
		}
		t.write(&result, text)
		if i < last {
			t.write(&result, separator)
		}
	}
	return t.giveString(result.String())
}

// shift copies the items from first to last one place up or down.
func (t *thread) shift(table *lua.LTable, first, last, by int) {
	if first > last {
		return
	}
	array := peek.Inside(table).Array
	if min(first, first+by) >= 1 && max(last, last+by) <= len(array) {
		copy(array[first-1+by:], array[first-1:last])
		return
	}
	if by > 0 {
		first, last = last, first
	}
	for i := first; i != last-by; i -= by {
		t.pollAt(i)
		tables.SetItem(table, i+by, Item(table, i))
	}
}

func tableInsert(t *thread) int {
	table := t.checkTable(1)
	end := Length(table) + 1
	switch t.GetTop() {
	case 2:
		tables.SetItem(table, end, t.Get(2))
	case 3:
		at := t.checkInt(2)
		if at < end {
			tables.SetItem(table, end, Item(table, end-1))
			t.shift(table, at, end-2, 1)
		}
		tables.SetItem(table, at, t.Get(3))
	default:
		t.fail("wrong number of arguments to 'insert'")
	}
	return 0
}

func tableRemove(t *thread) int {
	table := t.checkTable(1)
	last := Length(table)
	at := t.optionalInt(2, last)
	if at < 1 || at > last {
		return 0
	}
	removed := Item(table, at)
	t.shift(table, at+1, last, -1)
	tables.SetItem(table, last, lua.LNil)
	return t.give(removed)
}

func tableMaxn(t *thread) int {
	greatest := 0.0
	for key := range Pairs(t.checkTable(1)) {
		if n, ok := key.(lua.LNumber); ok {
			greatest = max(greatest, float64(n))
		}
	}
	return t.giveNumber(greatest)
}

func tableForeach(t *thread) int {
	table, visit := t.checkTable(1), t.checkFunction(2)
	Complete(t.LState, table)
	for key, value := range Pairs(table) {
		t.poll()
		if result := t.apply(visit, key, value); !isNil(result) {
			return t.give(result)
		}
	}
	return 0
}

func tableForeachi(t *thread) int {
	table, visit := t.checkTable(1), t.checkFunction(2)
	for i := range Length(table) {
		t.poll()
		if result := t.apply(visit, t.boxInt(i+1), Item(table, i+1)); !isNil(result) {
			return t.give(result)
		}
	}
	return 0
}
