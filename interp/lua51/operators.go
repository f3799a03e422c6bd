package lua51

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/tables"
)

// operator makes a function that stands in for an instruction. It has no environment, so that it
// belongs to no state, and that is also how stack levels know to pass over it.
func operator(run lua.LGFunction) *lua.LFunction { return &lua.LFunction{IsG: true, GFunction: run} }

func isOperator(fn *lua.LFunction) bool { return fn.IsG && fn.Env == nil }

// runtimeFunctions are shared by all prototypes, so that the fast path can recognise them.
var runtimeFunctions compile.Runtime

func init() {
	runtimeFunctions = compile.Runtime{
		Concat: withShortcut(operator(concat), quickConcat), Length: withShortcut(operator(length), quickLength),
		Modulo: operator(modulo), Spread: operator(spread),
	}
}

// length replaces an instruction that takes linear time after t[#t] = nil, and lets tables have a __len.
func length(L *lua.LState) int {
	t := threadOf(L)
	v := t.arguments()[0]
	switch v := v.(type) {
	case *lua.LTable:
		return t.giveNumber(float64(Length(v)))
	case lua.LString:
		return t.giveNumber(float64(len(v)))
	}
	method := t.GetMetaField(v, "__len")
	if method == lua.LNil {
		t.failOperand("get length of", 1)
	}
	return t.give(t.apply(method, v, lua.LNil))
}

// floorMod is Lua 5.1's definition of %. The conversion keeps the product from being fused with the subtraction.
func floorMod(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// modulo replaces an instruction that is slower than this call, and gives -0 for -6 % 3.
func modulo(L *lua.LState) int {
	t := threadOf(L)
	args := t.arguments()
	a, aOK := asNumber(args[0])
	b, bOK := asNumber(args[1])
	if aOK && bOK {
		return t.giveNumber(floorMod(a, b))
	}
	return t.giveMetamethod("__mod", aOK)
}

// giveMetamethod ends an arithmetic operator whose two arguments are not both numbers.
func (t *thread) giveMetamethod(event string, firstIsNumber bool) int {
	args := t.arguments()
	method := t.binaryMethod(args[0], args[1], event)
	if method == lua.LNil {
		culprit := 1
		if firstIsNumber {
			culprit = 2
		}
		t.failOperand(doArithmetic, culprit)
	}
	return t.give(t.apply(method, args[0], args[1]))
}

// binaryMethod finds the metamethod for two operands, passing over those made by stringArithmetic.
func (t *thread) binaryMethod(a, b lua.LValue, event string) lua.LValue {
	for _, v := range [...]lua.LValue{a, b} {
		method := t.GetMetaField(v, event)
		if fn, ok := method.(*lua.LFunction); method != lua.LNil && (!ok || !isOperator(fn)) {
			return method
		}
	}
	return lua.LNil
}

// stringArithmetic gives strings metamethods, because the machine's own conversion reads "010" as 8.
func stringArithmetic(metatable *lua.LTable) {
	add := func(event string, compute func(a, b float64) float64) {
		metatable.RawSetString(event, operator(func(L *lua.LState) int {
			t := threadOf(L)
			left, right := t.Get(1), t.Get(-1) // __unm has one operand
			a, aOK := asNumber(left)
			b, bOK := asNumber(right)
			if aOK && bOK {
				return t.giveNumber(compute(a, b))
			}
			if method := t.binaryMethod(left, right, event); method != lua.LNil {
				return t.give(t.apply(method, left, right))
			}
			if caller := t.Frame().Parent; caller != nil && !caller.Fn.IsG && compile.ActionAt(caller.Fn.Proto, caller.Pc-1) == compile.Arithmetic {
				panic(t.arithmeticFault(caller).at(caller))
			}
			t.fail("%s", typeFault(doArithmetic, "string", "", ""))
			return 0
		}))
	}
	add("__add", func(a, b float64) float64 { return a + b })
	add("__sub", func(a, b float64) float64 { return a - b })
	add("__mul", func(a, b float64) float64 { return a * b })
	add("__div", func(a, b float64) float64 { return a / b })
	add("__pow", math.Pow)
	add("__unm", func(a, _ float64) float64 { return -a })
}

// concat replaces an instruction that writes numbers wrongly and has no limit. It works from the
// right, on its own stack, and joins each run of strings and numbers in one step.
func concat(L *lua.LState) int {
	t := threadOf(L)
	for last := t.GetTop(); last > 1; {
		args := t.arguments()[:last]
		first := last + 1
		for first > 1 && lua.LVCanConvToString(args[first-2]) {
			first--
		}
		if first < last {
			args[first-1], last = t.join(args[first-1:]), first
			continue
		}
		left, right := args[last-2], args[last-1]
		method := t.binaryMethod(left, right, "__concat")
		if method == lua.LNil {
			if !lua.LVCanConvToString(left) {
				last--
			}
			t.failOperand("concatenate", last)
		}
		last--
		t.Replace(last, t.apply(method, left, right))
	}
	t.SetTop(1)
	return 1
}

func (t *thread) join(parts []lua.LValue) lua.LValue {
	const usualNumber = 8
	size := 0
	for _, part := range parts {
		if s, ok := part.(lua.LString); ok {
			size += len(s)
		} else {
			size += usualNumber
		}
	}
	t.checkSize(size)
	var text strings.Builder
	text.Grow(size)
	for _, part := range parts {
		switch part := part.(type) {
		case lua.LString:
			t.write(&text, string(part))
		case lua.LNumber:
			var room [24]byte
			text.Write(t.shared.appendNumber(room[:0], float64(part)))
		}
	}
	return lua.LString(text.String())
}

// spread ends a constructor such as {f()}.
func spread(L *lua.LState) int {
	t := threadOf(L)
	args := t.arguments()
	tables.Spread(args[0].(*lua.LTable), int(args[1].(lua.LNumber)), args[2:])
	return t.give(args[0])
}
