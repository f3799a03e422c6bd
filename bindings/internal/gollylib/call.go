package gollylib

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// A call is one call of a function. Its methods raise Lua errors.
//
// Arguments are read as Golly reads them: a number and a string stand for each other, extra ones
// are ignored, and an optional one may be left out but may not be nil.
type call struct {
	*session
	L        *lua.LState
	function string
	count    int // of arguments
}

// maxExact bounds the whole numbers that Lua holds exactly.
const maxExact = 1 << 53

func give(L *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

func (c call) give(values ...lua.LValue) int { return give(c.L, values...) }

func (c call) ctx() context.Context { return lua51.Context(c.L) }

// lifeCall stands for this call where the life module's conventions apply.
func (c call) lifeCall() *api.Call { return c.registry.BareCall(c.L, "life") }

func (c call) fail(format string, args ...any) {
	lua51.Raise(c.L, &lua51.Error{Function: "g." + c.function, Cause: term.Clean(fmt.Sprintf(format, args...))})
}

func (c call) check(err error) {
	if err != nil {
		c.fail("%v", err)
	}
}

func (c call) failArgument(n int, want string) {
	if n > c.count {
		c.fail("argument %d is missing; it must be %s", n, want)
	}
	c.check(api.Mismatch(fmt.Sprint("argument ", n), want, c.L.Get(n)))
}

// wholeNumber converts a number, or a string that spells one, if it has no fraction.
func wholeNumber(v lua.LValue) (whole float64, ok bool) {
	switch v := v.(type) {
	case lua.LNumber:
		whole, ok = float64(v), true
	case lua.LString:
		text := strings.ToLower(strings.TrimSpace(string(v)))
		if strings.Contains(text, "x") && !strings.Contains(text, "p") {
			text += "p0" // Go insists on an exponent
		}
		parsed, err := strconv.ParseFloat(text, 64)
		whole, ok = parsed, err == nil && !strings.Contains(text, "_")
	}
	return whole, ok && whole == math.Trunc(whole) && !math.IsInf(whole, 0)
}

func (c call) exact(x float64) int64 {
	if math.Abs(x) > maxExact {
		c.fail("%s is beyond 2^53, where numbers are not exact", api.FormatNumber(x))
	}
	return int64(x)
}

func (c call) integer(n int) int64 {
	x, ok := wholeNumber(c.L.Get(n))
	if !ok {
		c.failArgument(n, "a whole number")
	}
	return c.exact(x)
}

func (c call) optionalInteger(n int, otherwise int64) int64 {
	if n > c.count {
		return otherwise
	}
	return c.integer(n)
}

// item reads an item of an array, in which anything but a whole number counts as 0.
func (c call) item(array *lua.LTable, i int) int64 {
	x, ok := wholeNumber(lua51.Item(array, i))
	if !ok {
		return 0
	}
	return c.exact(x)
}

func (c call) text(n int) string {
	switch v := c.L.Get(n).(type) {
	case lua.LString:
		return string(v)
	case lua.LNumber:
		return api.FormatNumber(float64(v))
	}
	c.failArgument(n, "a string")
	return ""
}

func (c call) optionalText(n int, otherwise string) string {
	if n > c.count {
		return otherwise
	}
	return c.text(n)
}

func (c call) boolean(n int) bool {
	v, ok := c.L.Get(n).(lua.LBool)
	if !ok {
		c.failArgument(n, "true or false")
	}
	return bool(v)
}

func (c call) optionalBoolean(n int, otherwise bool) bool {
	if n > c.count {
		return otherwise
	}
	return c.boolean(n)
}

func (c call) table(n int) *lua.LTable {
	table, ok := c.L.Get(n).(*lua.LTable)
	if !ok {
		c.failArgument(n, "a table")
	}
	return table
}

// choice reads a word, whose case does not matter, and returns it as it is listed.
func (c call) choice(word, noun string, choices ...string) string {
	for _, choice := range choices {
		if strings.EqualFold(word, choice) {
			return choice
		}
	}
	c.check(api.Unknown(noun, word, choices))
	return ""
}

// bigInteger reads a whole number of any size from a string: digits with any separators, or a power such as 2^100.
func (c call) bigInteger(n int) *big.Int {
	const want, longest = `a whole number, such as "1,000" or "2^100"`, plane.MaxLevel / 2
	text := strings.TrimSpace(c.text(n))
	if exponent, isPower := strings.CutPrefix(text, "2^"); isPower {
		power, err := strconv.Atoi(exponent)
		if err != nil || power < 0 || power >= plane.MaxLevel {
			c.failArgument(n, want)
		}
		return new(big.Int).Lsh(big.NewInt(1), uint(power))
	}
	if len(text) > longest || strings.ContainsFunc(text, unicode.IsLetter) {
		c.failArgument(n, want)
	}
	digits := strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	number, _ := new(big.Int).SetString("0"+strings.Join(digits, ""), 10)
	if strings.HasPrefix(text, "-") {
		number.Neg(number)
	}
	return number
}

// spelled gives a number as a string. The first character of argument 1, if there is one, separates its thousands.
func (c call) spelled(n *big.Int) lua.LValue {
	separator := c.optionalText(1, "")
	if separator == "" && n.IsInt64() {
		return api.Str(strconv.FormatInt(n.Int64(), 10))
	}
	var text []byte
	digits, isNegative := strings.CutPrefix(n.String(), "-")
	if isNegative {
		text = append(text, '-')
	}
	for i := range len(digits) {
		if separator != "" && i > 0 && (len(digits)-i)%3 == 0 {
			text = append(text, separator[0])
		}
		text = append(text, digits[i])
	}
	return api.Str(string(text))
}

func integers(values ...int64) *lua.LTable { return api.List(values, api.Int[int64]) }
