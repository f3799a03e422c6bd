package lua51

import (
	"context"
	"sort"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/number"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// FormatNumber writes x as Lua 5.1 does, which is C's "%.14g".
func FormatNumber(x float64) string {
	var room [24]byte
	return string(number.Append(room[:0], x))
}

// ToString is Lua's tostring. An error in a __tostring is raised if Lua is running;
// outside any Call it is dropped, and the value is shown as if it had no metatable.
func ToString(L *lua.LState, v lua.LValue) string {
	shown := v
	if L.GetMetaField(v, "__tostring") != lua.LNil {
		threadOf(L).guard(func(t *thread) { shown = t.tostring(v) })
	}
	if text, ok := asString(shown); ok {
		return text
	}
	return shown.String()
}

// Complete has a table compute its lazy fields, by calling the function __complete of its metatable
// if there is one. An error in that is raised if Lua is running, and dropped outside any Call.
func Complete(L *lua.LState, table *lua.LTable) {
	if metatable, ok := table.Metatable.(*lua.LTable); ok {
		if complete, ok := metatable.RawGetString("__complete").(*lua.LFunction); ok {
			threadOf(L).guard(func(t *thread) { t.apply(complete, table) })
		}
	}
}

// guard lets work raise errors even when there is no Call below to catch them.
func (t *thread) guard(work func(*thread)) {
	if t.Frame() != nil {
		work(t)
		return
	}
	_, _ = Call(context.Background(), t.LState, t.function(func(t *thread) int {
		work(t)
		return 0
	}))
}

// Length is Lua's # for a table: an n at which t[n] is not nil, or n is 0, and t[n+1] is nil.
// It takes at most logarithmic time, and only reads the table.
//
// With holes there are several such borders, and this tries for the one that Lua 5.1 picks.
// There, {1, nil, 3} lies wholly in a table's array, but the key of a lone t[100] = 1 does not.
// gopher-lua pads its array as far as any key, so a lone key at the end is passed over,
// unless the array is exactly full, as a constructor leaves it.
func Length(t *lua.LTable) int {
	array := *peek.Array(t)
	n := len(array)
	switch {
	case n == 0:
		return 0
	case isNil(array[n-1]):
		return borderBetween(array, 0, n)
	case n == lua.MaxArrayIndex-1: // later keys are hashed
		for t.RawGet(lua.LNumber(n+1)) != lua.LNil {
			n++
		}
	case n > 1 && n < cap(array) && isNil(array[n-2]):
		present, absent := 0, 1
		for absent < n-1 && !isNil(array[absent-1]) {
			present, absent = absent, min(2*absent, n-1)
		}
		return borderBetween(array, present, absent)
	}
	return n
}

// borderBetween finds a border from a key that is present, or 0, and a greater one that is absent.
func borderBetween(array []lua.LValue, present, absent int) int {
	return present + sort.Search(absent-present-1, func(i int) bool { return isNil(array[present+i]) })
}

// isNil is v == lua.LNil, without the call that comparing two interfaces takes.
func isNil(v lua.LValue) bool {
	_, ok := v.(*lua.LNilType)
	return ok
}

// item is t[i] without metamethods, for any i.
func item(t *lua.LTable, i int) lua.LValue {
	if i >= 1 && i < lua.MaxArrayIndex {
		return t.RawGetInt(i)
	}
	return t.RawGet(lua.LNumber(i))
}

// asString converts as Lua does where it needs a string.
func asString(v lua.LValue) (string, bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return FormatNumber(float64(v)), true
	}
	return "", false
}

// asNumber converts as Lua does where it needs a number.
func asNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return number.Parse(string(v))
	}
	return 0, false
}

// tostring gives whatever __tostring does, which need not be a string.
func (t *thread) tostring(v lua.LValue) lua.LValue {
	if method := t.GetMetaField(v, "__tostring"); method != lua.LNil {
		return t.apply(method, v)
	}
	switch x := v.(type) {
	case lua.LString:
		return v
	case lua.LNumber:
		return lua.LString(FormatNumber(float64(x)))
	}
	return lua.LString(v.String())
}
