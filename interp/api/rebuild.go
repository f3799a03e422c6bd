package api

import (
	lua "github.com/yuin/gopher-lua"
)

// Rebuild says how a script makes an object again, for the prompt's .dump. The recipe is a Lua expression
// with a %s for each of the values, such as "life.parse(%s)". It may use any module, by its name.
//
// A module that has state of its own can give a recipe for it too: its metatable's
// __rebuild returns statements and their values, or nothing. Its fields that begin with _ are then left out.
func (t Type[T]) Rebuild(describe func(c *Call, object T) (recipe string, values []lua.LValue, err error)) {
	f := t.class.registry.declare("__rebuild", "", nil)
	f.class, f.label = t.class, ""
	f.body = func(c *Call) error {
		recipe, values, err := describe(c, c.self.(T))
		if err != nil {
			return err
		}
		return c.Return(append([]lua.LValue{Str(recipe)}, values...)...)
	}
	t.class.metatable.RawSetString("__rebuild", f.Value)
}
