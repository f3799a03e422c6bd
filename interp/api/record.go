package api

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51"
)

// A record is a result that is an ordinary Lua table, so that it can be
// indexed, iterated and encoded as JSON, and an object too, so that it has
// methods, a text form and a picture. Its own metatable holds the object.
const recordKey = "__object"

type lazyField struct {
	name    string
	compute func(*Call, any) (lua.LValue, error)
}

// Record makes a table with the given fields into an object.
func (t Type[T]) Record(value T, fields *lua.LTable) *lua.LTable {
	return t.class.record(value, fields)
}

// Has documents a field of the type's records.
func (t Type[T]) Has(name, luaType string) {
	t.class.Fields = append(t.class.Fields, Result{luaType, name})
}

// Lazy declares a field of the type's records that is computed when it is
// first read, or when the table is iterated. Nil leaves it absent.
func (t Type[T]) Lazy(name, luaType string, compute func(*Call, T) (lua.LValue, error)) {
	t.Has(name, luaType)
	t.class.lazy = append(t.class.lazy, lazyField{name, func(c *Call, value any) (lua.LValue, error) { return compute(c, value.(T)) }})
}

func (class *Class) record(value any, fields *lua.LTable) *lua.LTable {
	L := class.registry.L
	var metatable *lua.LTable
	// force computes the lazy fields that are wanted, each once. The metatable's
	// array marks those that are done, so that the marks go back with a snapshot.
	force := func(L *lua.LState, wanted func(name string) bool) {
		for i, field := range class.lazy {
			if !wanted(field.name) || lua51.Item(metatable, i+1) == lua.LTrue {
				continue
			}
			if fields.RawGetString(field.name) == lua.LNil {
				v, err := field.compute(&Call{L: L, Registry: class.registry}, value)
				if err != nil {
					raise(L, field.name, err)
				}
				fields.RawSetString(field.name, v)
				if class.drawn != nil && class.drawn.name == field.name {
					metatable.RawSetString(computedKey, v)
				}
			}
			metatable.RawSetInt(i+1, lua.LTrue)
		}
	}
	index := func(L *lua.LState) int {
		key, _ := L.Get(2).(lua.LString)
		force(L, func(name string) bool { return name == string(key) })
		L.Push(class.member(L, fields, string(key)))
		return 1
	}
	complete := func(L *lua.LState) int {
		force(L, func(string) bool { return true })
		return 0
	}
	metatable = Table(
		Field{recordKey, class.wrap(value)},
		Field{"__index", L.NewFunction(index)},
		Field{"__complete", L.NewFunction(complete)},
		Field{"__tostring", class.metatable.RawGetString("__tostring")},
	)
	if class.drawn != nil {
		metatable.RawSetString("__newindex", class.drawn.assign)
	}
	fields.Metatable = metatable
	return fields
}

// member looks a name up among a record's fields, then its methods. An absent
// one is nil, as in any table, unless it looks like a misspelt method.
func (class *Class) member(L *lua.LState, fields *lua.LTable, name string) lua.LValue {
	v := fields.RawGetString(name)
	if v == lua.LNil {
		v = class.methods.RawGetString(name)
	}
	if v == lua.LNil && !slices.ContainsFunc(class.Fields, func(f Result) bool { return f.Name == name }) {
		if hint := class.hint(name); hint != "" {
			raisef(L, "%s has no method %s%s", class.Name, Quote(name), hint)
		}
	}
	return v
}
