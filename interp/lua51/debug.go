package lua51

import (
	"cmp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

func (t *thread) openDebug() {
	t.open("debug", library{
		{"traceback", debugTraceback}, {"getinfo", debugGetinfo},
		{"getlocal", debugGetlocal}, {"setlocal", debugSetlocal},
		{"getupvalue", debugGetupvalue}, {"setupvalue", debugSetupvalue}, {"upvaluejoin", debugUpvaluejoin},
		{"getmetatable", debugGetmetatable}, {"setmetatable", debugSetmetatable},
		{"getfenv", debugGetfenv}, {"setfenv", debugSetfenv},
		{"getregistry", func(t *thread) int { return t.give(t.G.Registry) }},
		{"gethook", func(t *thread) int { return t.give(lua.LNil, lua.LString(""), t.boxInt(0)) }},
		{"sethook", debugSethook},
	})
}

// subject gives the thread that an optional first argument names, and the number of the argument after it.
func (t *thread) subject() (*thread, int) {
	if L, ok := t.Get(1).(*lua.LState); ok {
		return threadOf(L), 2
	}
	return t, 1
}

// frameOf is frameAt for any thread. A suspended one has no frame for its yield, which is its level 0.
func frameOf(t *thread, level int) (frame *peek.Frame, exists bool) {
	if t.status != suspended || !t.started {
		return t.frameAt(level)
	}
	if level == 0 {
		return nil, true
	}
	return t.frameAt(level - 1)
}

func debugTraceback(t *thread) int {
	subject, n := t.subject()
	message, isText := asString(t.Get(n))
	switch {
	case isText:
		t.checkSize(len(message))
		message += "\n"
	case t.GetTop() >= n && (!t.shared.prefers54 || !t.absent(n)):
		return t.give(t.Get(n))
	}
	level, _ := asNumber(t.Get(n + 1))
	if subject.status == suspended {
		level--
	}
	return t.giveString(message + cmp.Or(traceback(truncate(level), subject), tracebackHeading))
}

func debugGetinfo(t *thread) int {
	subject, n := t.subject()
	fn, isFunction := t.Get(n).(*lua.LFunction)
	var frame *peek.Frame
	if !isFunction {
		level, ok := asNumber(t.Get(n))
		if !ok {
			t.failArgument(n, "function or level expected")
		}
		if frame, ok = frameOf(subject, truncate(level)); !ok {
			return t.give(lua.LNil)
		}
		if frame != nil {
			fn = frame.Fn
		}
	}
	info := t.CreateTable(0, 12)
	for _, letter := range t.optionalString(n+1, "flnSu") {
		if !describeCall(info, letter, fn, frame) {
			t.failArgument(n+1, "invalid option")
		}
	}
	return t.give(info)
}

// describeCall fills in the fields that one letter asks of debug.getinfo, and reports whether it is known.
// There is no fn for a level that a tail call has replaced, and no frame for a function that is not running.
func describeCall(info *lua.LTable, letter rune, fn *lua.LFunction, frame *peek.Frame) bool {
	switch letter {
	case 'S':
		describeSource(info, fn)
	case 'l':
		line := -1
		if frame != nil && !fn.IsG {
			line = currentLine(frame)
		}
		info.RawSetString("currentline", lua.LNumber(line))
	case 'n':
		var kind, name string
		if frame != nil {
			kind, name = calledAs(frame)
		}
		if info.RawSetString("namewhat", lua.LString(kind)); kind != "" {
			info.RawSetString("name", lua.LString(name))
		}
	case 'u':
		count := 0
		if fn != nil && !fn.IsG {
			count = len(fn.Upvalues)
		}
		info.RawSetString("nups", lua.LNumber(count))
	case 'f':
		if fn != nil {
			info.RawSetString("func", fn)
		}
	case 'L':
		if fn != nil && !fn.IsG {
			lines := &lua.LTable{Metatable: lua.LNil}
			for _, line := range fn.Proto.DbgSourcePositions {
				lines.RawSetInt(line, lua.LTrue)
			}
			info.RawSetString("activelines", lines)
		}
	default:
		return false
	}
	return true
}

func describeSource(info *lua.LTable, fn *lua.LFunction) {
	what, mark, name, first, last := "C", "=", "[C]", -1, -1
	if fn == nil {
		what, name = "tail", "(tail call)"
	} else if !fn.IsG {
		what, mark, name, first, last = "Lua", "@", fn.Proto.SourceName, fn.Proto.LineDefined, fn.Proto.LastLineDefined
		if first == 0 {
			what = "main"
		}
		if strings.HasPrefix(name, stringChunkPrefix) {
			mark = "="
		}
	}
	info.RawSetString("what", lua.LString(what))
	info.RawSetString("source", lua.LString(mark+name))
	info.RawSetString("short_src", lua.LString(name))
	info.RawSetString("linedefined", lua.LNumber(first))
	info.RawSetString("lastlinedefined", lua.LNumber(last))
}

// localArgument finds the variable named by an optional thread, a level and a number.
// Its place is nil if there is none. The argument after those three is number next.
func (t *thread) localArgument() (name string, place *lua.LValue, next int) {
	subject, n := t.subject()
	frame, exists := frameOf(subject, t.checkInt(n))
	if !exists {
		t.failArgument(n, "level out of range")
	}
	register := t.checkInt(n+1) - 1
	if frame != nil && !frame.Fn.IsG && register >= 0 {
		if name = compile.LocalName(frame.Fn.Proto, frame.Pc-1, register); name != "" {
			place = &subject.Values()[frame.LocalBase+register]
		}
	}
	return name, place, n + 2
}

func debugGetlocal(t *thread) int {
	name, place, _ := t.localArgument()
	if place == nil {
		return t.give(lua.LNil)
	}
	return t.give(lua.LString(name), *place)
}

func debugSetlocal(t *thread) int {
	name, place, n := t.localArgument()
	if place == nil {
		return t.give(lua.LNil)
	}
	*place = t.checkAny(n)
	return t.giveString(name)
}

func debugGetupvalue(t *thread) int {
	name, value := t.GetUpvalue(t.checkFunction(1), t.checkInt(2))
	if name == "" {
		return 0
	}
	return t.give(lua.LString(name), value)
}

func debugSetupvalue(t *thread) int {
	name := t.SetUpvalue(t.checkFunction(1), t.checkInt(2), t.checkAny(3))
	if name == "" {
		return 0
	}
	return t.giveString(name)
}

// debugUpvaluejoin is Lua 5.2's: it makes an upvalue of one function the same variable as one of another.
func debugUpvaluejoin(t *thread) int {
	upvalue := func(n int) **lua.Upvalue {
		fn, i := t.checkFunction(n), t.checkInt(n+1)
		if fn.IsG {
			t.failArgument(n, "Lua function expected")
		}
		if i < 1 || i > len(fn.Upvalues) {
			t.failArgument(n+1, "invalid upvalue index")
		}
		return &fn.Upvalues[i-1]
	}
	joined := upvalue(1)
	*joined = *upvalue(3)
	return 0
}

func debugGetmetatable(t *thread) int {
	t.shared.methodCache.disableFor(t.checkAny(1))
	switch v := t.Get(1).(type) {
	case *lua.LTable:
		return t.give(v.Metatable)
	case *lua.LUserData:
		return t.give(v.Metatable)
	default:
		return t.give(t.GetMetatable(v))
	}
}

func debugSetmetatable(t *thread) int {
	t.shared.methodCache.disableFor(t.Get(1))
	t.SetMetatable(t.Get(1), t.checkMetatable(2))
	return t.give(lua.LTrue)
}

func debugGetfenv(t *thread) int {
	if environment, ok := t.GetFEnv(t.checkAny(1)).(*lua.LTable); ok {
		return t.give(cmp.Or(environment, t.Env))
	}
	return t.give(lua.LNil)
}

func debugSetfenv(t *thread) int {
	object, environment := t.Get(1), t.checkTable(2)
	if current, _ := t.GetFEnv(object).(*lua.LTable); current == nil {
		t.fail(fixedEnvironment)
	}
	t.SetFEnv(object, environment)
	return t.give(object)
}

func debugSethook(t *thread) int {
	if _, n := t.subject(); !t.absent(n) {
		t.fail("debug hooks are not supported")
	}
	return 0
}
