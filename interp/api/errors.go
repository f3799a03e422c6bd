package api

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// raise turns a body's error into a Lua error behind the function's name. An
// exit, an interruption and an error from a Lua callback pass as they are.
func raise(L *lua.LState, label string, err error) {
	var exit *lua51.Exit
	_, fromLua := err.(*lua51.Error) //nolint:errorlint // once wrapped, it has been given a context worth keeping
	if fromLua || errors.As(err, &exit) || lua51.Context(L).Err() != nil || errors.Is(err, lua51.ErrBudget) {
		lua51.Raise(L, err)
	}
	lua51.Raise(L, &lua51.Error{Function: label, Cause: term.Clean(err.Error())})
}

func raisef(L *lua.LState, format string, args ...any) {
	lua51.Raise(L, errors.New(term.Clean(fmt.Sprintf(format, args...))))
}

// Mismatch is the error for a value that is not what was wanted.
func Mismatch(name, want string, got lua.LValue) error {
	return fmt.Errorf("%s must be %s, got %s", name, want, Describe(got))
}

// Describe names a value briefly, for an error message.
func Describe(v lua.LValue) string {
	if class := ClassOf(v); class != nil {
		return withArticle(class.Name)
	}
	switch v := v.(type) {
	case lua.LNumber:
		return FormatNumber(float64(v))
	case lua.LString:
		return "the string " + Quote(string(v))
	case lua.LBool, *lua.LNilType:
		return v.String()
	}
	return "a " + v.Type().String()
}

// FormatNumber prints a number as Lua does, but a whole one in full while it is exact.
func FormatNumber(n float64) string {
	if n == math.Trunc(n) && n != 0 && math.Abs(n) <= maxExact {
		return strconv.FormatInt(int64(n), 10)
	}
	return lua51.FormatNumber(n)
}

// Quote puts a user's text in quotes for a message: on one line, and cut short if long.
func Quote(text string) string {
	const longest = 1 << 10 // bytes, which is more than is shown
	return textutil.Quote(textutil.Clean(strings.ReplaceAll(text[:min(len(text), longest)], "\r", `\r`)))
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}
