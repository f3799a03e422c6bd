package lua51

import lua "github.com/yuin/gopher-lua"

// A methodCache remembers the __index of the latest userdata's metatable, which saves one of the two look-ups in a
// method call. That is sound only while Lua cannot change the metatable: the userdata's value must say that it is
// protected, by having the method ProtectsMetatable, and the debug library must not have got round the protection.
type methodCache struct {
	metatable, methods *lua.LTable
	disabled           bool
}

// methodsOf returns the table that is a userdata's __index, or nil.
func (c *methodCache) methodsOf(object *lua.LUserData) *lua.LTable {
	metatable, _ := object.Metatable.(*lua.LTable)
	if metatable == c.metatable {
		return c.methods
	}
	return c.lookUp(object, metatable)
}

func (c *methodCache) lookUp(object *lua.LUserData, metatable *lua.LTable) *lua.LTable {
	if metatable == nil {
		return nil
	}
	methods, _ := metatable.RawGetString("__index").(*lua.LTable)
	_, protected := object.Value.(interface{ ProtectsMetatable() })
	if protected && !c.disabled {
		c.metatable, c.methods = metatable, methods
	}
	return methods
}

// disableFor is called before the debug library reads or sets a value's metatable.
func (c *methodCache) disableFor(v lua.LValue) {
	if v.Type() == lua.LTUserData {
		*c = methodCache{disabled: true}
	}
}
