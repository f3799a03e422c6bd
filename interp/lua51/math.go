package lua51

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

const radiansPerDegree = math.Pi / 180

func (t *thread) openMath() {
	one := func(f func(float64) float64) builtin {
		return func(t *thread) int { return t.giveNumber(f(t.checkNumber(1))) }
	}
	two := func(f func(a, b float64) float64) builtin {
		return func(t *thread) int { return t.giveNumber(f(t.checkNumber(1), t.checkNumber(2))) }
	}
	table := t.open("math", library{
		{"abs", one(math.Abs)}, {"ceil", one(math.Ceil)}, {"floor", one(math.Floor)}, {"sqrt", one(math.Sqrt)},
		{"sin", one(math.Sin)}, {"cos", one(math.Cos)}, {"tan", one(math.Tan)},
		{"asin", one(math.Asin)}, {"acos", one(math.Acos)}, {"atan", either(one(math.Atan), mathAtan54)}, {"atan2", two(math.Atan2)},
		{"sinh", one(math.Sinh)}, {"cosh", one(math.Cosh)}, {"tanh", one(math.Tanh)},
		{"exp", one(math.Exp)}, {"log", either(one(math.Log), mathLog54)}, {"log10", one(log10)}, {"pow", two(math.Pow)},
		{"deg", one(func(x float64) float64 { return x / radiansPerDegree })},
		{"rad", one(func(x float64) float64 { return x * radiansPerDegree })},
		{"fmod", two(math.Mod)}, {"modf", mathModf}, {"frexp", mathFrexp}, {"ldexp", mathLdexp},
		{"max", extreme(greater)}, {"min", extreme(lesser)}, {"random", mathRandom},
		{"randomseed", either(mathRandomseed, mathRandomseed54)},
	})
	quicken(table, "abs", quickUnary(math.Abs))
	quicken(table, "ceil", quickUnary(math.Ceil))
	quicken(table, "floor", quickUnary(math.Floor))
	quicken(table, "sqrt", quickUnary(math.Sqrt))
	quicken(table, "max", quickBinary(greater))
	quicken(table, "min", quickBinary(lesser))
	table.RawSetString("mod", table.RawGetString("fmod"))
	table.RawSetString("pi", lua.LNumber(math.Pi))
	table.RawSetString("huge", lua.LNumber(math.Inf(1)))
}

// log10 is exact for powers of ten. Go's is not, and math.floor(math.log10(1000)) would be 2.
func log10(x float64) float64 {
	y := math.Log10(x)
	if whole := math.Round(y); math.Abs(whole) <= 308 && math.Pow10(int(whole)) == x {
		return whole
	}
	return y
}

func mathModf(t *thread) int {
	x := t.checkNumber(1)
	whole, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x)
	}
	return t.give(t.Box(whole), t.Box(fraction))
}

func mathFrexp(t *thread) int {
	fraction, exponent := math.Frexp(t.checkNumber(1))
	return t.give(t.Box(fraction), t.boxInt(exponent))
}

func mathLdexp(t *thread) int { return t.giveNumber(math.Ldexp(t.checkNumber(1), t.checkInt(2))) }

// greater and lesser keep their first argument if either is NaN, as Lua does.
func greater(x, y float64) float64 {
	if y > x {
		return y
	}
	return x
}

func lesser(x, y float64) float64 {
	if y < x {
		return y
	}
	return x
}

func extreme(choose func(x, y float64) float64) builtin {
	return func(t *thread) int {
		best := t.checkNumber(1)
		for n := 2; n <= t.GetTop(); n++ {
			best = choose(best, t.checkNumber(n))
		}
		return t.giveNumber(best)
	}
}

func (t *thread) random() Random {
	if t.shared.options.Random == nil {
		t.fail("there is no random generator here")
	}
	return t.shared.options.Random
}

func mathRandom(t *thread) int {
	low, count := 1, t.GetTop()
	switch {
	case count == 0:
		return t.giveNumber(t.random().Float64())
	case count == 2:
		low = t.checkInt(1)
	case count > 2:
		t.fail("wrong number of arguments")
	}
	high := t.checkInt(count)
	if low > high {
		t.failArgument(count, "interval is empty")
	}
	if low < -1<<53 || high > 1<<53 {
		t.failArgument(count, "interval is too large")
	}
	return t.give(t.boxInt(low + int(t.random().Uint64N(uint64(high-low)+1))))
}

// mathRandomseed gives every number a sequence of its own, so that seeds such as os.clock() work.
func mathRandomseed(t *thread) int {
	if t.GetTop() == 0 { // Lua 5.4 picks a seed. The generator has one, which a bot's games must keep to repeat.
		return 0
	}
	x := t.checkNumber(1)
	seed := math.Float64bits(x)
	switch {
	case math.IsNaN(x):
		t.failArgument(1, "number expected, got nan")
	case x >= 0 && x < 1<<64 && x == math.Trunc(x):
		seed = uint64(x)
	}
	t.random().Seed(seed)
	return 0
}
