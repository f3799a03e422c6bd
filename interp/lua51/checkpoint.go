package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/tables"
)

// Checkpoint is what a state's tables, upvalues, environments and default files
// held at one time. It leaves out coroutines and the insides of userdata.
type Checkpoint struct {
	thread        *thread
	environment   *lua.LTable
	input, output *lua.LUserData
	tables        []tables.Saved
	functions     []savedFunction
}

type savedFunction struct {
	*lua.LFunction
	environment *lua.LTable
	upvalues    []lua.LValue
}

// NewCheckpoint records all that can be reached from the globals or the roots,
// and lists the userdata that it met. Lua must be running, for it may raise.
func NewCheckpoint(L *lua.LState, roots ...lua.LValue) (*Checkpoint, []*lua.LUserData) {
	t := threadOf(L).shared.main
	c := &Checkpoint{thread: t, environment: t.Env, input: t.shared.streams.input, output: t.shared.streams.output}
	var userdata []*lua.LUserData
	var unvisited []lua.LValue
	seen := map[lua.LValue]bool{}
	reach := func(values ...lua.LValue) {
		for _, v := range values {
			if kind := v.Type(); (kind == lua.LTTable || kind == lua.LTFunction || kind == lua.LTUserData) && !seen[v] {
				seen[v], unvisited = true, append(unvisited, v)
			}
		}
	}
	reach(roots...)
	reach(t.Env, t.G.Global, t.G.Registry, t.GetMetatable(lua.LString("")))
	if c.output != nil {
		reach(c.output.Metatable)
	}
	for i := 0; i < len(unvisited); i++ { //nolint:intrange // the list grows as it is walked
		if i%256 == 0 {
			threadOf(L).poll()
			Claim(L, 0)
		}
		switch v := unvisited[i].(type) {
		case *lua.LTable:
			saved := tables.Save(v)
			c.tables = append(c.tables, saved)
			saved.Reach(reach)
		case *lua.LFunction:
			if !v.IsG {
				saved := saveFunction(v)
				c.functions = append(c.functions, saved)
				reach(saved.environment)
				reach(saved.upvalues...)
			}
		case *lua.LUserData:
			userdata = append(userdata, v)
			if v.Env != nil { // where an object keeps the Lua values that it holds
				reach(v.Env)
			}
		}
	}
	return c, userdata
}

func saveFunction(f *lua.LFunction) savedFunction {
	saved := savedFunction{f, f.Env, make([]lua.LValue, len(f.Upvalues))}
	for i, upvalue := range f.Upvalues {
		saved.upvalues[i] = upvalue.Value()
	}
	return saved
}

// Restore undoes every change since the checkpoint, in place. It may be called
// again and again, and only reads a table that has not changed.
func (c *Checkpoint) Restore() {
	streams := &c.thread.shared.streams
	c.thread.Env, streams.input, streams.output = c.environment, c.input, c.output
	for i := range c.tables {
		c.tables[i].Restore()
	}
	for _, f := range c.functions {
		f.Env = f.environment
		for i, value := range f.upvalues {
			f.Upvalues[i].SetValue(value)
		}
	}
}
