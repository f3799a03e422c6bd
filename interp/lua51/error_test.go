package lua51

import (
	"errors"
	"fmt"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestErrorFields(t *testing.T) {
	type fields struct {
		chunk                            string
		line                             int
		function, cause, global, message string
	}
	const unset = "attempt to concatenate global 'nickname' (a nil value)"
	for source, want := range map[string]fields{
		"\nerror('a:1: b')":        {"x: y", 2, "", "a:1: b", "", "x: y:2: a:1: b"},
		"error('a:1: b', 0)":       {"", 0, "", "a:1: b", "", "a:1: b"},
		"error{}":                  {"", 0, "", "(error object is a table value)", "", "(error object is a table value)"},
		"declared()":               {"x: y", 1, "m.f", "no: never", "", "x: y:1: m.f: no: never"},
		"local s = nickname .. ''": {"x: y", 1, "", unset, "nickname", "x: y:1: " + unset},
		"prnit()":                  {"x: y", 1, "", "attempt to call global 'prnit' (a nil value)", "prnit", "x: y:1: attempt to call global 'prnit' (a nil value)"},
		"assert(false, 'no')":      {"x: y", 1, "", "no", "", "x: y:1: no"},
		"\n\nx = = 1":              {"x: y", 3, "", "unexpected symbol near '='", "", "x: y:3: unexpected symbol near '='"},
	} {
		L := New(Options{})
		L.SetGlobal("declared", L.NewFunction(func(L *lua.LState) int {
			Raise(L, &Error{Function: "m.f", Cause: "no: never"})
			return 0
		}))
		proto, err := Compile([]byte(source), "x: y")
		if err == nil {
			_, err = Call(t.Context(), L, L.NewFunctionFromProto(proto))
		}
		e := AsError(err)
		if got := (fields{e.Chunk, e.Line, e.Function, e.Cause, e.Global, e.Message}); got != want {
			t.Errorf("%q gives %+v, want %+v", source, got, want)
		}
		if wrapped := AsError(fmt.Errorf("row 3: %w", err)); wrapped.Cause != "row 3: "+want.message {
			t.Errorf("wrapped, %q has the cause %q", source, wrapped.Cause)
		}
	}
	if cause := AsError(errors.New("a:1: b")).Cause; cause != "a:1: b" {
		t.Errorf("a Go error has the cause %q", cause)
	}
}
