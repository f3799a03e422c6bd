package lua51

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/tables"
)

// longestChain is how many tables a chain of __index or __newindex may lead through.
const longestChain = 100

// metamethod is GetMetaField, made quicker for tables and userdata.
func (t *thread) metamethod(v lua.LValue, event string) lua.LValue {
	var metatable lua.LValue
	switch v := v.(type) {
	case *lua.LTable:
		metatable = v.Metatable
	case *lua.LUserData:
		metatable = v.Metatable
	default:
		return t.GetMetaField(v, event)
	}
	if table, ok := metatable.(*lua.LTable); ok {
		return table.RawGetString(event)
	}
	return lua.LNil
}

// find follows a chain of __index tables. It gives the value of object[key]. Failing that it gives
// Go's nil and the object at which it stopped, whose __index is a function or which cannot be indexed.
// If the chain is too long, both are Go's nil.
func (t *thread) find(object, key lua.LValue) (value, stop lua.LValue) {
	for range longestChain {
		table, isTable := object.(*lua.LTable)
		if isTable {
			if value := tables.Get(table, key); !isNil(value) {
				return value, nil
			}
		}
		next := t.metamethod(object, "__index")
		if isTable && isNil(next) {
			return lua.LNil, nil
		}
		if _, isFunction := next.(*lua.LFunction); isFunction || isNil(next) {
			return nil, object
		}
		object = next
	}
	return nil, nil
}

// index is object[key].
func (t *thread) index(object, key lua.LValue) lua.LValue {
	value, stop := t.find(object, key)
	if value != nil {
		return value
	}
	if stop == nil {
		t.RaiseError("too many recursions in gettable")
	}
	method := t.metamethod(stop, "__index")
	if isNil(method) {
		t.failIndex(stop)
	}
	return t.apply(method, stop, key)
}

// failIndex raises gopher-lua's error for a value that cannot be indexed, which explain rewords.
func (t *thread) failIndex(object lua.LValue) {
	t.RaiseError("attempt to index a non-table object(%v)", object.Type())
}

func isValidKey(key lua.LValue) bool {
	if n, ok := key.(lua.LNumber); ok {
		return !math.IsNaN(float64(n))
	}
	return !isNil(key)
}

// store is object[key] = value if that can neither fail nor use __newindex, and reports whether it was.
func (t *thread) store(object, key, value lua.LValue) bool {
	table, ok := object.(*lua.LTable)
	if !ok || !isValidKey(key) {
		return false
	}
	if !isNil(table.Metatable) && !isNil(t.metamethod(table, "__newindex")) && isNil(tables.Get(table, key)) {
		return false
	}
	tables.Set(table, key, value)
	return true
}

// assign is object[key] = value.
func (t *thread) assign(object, key, value lua.LValue) {
	for range longestChain {
		if t.store(object, key, value) {
			return
		}
		next := t.metamethod(object, "__newindex")
		switch {
		case next.Type() == lua.LTFunction:
			t.give(next, object, key, value)
			t.call(3, 0)
			return
		case !isNil(next):
			object = next
		case object.Type() != lua.LTTable:
			t.failIndex(object)
		case isNil(key):
			t.RaiseError("table index is nil")
		default:
			t.RaiseError("table index is NaN")
		}
	}
	t.RaiseError("too many recursions in settable")
}
