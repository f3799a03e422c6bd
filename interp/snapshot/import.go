package snapshot

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// Import copies a function from another state into c's, with the upvalues and
// globals that it uses and what scripts have changed in the libraries. No other
// goroutine may be using either state.
func Import(c *api.Call, from *api.Registry, f *lua.LFunction) (lua.LValue, error) {
	copier := newCopier(c, from)
	duplicate := copier.copy(f)
	copier.libraries()
	copier.namedGlobals()
	if copier.usesAny(unforeseeable...) {
		copier.guessing = true
		copier.modules()
		copier.merge(c.L.G.Global, from.L.G.Global, "")
	}
	return duplicate, copier.finish()
}

// unforeseeable are the built-ins through which a function can reach globals
// that its own code does not name.
var unforeseeable = []string{"_G", "getfenv", "load", "loadstring", "loadfile", "dofile", "require", "module", "package", "debug"}

func (c *copier) usesAny(builtins ...string) bool {
	return slices.ContainsFunc(builtins, func(name string) bool { return c.used[c.from.Builtin(api.Place{Key: name})] })
}

// counterparts maps each built-in function, table and file of one state to the same in another.
func counterparts(from, to *api.Registry) map[lua.LValue]lua.LValue {
	theirs := map[api.Place]lua.LValue{}
	for _, b := range to.Builtins() {
		theirs[b.Place] = b.Value
	}
	pairs := map[lua.LValue]lua.LValue{from.Results: to.Results}
	for _, b := range from.Builtins() {
		if isReference(b.Value) {
			pairs[b.Value] = theirs[b.Place]
		}
	}
	funcs := to.Funcs()
	for i, f := range from.Funcs() {
		pairs[f.Value] = funcs[i].Value
	}
	return pairs
}

// libraries repeats what scripts have done to the built-in tables, apart from setting globals.
func (c *copier) libraries() {
	tables := map[string]*lua.LTable{"": c.from.L.G.Global}
	for _, b := range c.from.Builtins() { // the globals come first
		if table, ok := b.Value.(*lua.LTable); ok && b.Table == "" {
			tables[b.Key] = table
			own := c.builtins[table].(*lua.LTable)
			if table != c.from.L.G.Global {
				c.merge(own, table, b.Key+".")
			}
			if own.Metatable == lua.LNil { // else it is the one that suggests names
				own.Metatable = c.copy(table.Metatable)
			}
		}
		if table := tables[b.Table]; table.RawGetString(b.Key) == lua.LNil {
			c.builtins[table].(*lua.LTable).RawSetString(b.Key, lua.LNil)
		}
	}
	if theirs, ok := c.from.L.GetMetatable(lua.LString("")).(*lua.LTable); ok {
		c.merge(c.call.L.GetMetatable(lua.LString("")).(*lua.LTable), theirs, "")
	}
}

// namedGlobals copies the globals that the copied functions name. Each may bring more functions.
func (c *copier) namedGlobals() {
	for i := 0; c.finish() == nil && i < len(c.globals); i++ {
		c.via = c.globals[i]
		c.call.L.G.Global.RawSetString(c.via, c.copy(c.from.L.G.Global.RawGetString(c.via)))
	}
}

// modules lets require give what it gives in the other state.
func (c *copier) modules() {
	for _, name := range [...]string{"loaded", "preload"} {
		theirs := c.from.Builtin(api.Place{Table: "package", Key: name}).(*lua.LTable)
		c.merge(c.builtins[theirs].(*lua.LTable), theirs, "")
	}
}

// merge copies the entries of a built-in table that its counterpart does not have already.
func (c *copier) merge(own, theirs *lua.LTable, prefix string) {
	for key, value := range lua51.Pairs(theirs) {
		mine := lua51.Get(own, key)
		isOperator := c.builtins[value] == nil && isGo(value) && isGo(mine) // of strings, whose metatable is in no library
		if mine != c.builtins[value] && !isOperator {
			c.via = prefix + key.String()
			lua51.Set(own, c.copy(key), c.copy(value))
		}
	}
}

func isGo(v lua.LValue) bool {
	f, ok := v.(*lua.LFunction)
	return ok && f.IsG
}
