package prompt

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/stack"
	"github.com/gridsh/gridsh/interp/lua51"
)

// scope is the call in which the debugger evaluates entries.
type scope struct {
	frames   []stack.Frame // innermost first
	current  int
	readOnly bool // the calls have ended
}

func (sc *scope) frame() *stack.Frame { return &sc.frames[sc.current] }

// file finds the running call of the chunk in which the current function is written. It may be that function's own.
func (sc *scope) file() *stack.Frame {
	inner := sc.frame().Function
	for i := sc.current; i < len(sc.frames); i++ {
		outer := sc.frames[i].Function
		if outer.Proto.LineDefined == 0 && outer.Proto.SourceName == inner.Proto.SourceName &&
			strings.Contains(lua51.Source(outer), lua51.Source(inner)) {
			return &sc.frames[i]
		}
	}
	return nil
}

// variables lists those in sight, innermost first. Lua keeps for a function only the outer locals
// that it uses, so those of its file that come before it are added.
func (sc *scope) variables() (visible []*stack.Variable) {
	add := func(frame *stack.Frame, lastLine int) {
		for i, v := range slices.Backward(frame.Variables) {
			hidden := slices.ContainsFunc(visible, func(inner *stack.Variable) bool { return inner.Name == v.Name })
			if !hidden && (frame == sc.frame() || v.Line <= lastLine) {
				visible = append(visible, &frame.Variables[i])
			}
		}
	}
	add(sc.frame(), 0)
	if file := sc.file(); file != nil {
		add(file, sc.frame().Function.Proto.LineDefined)
	}
	return visible
}

// environment makes the table in which an entry's free names are looked up: the variables in sight,
// and then the function's globals.
func (sc *scope) environment(L *lua.LState) *lua.LTable {
	variables, globals := map[lua.LValue]*stack.Variable{}, sc.frame().Function.Env
	for _, v := range sc.variables() {
		variables[lua.LString(v.Name)] = v
	}
	get := func(L *lua.LState) int {
		name := L.Get(2)
		switch v := variables[name]; {
		case v != nil:
			L.Push(v.Get())
		case name == lua.LString("_"):
			L.Push(L.G.Global.RawGetString("_"))
		default:
			L.Push(L.GetField(globals, name.String()))
		}
		return 1
	}
	set := func(L *lua.LState) int {
		name := L.Get(2)
		switch v := variables[name]; {
		case v == nil:
			L.SetField(globals, name.String(), L.Get(3))
		case sc.readOnly:
			lua51.Raise(L, fmt.Errorf("%s is read-only, since its function has ended", api.Quote(v.Name)))
		default:
			v.Set(L.Get(3))
		}
		return 0
	}
	environment := api.Table()
	environment.Metatable = api.Table(api.F("__index", L.NewFunction(get)), api.F("__newindex", L.NewFunction(set)))
	return environment
}

// names is a table in which completion and help can look up what an entry would see, without running code.
// A variable that is nil is false there.
func (s *session) names() *lua.LTable {
	if s.scope == nil {
		return s.shell.L.G.Global
	}
	names := api.Table()
	for _, v := range s.scope.variables() {
		value := v.Get()
		if value == lua.LNil {
			value = lua.LFalse
		}
		names.RawSetString(v.Name, value)
	}
	names.Metatable = api.Table(api.F("__index", s.scope.frame().Function.Env))
	return names
}

// lookUp gives the value of a name in names.
func (s *session) lookUp(name string) lua.LValue {
	value := s.names().RawGetString(name)
	if value == lua.LNil && s.scope != nil {
		return s.scope.frame().Function.Env.RawGetString(name)
	}
	return value
}
