package lua51

import (
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/number"
)

// PreferLua54 is for running code that was written for Lua 5.3 or 5.4. Until restore is called,
// what is valid in both has 5.4's meaning, in the libraries and in the chunks that L loads.
//
// Such code may count on 64-bit integers. So //, %, and the integer formats of string.format
// refuse a number beyond ±2^53, as the bitwise operators always do.
func PreferLua54(L *lua.LState) (restore func()) {
	s := threadOf(L).shared
	before := s.prefers54
	s.prefers54 = true
	return func() { s.prefers54 = before }
}

// compileOptions gives the options for a chunk that the state loads.
func (s *state) compileOptions(name string) compile.Options {
	return compile.Options{Name: name, Lua54: s.prefers54}
}

// runtime54 makes the operators of a chunk that is loaded under PreferLua54.
func runtime54() compile.Runtime {
	functions := runtimeFunctions
	functions.Modulo = exactOperator("%", "__mod", floorMod54)
	functions.FloorDivide = exactOperator("//", "__idiv", func(a, b float64) float64 { return math.Floor(a / b) })
	functions.Length = withShortcut(operator(length54), func(t *thread, args []lua.LValue) (first, second lua.LValue) {
		if table, ok := args[0].(*lua.LTable); ok && !isNil(table.Metatable) {
			return nil, nil
		}
		return quickLength(t, args)
	})
	return functions
}

func isInexact(x float64) bool { return math.Abs(x) > maxInteger && !math.IsInf(x, 0) }

func inexactCause(what string) string {
	return what + " is beyond 2^53, where numbers are not exact; there are no 64-bit integers here"
}

func exactOperator(symbol, event string, compute func(a, b float64) float64) *lua.LFunction {
	anyOperands := func(L *lua.LState) int {
		t := threadOf(L)
		args := t.arguments()
		a, aOK := asNumber(args[0])
		b, bOK := asNumber(args[1])
		if !aOK || !bOK {
			return t.giveMetamethod(event, aOK)
		}
		if isInexact(a) || isInexact(b) {
			panic(errorAt(t.Frame().Parent, inexactCause("an operand of "+symbol)))
		}
		return t.giveNumber(compute(a, b))
	}
	return withShortcut(operator(anyOperands), func(t *thread, args []lua.LValue) (first, second lua.LValue) {
		if a, b, ok := numbers(args[0], args[1]); ok && !isInexact(a) && !isInexact(b) {
			first = t.Box(compute(a, b))
		}
		return first, nil
	})
}

// floorMod54 differs from floorMod only in that a number modulo an infinity of its own sign is itself.
func floorMod54(a, b float64) float64 {
	switch {
	case !math.IsInf(b, 0) || math.IsInf(a, 0) || math.IsNaN(a):
		return floorMod(a, b)
	case a != 0 && (a < 0) != (b < 0):
		return b
	}
	return a
}

func length54(L *lua.LState) int {
	t := threadOf(L)
	v := t.arguments()[0]
	if method := t.GetMetaField(v, "__len"); !isNil(method) {
		return t.give(t.apply(method, v, v))
	}
	return length(L)
}

// appendNumber writes a number as the state's Lua does. 5.4 gives all the digits of an integer.
func (s *state) appendNumber(text []byte, x float64) []byte {
	if s.prefers54 {
		if n, ok := asInteger(x); ok {
			return strconv.AppendInt(text, n, 10)
		}
	}
	return number.Append(text, x)
}

// asString is the function of that name, with numbers as appendNumber writes them.
func (s *state) asString(v lua.LValue) (string, bool) {
	if x, ok := v.(lua.LNumber); ok && s.prefers54 {
		var room [24]byte
		return string(s.appendNumber(room[:0], float64(x))), true
	}
	return asString(v)
}

// bitwiseOperand turns a string that spells a number into that number, as Lua 5.3 does.
func (s *state) bitwiseOperand(v lua.LValue) lua.LValue {
	if text, ok := v.(lua.LString); ok && s.prefers54 {
		if x, ok := number.Parse(string(text)); ok {
			return lua.LNumber(x)
		}
	}
	return v
}

// either makes a library function that has two meanings.
func either(in51, in54 builtin) builtin {
	return func(t *thread) int {
		if t.shared.prefers54 {
			return in54(t)
		}
		return in51(t)
	}
}

func mathLog54(t *thread) int {
	x := t.checkNumber(1)
	if t.absent(2) {
		return t.giveNumber(math.Log(x))
	}
	base := t.checkNumber(2)
	switch base {
	case 2:
		return t.giveNumber(math.Log2(x))
	case 10:
		return t.giveNumber(log10(x))
	}
	return t.giveNumber(math.Log(x) / math.Log(base))
}

func mathAtan54(t *thread) int {
	y, x := t.checkNumber(1), 1.0
	if !t.absent(2) {
		x = t.checkNumber(2)
	}
	return t.giveNumber(math.Atan2(y, x))
}

// mathRandomseed54 may be given no seed, which asks for any sequence. The generator's own will do.
func mathRandomseed54(t *thread) int {
	if t.GetTop() == 0 {
		return 0
	}
	return mathRandomseed(t)
}

func stringRep54(t *thread) int {
	s, count, between := t.checkString(1), t.checkInt(2), t.optionalString(3, "")
	if between == "" || count <= 0 {
		return stringRep(t)
	}
	t.checkSize(len(s) + len(between))
	return t.giveString(t.repeat(between+s, count)[len(between):])
}

func osExecute54(t *thread) int {
	if t.absent(1) {
		return t.give(lua.LTrue)
	}
	osExecute(t)
	status := int(lua.LVAsNumber(t.Get(-1)))
	if status == 0 {
		return t.give(lua.LTrue, lua.LString("exit"), t.boxInt(0))
	}
	if status&0xff == 0 {
		status >>= 8
	}
	return t.give(lua.LNil, lua.LString("exit"), t.boxInt(status))
}
