package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/tables"
)

// openLua54 adds the parts of Lua 5.4's library whose use is an error in 5.1.
func (t *thread) openLua54() {
	globals := t.install(t.G.Global, library{{"rawlen", baseRawlen}})

	table := t.install(globals.RawGetString("table").(*lua.LTable), library{{"pack", tablePack}, {"move", tableMove}})
	table.RawSetString("unpack", globals.RawGetString("unpack"))

	math := t.install(globals.RawGetString("math").(*lua.LTable), library{{"type", mathType}, {"tointeger", mathTointeger}})
	math.RawSetString("maxinteger", lua.LNumber(maxInteger))
	math.RawSetString("mininteger", lua.LNumber(-maxInteger))

	t.openUTF8()
}

// checkInteger refuses a fraction, where checkInt drops it.
func (t *thread) checkInteger(n int) int {
	i, ok := asInteger(t.checkNumber(n))
	if !ok {
		t.failArgument(n, "number has no integer representation")
	}
	return int(i)
}

func (t *thread) optionalInteger(n, otherwise int) int {
	if t.absent(n) {
		return otherwise
	}
	return t.checkInteger(n)
}

func baseRawlen(t *thread) int {
	if s, ok := t.Get(1).(lua.LString); ok {
		return t.giveNumber(float64(len(s)))
	}
	table, ok := t.Get(1).(*lua.LTable)
	if !ok {
		t.failType(1, "table or string")
	}
	return t.giveNumber(float64(Length(table)))
}

func tablePack(t *thread) int {
	table := NewTable(0, 1)
	tables.Spread(table, 0, t.arguments())
	table.RawSetString("n", t.boxInt(t.GetTop()))
	return t.give(table)
}

func tableMove(t *thread) int {
	first, last, to := t.checkInteger(2), t.checkInteger(3), t.checkInteger(4)
	source := t.checkTable(1)
	destination := source
	if !t.absent(5) {
		destination = t.checkTable(5)
	}
	count := last - first + 1
	if count > 0 && to+count-1 > maxInteger {
		t.failArgument(4, "destination wrap around")
	}
	backwards := destination == source && first < to && to <= last
	for n := range count {
		t.pollAt(n)
		t.shared.claim(0)
		if backwards {
			n = count - 1 - n
		}
		t.assign(destination, t.boxInt(to+n), t.index(source, t.boxInt(first+n)))
	}
	return t.give(destination)
}

func mathType(t *thread) int {
	x, ok := t.checkAny(1).(lua.LNumber)
	if !ok {
		return t.give(lua.LNil)
	}
	if _, ok := asInteger(float64(x)); ok {
		return t.giveString("integer")
	}
	return t.giveString("float")
}

func mathTointeger(t *thread) int {
	x, isNumber := asNumber(t.checkAny(1))
	if _, ok := asInteger(x); !ok || !isNumber {
		return t.give(lua.LNil)
	}
	return t.giveNumber(x)
}

// loadText is load(text [, name [, mode [, environment]]]).
func loadText(t *thread) int {
	text := t.checkString(1)
	name, mode, environment := t.optionalString(2, text), t.optionalString(3, "t"), t.Env
	if !t.absent(4) {
		environment = t.checkTable(4)
	}
	if !strings.Contains(mode, "t") {
		return t.give(lua.LNil, lua.LString("attempt to load a text chunk (mode is '"+mode+"')"))
	}
	results := t.giveChunk(text, name)
	if fn, ok := t.Get(-1).(*lua.LFunction); ok {
		fn.Env = environment
	}
	return results
}
