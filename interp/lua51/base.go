package lua51

import (
	"runtime"
	"runtime/metrics"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/number"
)

func (t *thread) openBase() {
	globals := t.install(t.G.Global, library{
		{"assert", baseAssert}, {"error", baseError}, {"pcall", basePcall}, {"xpcall", baseXpcall},
		{"load", baseLoad}, {"loadstring", baseLoadstring},
		{"getfenv", baseGetfenv}, {"setfenv", baseSetfenv},
		{"getmetatable", baseGetmetatable}, {"setmetatable", baseSetmetatable}, {"newproxy", baseNewproxy},
		{"rawequal", baseRawequal}, {"rawget", baseRawget}, {"rawset", baseRawset},
		{"next", baseNext}, {"select", baseSelect}, {"unpack", baseUnpack},
		{"print", basePrint}, {"tonumber", baseTonumber}, {"tostring", baseTostring}, {"type", baseType},
		{"collectgarbage", baseCollectgarbage}, {"gcinfo", baseGcinfo},
	})
	quicken(globals, "type", quickType)
	quicken(globals, "setmetatable", quickSetmetatable)
	next, nextItem := globals.RawGetString("next").(*lua.LFunction), t.function(baseNextItem)
	t.shared.next, t.shared.nextItem = next, nextItem
	t.install(globals, library{
		{"pairs", func(t *thread) int {
			table := t.checkTable(1)
			if t.shared.prefers54 && !isNil(t.GetMetaField(table, "__pairs")) {
				t.Push(t.GetMetaField(table, "__pairs"))
				t.Push(table)
				t.call(1, 3)
				return 3
			}
			Complete(t.LState, table)
			return t.give(next, table, lua.LNil)
		}},
		{"ipairs", func(t *thread) int { return t.give(nextItem, t.checkTable(1), t.boxInt(0)) }},
	})
	globals.RawSetString("_G", globals)
	globals.RawSetString("_VERSION", lua.LString("Lua 5.1"))
}

func baseAssert(t *thread) int {
	if lua.LVIsFalse(t.checkAny(1)) {
		t.fail("%s", t.optionalString(2, "assertion failed!"))
	}
	return t.GetTop()
}

func baseError(t *thread) int {
	value, level := t.Get(1), t.optionalInt(2, 1)
	if message, ok := asString(value); ok && level > 0 {
		frame, _ := t.frameAt(level)
		t.checkSize(len(message))
		panic(errorAt(frame, message))
	}
	t.throw(value)
	return 0
}

// functionArgument gives argument 1 if it is a function, and otherwise the function running at that level.
func (t *thread) functionArgument() *lua.LFunction {
	if fn, ok := t.Get(1).(*lua.LFunction); ok {
		return fn
	}
	n := t.checkInt(1)
	if n < 0 {
		t.failArgument(1, "level must be non-negative")
	}
	frame, exists := t.frameAt(n)
	if !exists {
		t.failArgument(1, "invalid level")
	}
	if frame == nil {
		t.fail("no function environment for tail call at level %d", n)
	}
	return frame.Fn
}

func baseGetfenv(t *thread) int {
	if t.absent(1) {
		t.SetTop(0)
		t.Push(t.boxInt(1))
	}
	if fn := t.functionArgument(); !fn.IsG {
		return t.give(fn.Env)
	}
	return t.give(t.Env)
}

const fixedEnvironment = "'setfenv' cannot change environment of given object"

func baseSetfenv(t *thread) int {
	environment := t.checkTable(2)
	fn := t.functionArgument()
	if level, ok := asNumber(t.Get(1)); ok && level == 0 {
		t.Env = environment
		return 0
	}
	if fn.IsG {
		t.fail(fixedEnvironment)
	}
	fn.Env = environment
	return t.give(fn)
}

func baseGetmetatable(t *thread) int { return t.give(t.GetMetatable(t.checkAny(1))) }

func (t *thread) checkMetatable(n int) lua.LValue {
	metatable := t.Get(n)
	if kind := metatable.Type(); n > t.GetTop() || kind != lua.LTNil && kind != lua.LTTable {
		t.failArgument(n, "nil or table expected")
	}
	return metatable
}

func baseSetmetatable(t *thread) int {
	table, metatable := t.checkTable(1), t.checkMetatable(2)
	if t.GetMetaField(table, "__metatable") != lua.LNil {
		t.fail("cannot change a protected metatable")
	}
	table.Metatable = metatable
	return t.give(table)
}

// proxy is the Go value of what newproxy makes. Only a proxy's metatable may be shared with another.
type proxy struct{}

