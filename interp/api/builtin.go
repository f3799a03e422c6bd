package api

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51"
)

// Place is where a built-in value lives: a global, or a field of a global table.
type Place struct{ Table, Key string }

// Builtin is a value that a state had before any script ran.
type Builtin struct {
	Place
	Value lua.LValue
}

// recordBuiltins notes the globals and their tables' fields as they are now.
func (r *Registry) recordBuiltins() {
	globals := r.L.G.Global
	r.builtins = make([]Builtin, 0, 256)
	record := func(name string, table *lua.LTable) {
		for key, value := range lua51.Pairs(table) {
			r.builtins = append(r.builtins, Builtin{Place{name, lua.LVAsString(key)}, value})
		}
	}
	record("", globals)
	for _, global := range r.builtins {
		if table, ok := global.Value.(*lua.LTable); ok && table != globals {
			record(global.Key, table)
		}
	}
}

// Builtins lists what the state had before any script ran, the globals first.
func (r *Registry) Builtins() []Builtin { return r.builtins }

// Builtin returns the value that a place had before any script ran, or Lua's nil.
func (r *Registry) Builtin(place Place) lua.LValue {
	for _, b := range r.builtins {
		if b.Place == place {
			return b.Value
		}
	}
	return lua.LNil
}
