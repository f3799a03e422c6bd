package snapshot

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
)

// copier copies values from one state into that of its call, which may be the
// same. What is shared or cyclic among the originals is so among the copies.
// A copy is returned empty and filled later, so depth costs no stack.
type copier struct {
	call     *api.Call
	from     *api.Registry
	builtins map[lua.LValue]lua.LValue
	copies   map[lua.LValue]lua.LValue
	upvalues map[*lua.Upvalue]*lua.Upvalue
	unfilled []func()
	via      string // the variable through which the value in hand was reached
	err      error

	// The globals that the copied functions name, or everything if they reach the table itself.
	globals    map[string]bool
	everything bool
	scanned    map[*lua.FunctionProto]bool
}

func newCopier(c *api.Call, from *api.Registry, builtins map[lua.LValue]lua.LValue) *copier {
	return &copier{call: c, from: from, builtins: builtins, copies: map[lua.LValue]lua.LValue{},
		upvalues: map[*lua.Upvalue]*lua.Upvalue{}, globals: map[string]bool{}, scanned: map[*lua.FunctionProto]bool{}}
}

func (c *copier) crossesStates() bool { return c.from != c.call.Registry }

func isReference(v lua.LValue) bool {
	return v.Type() != lua.LTNil && v.Type() != lua.LTBool && v.Type() != lua.LTNumber && v.Type() != lua.LTString
}

func (c *copier) copy(v lua.LValue) lua.LValue {
	if !isReference(v) {
		return v
	}
	if builtin := c.builtins[v]; builtin != nil {
		return builtin
	}
	if c.copies[v] == nil {
		c.copies[v] = c.duplicate(v)
	}
	return c.copies[v]
}

func (c *copier) duplicate(v lua.LValue) lua.LValue {
	table, isTable := v.(*lua.LTable)
	function, isFunction := v.(*lua.LFunction)
	switch {
	case api.ClassOf(v) != nil:
		object, err := c.call.Adopt(v)
		if err != nil {
			c.err = err
			return v
		}
		if isTable {
			c.later(func() { c.fill(object.(*lua.LTable), table) })
		}
		return object
	case isTable:
		duplicate := api.Table()
		c.later(func() {
			c.fill(duplicate, table)
			duplicate.Metatable = c.copy(table.Metatable)
		})
		return duplicate
	case isFunction && !function.IsG:
		return c.closure(function)
	case c.crossesStates() && c.err == nil:
		what := map[lua.LValueType]string{lua.LTThread: "a coroutine", lua.LTFunction: "an iterator or a wrapped coroutine"}[v.Type()]
		if what == "" {
			what = "an open file"
		}
		c.err = fmt.Errorf("the function uses %s, which holds %s, and that cannot be copied to a worker", api.Quote(c.via), what)
	}
	return v
}

func (c *copier) later(fill func()) {
	via := c.via
	c.unfilled = append(c.unfilled, func() {
		c.via = via
		fill()
	})
}

// finish fills every copy handed out so far.
func (c *copier) finish() error {
	for n := 1; len(c.unfilled) > 0 && c.err == nil; n++ {
		last := len(c.unfilled) - 1
		fill := c.unfilled[last]
		c.unfilled = c.unfilled[:last]
		if fill(); n%1024 == 0 && c.err == nil {
			c.err = c.call.Context().Err()
		}
	}
	return c.err
}

func (c *copier) fill(to, from *lua.LTable) {
	for key, value := from.Next(lua.LNil); key != lua.LNil; key, value = from.Next(key) {
		to.RawSet(c.copy(key), c.copy(value))
	}
}

func (c *copier) closure(f *lua.LFunction) *lua.LFunction {
	duplicate := &lua.LFunction{Proto: f.Proto, Upvalues: make([]*lua.Upvalue, len(f.Upvalues))}
	if c.crossesStates() {
		c.scan(f.Proto)
	}
	c.later(func() {
		duplicate.Env = c.copy(f.Env).(*lua.LTable)
		for i, upvalue := range f.Upvalues {
			if c.upvalues[upvalue] == nil {
				if i < len(f.Proto.DbgUpvalues) {
					c.via = f.Proto.DbgUpvalues[i]
				}
				c.upvalues[upvalue] = new(lua.Upvalue)
				c.upvalues[upvalue].SetValue(c.copy(upvalue.Value()))
			}
			duplicate.Upvalues[i] = c.upvalues[upvalue]
		}
	})
	return duplicate
}

// scan notes the globals that a function and those inside it read.
func (c *copier) scan(proto *lua.FunctionProto) {
	const opcodeShift, constantMask = 26, 1<<18 - 1 // gopher-lua's instruction format
	if c.scanned[proto] {
		return
	}
	c.scanned[proto] = true
	for _, instruction := range proto.Code {
		if k := int(instruction & constantMask); int(instruction>>opcodeShift) == lua.OP_GETGLOBAL && k < len(proto.Constants) {
			name := lua.LVAsString(proto.Constants[k])
			c.globals[name] = true
			c.everything = c.everything || name == "_G" || name == "getfenv" || name == "loadstring" || name == "load"
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		c.scan(inner)
	}
}

// changes copies what scripts have put in the built-in tables, and in the
// wanted globals. Copying a function may make more of those wanted.
func (c *copier) changes(wanted func(global string) bool) (changes []change) {
	original, tables := map[api.Place]lua.LValue{}, []string{""}
	for _, b := range c.from.Builtins() {
		if original[b.Place] = b.Value; b.Table != tables[len(tables)-1] {
			tables = append(tables, b.Table)
		}
	}
	taken := map[api.Place]bool{}
	for before := -1; len(changes) > before && c.finish() == nil; {
		before = len(changes)
		for _, name := range tables {
			table := tableOf(c.from, name)
			for key, value := table.Next(lua.LNil); key != lua.LNil; key, value = table.Next(key) {
				place := api.Place{Table: name, Key: key.String()}
				if value != original[place] && !taken[place] && (name != "" || wanted(place.Key)) {
					taken[place], c.via = true, place.Key
					changes = append(changes, change{tableOf(c.call.Registry, name), c.copy(key), c.copy(value)})
				}
			}
		}
	}
	return changes
}