func baseNewproxy(t *thread) int {
	made := t.NewUserData()
	made.Value = proxy{}
	model, _ := t.Get(1).(*lua.LUserData)
	switch {
	case t.Get(1) == lua.LTrue:
		made.Metatable = t.CreateTable(0, 1)
	case model != nil && model.Value == made.Value && model.Metatable != lua.LNil:
		made.Metatable = model.Metatable
	case t.ToBool(1):
		t.failArgument(1, "boolean or proxy expected")
	}
	return t.give(made)
}

func baseRawequal(t *thread) int { return t.give(lua.LBool(t.RawEqual(t.checkAny(1), t.checkAny(2)))) }

func baseRawget(t *thread) int {
	table, key := t.checkTable(1), t.checkAny(2)
	Complete(t.LState, table)
	return t.give(Get(table, key))
}

func baseRawset(t *thread) int {
	table, key, value := t.checkTable(1), t.checkAny(2), t.checkAny(3)
	if isNil(key) {
		t.throw(lua.LString("table index is nil"))
	}
	if !t.RawEqual(key, key) {
		t.throw(lua.LString("table index is NaN"))
	}
	Set(table, key, value)
	return t.give(table)
}

func baseSelect(t *thread) int {
	count := t.GetTop() - 1
	if s, ok := t.Get(1).(lua.LString); ok && strings.HasPrefix(string(s), "#") {
		return t.giveNumber(float64(count))
	}
	first := t.checkInt(1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		t.failArgument(1, "index out of range")
	}
	return max(count-first+1, 0)
}

func baseUnpack(t *thread) int {
	table := t.checkTable(1)
	first, last := t.optionalInt(2, 1), t.optionalInt(3, Length(table))
	count := max(last-first+1, 0)
	t.reserve(count, "too many results to unpack")
	for i := range count {
		t.Push(Item(table, first+i))
	}
	return count
}

func basePrint(t *thread) int {
	tostring := t.GetField(t.Env, "tostring")
	var line strings.Builder
	for i := range t.GetTop() {
		text, ok := asString(t.apply(tostring, t.Get(i+1)))
		if !ok {
			t.fail("'tostring' must return a string to 'print'")
		}
		if i > 0 {
			line.WriteByte('\t')
		}
		t.write(&line, text)
	}
	line.WriteByte('\n')
	if err := t.shared.streams.stdout.write(line.String()); err != nil {
		t.passHalt()
		t.fail("%v", &fileError{"cannot write to standard output", err})
	}
	return 0
}

func baseTonumber(t *thread) int {
	var x float64
	var ok bool
	if base := t.optionalInt(2, 10); base == 10 {
		x, ok = asNumber(t.checkAny(1))
	} else {
		digits := t.checkString(1)
		if base < 2 || base > 36 {
			t.failArgument(2, "base out of range")
		}
		x, ok = number.ParseBase(digits, base)
	}
	if !ok {
		return t.give(lua.LNil)
	}
	return t.giveNumber(x)
}

func baseTostring(t *thread) int { return t.give(t.tostring(t.checkAny(1))) }

// typeNames is in the order of lua.LValueType, and saves type from allocating its result.
var typeNames = [...]lua.LValue{
	lua.LString("nil"), lua.LString("boolean"), lua.LString("number"), lua.LString("string"), lua.LString("function"),
	lua.LString("userdata"), lua.LString("thread"), lua.LString("table"), lua.LString("channel"),
}

func baseType(t *thread) int { return t.give(typeNames[t.checkAny(1).Type()]) }

// kilobytes gives the size of the whole program's heap. A sandbox sees 0, so that its results cannot depend on it.
func (s *state) kilobytes() float64 {
	if s.options.Sandbox {
		return 0
	}
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return float64(sample[0].Value.Uint64()) / 1024
}

func baseGcinfo(t *thread) int { return t.give(t.boxInt(int(t.shared.kilobytes()))) }

func baseCollectgarbage(t *thread) int {
	const collect, count, step, isRunning = 0, 1, 2, 3
	switch t.checkChoice(1, "collect", "collect", "count", "step", "isrunning", "stop", "restart", "setpause", "setstepmul") {
	case collect:
		if !t.shared.options.Sandbox {
			t.shared.flushFiles() // Lua 5.1 would close those that are garbage
			runtime.GC()
			t.poll()
		}
	case count:
		return t.giveNumber(t.shared.kilobytes())
	case step, isRunning:
		return t.give(lua.LTrue)
	}
	return t.giveNumber(0)
}
