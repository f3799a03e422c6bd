package lua51

import (
	"cmp"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// arguments gives the running built-in's stack. It is valid until something is pushed.
func (t *thread) arguments() []lua.LValue { return t.Values()[t.Frame().LocalBase:] }

// give pushes results and gives their number.
func (t *thread) give(results ...lua.LValue) int {
	for _, v := range results {
		t.Push(v)
	}
	return len(results)
}

func (t *thread) giveNumber(x float64) int {
	t.Push(t.Box(x))
	return 1
}

func (t *thread) giveString(s string) int {
	t.Push(lua.LString(s))
	return 1
}

func (t *thread) boxInt(n int) lua.LValue { return t.Box(float64(n)) }

// reserve makes room for n more results in one step.
func (t *thread) reserve(n int, complaint string) {
	if n > maxResults {
		t.fail("%s", complaint)
	}
	top := t.GetTop()
	t.SetTop(top + n)
	t.SetTop(top)
}

func (t *thread) failArgument(n int, cause string) {
	kind, name := calledAs(t.Frame())
	if kind == "method" {
		if n--; n == 0 {
			t.fail("calling '%s' on bad self (%s)", name, cause)
		}
	}
	t.fail("bad argument #%d to '%s' (%s)", n, cmp.Or(name, "?"), cause)
}

func (t *thread) failType(n int, wanted string) {
	got := "no value"
	if n <= t.GetTop() {
		got = t.Get(n).Type().String()
	}
	t.failArgument(n, wanted+" expected, got "+got)
}

func (t *thread) absent(n int) bool { return isNil(t.Get(n)) }

func (t *thread) checkAny(n int) lua.LValue {
	if n > t.GetTop() {
		t.failArgument(n, "value expected")
	}
	return t.Get(n)
}

func (t *thread) checkTable(n int) *lua.LTable {
	table, ok := t.Get(n).(*lua.LTable)
	if !ok {
		t.failType(n, "table")
	}
	return table
}

func (t *thread) checkFunction(n int) *lua.LFunction {
	fn, ok := t.Get(n).(*lua.LFunction)
	if !ok {
		t.failType(n, "function")
	}
	return fn
}

func (t *thread) checkString(n int) string {
	s, ok := t.shared.asString(t.Get(n))
	if !ok {
		t.failType(n, "string")
	}
	return s
}

func (t *thread) checkNumber(n int) float64 {
	x, ok := asNumber(t.Get(n))
	if !ok {
		t.failType(n, "number")
	}
	return x
}

// checkInt drops the fraction, as Lua 5.1 does.
func (t *thread) checkInt(n int) int { return truncate(t.checkNumber(n)) }

// truncate is a conversion that gives the same on every processor, and leaves room to add.
func truncate(x float64) int {
	const limit = 1 << 61
	if math.IsNaN(x) {
		return -limit
	}
	return int(max(-limit, min(x, limit)))
}

func (t *thread) optionalInt(n, otherwise int) int {
	if t.absent(n) {
		return otherwise
	}
	return t.checkInt(n)
}

func (t *thread) optionalString(n int, otherwise string) string {
	if t.absent(n) {
		return otherwise
	}
	return t.checkString(n)
}

// checkChoice gives the place of a string argument among choices.
func (t *thread) checkChoice(n int, otherwise string, choices ...string) int {
	name := t.optionalString(n, otherwise)
	i := slices.Index(choices, name)
	if i < 0 {
		t.failArgument(n, "invalid option '"+name+"'")
	}
	return i
}
