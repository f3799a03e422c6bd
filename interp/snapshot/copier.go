package snapshot

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// copier copies values from another state into that of its call. What is shared
// or cyclic among the originals is so among the copies. A copy is returned empty
// and filled later, so depth costs no stack.
type copier struct {
	call     *api.Call
	from     *api.Registry
	builtins map[lua.LValue]lua.LValue
	copies   map[lua.LValue]lua.LValue
	upvalues map[*lua.Upvalue]*lua.Upvalue
	unfilled []func()
	via      string // the variable through which the value in hand was reached
	guessing bool   // the function may never use that value
	err      error

	used    map[lua.LValue]bool // the built-ins among the values
	globals []string            // those that the functions name, in the order met
	named   map[string]bool
	scanned map[*lua.FunctionProto]bool
}

func newCopier(c *api.Call, from *api.Registry) *copier {
	return &copier{
		call: c, from: from, builtins: counterparts(from, c.Registry),
		copies: map[lua.LValue]lua.LValue{}, upvalues: map[*lua.Upvalue]*lua.Upvalue{},
		used: map[lua.LValue]bool{}, named: map[string]bool{}, scanned: map[*lua.FunctionProto]bool{},
	}
}

func isReference(v lua.LValue) bool {
	return v.Type() != lua.LTNil && v.Type() != lua.LTBool && v.Type() != lua.LTNumber && v.Type() != lua.LTString
}

func (c *copier) copy(v lua.LValue) lua.LValue {
	if !isReference(v) {
		return v
	}
	if builtin := c.builtins[v]; builtin != nil {
		c.used[v] = true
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
		} else if held := v.(*lua.LUserData).Env; held != c.from.L.Env { // the Lua values that it holds
			object.(*lua.LUserData).Env = c.copy(held).(*lua.LTable)
		}
		return object
	case isTable:
		duplicate := lua51.NewTable(lua51.Length(table), 1)
		c.later(func() {
			c.fill(duplicate, table)
			duplicate.Metatable = c.copy(table.Metatable)
		})
		return duplicate
	case isFunction && !function.IsG:
		return c.closure(function)
	case isFunction && isPortable(function):
		return c.call.L.NewClosure(function.GFunction, function.Upvalues[0].Value())
	}
	return c.refuse(v)
}

// isPortable reports whether a Go function says that it holds nothing of any state, which it
// does by having the one upvalue "portable".
func isPortable(f *lua.LFunction) bool {
	return len(f.Upvalues) == 1 && f.Upvalues[0].Value() == lua.LString("portable")
}

// refuse fails for a value that belongs to its state. One that may never be used gets a stand-in, which fails if it is.
func (c *copier) refuse(v lua.LValue) lua.LValue {
	what := map[lua.LValueType]string{
		lua.LTThread: "a coroutine", lua.LTFunction: "an iterator, a wrapped coroutine or a function made by sandbox", lua.LTUserData: "a file",
	}[v.Type()]
	err := fmt.Errorf("the function uses %s, which holds %s, and that cannot be copied to a worker", api.Quote(c.via), what)
	if !c.guessing && c.err == nil {
		c.err = err
	}
	fail := c.call.L.NewFunction(func(L *lua.LState) int {
		lua51.Raise(L, err)
		return 0
	})
	standIn := c.call.L.NewUserData()
	standIn.Metatable = api.Table(api.F("__index", fail), api.F("__call", fail))
	return standIn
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
			c.err = c.call.Poll()
		}
	}
	return c.err
}

func (c *copier) fill(to, from *lua.LTable) {
	for key, value := range lua51.Pairs(from) {
		lua51.Set(to, c.copy(key), c.copy(value))
	}
}

func (c *copier) closure(f *lua.LFunction) *lua.LFunction {
	duplicate := &lua.LFunction{Proto: f.Proto, Upvalues: make([]*lua.Upvalue, len(f.Upvalues))}
	c.scan(f.Proto)
	c.later(func() {
		if duplicate.Env = c.call.L.G.Global; f.Env != c.from.L.G.Global {
			duplicate.Env = c.copy(f.Env).(*lua.LTable)
		}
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
			if name := lua.LVAsString(proto.Constants[k]); !c.named[name] {
				c.named[name], c.globals = true, append(c.globals, name)
			}
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		c.scan(inner)
	}
}
