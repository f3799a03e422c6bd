package lua51

import (
	"context"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/number"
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
	switch v.(type) {
	case lua.LString:
		return v
	case lua.LNumber:
		text, _ := t.shared.asString(v)
		return lua.LString(text)
	}
	return lua.LString(v.String())
}
