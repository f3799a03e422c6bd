package api

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51"
)

func TestQuickBodyGetsOnlyWhatTheDeclarationAllows(t *testing.T) {
	r := Attach(lua51.New(lua51.Options{}), nil, nil)
	var budget *lua51.Budget
	thing := NewType[string](r, "test thing", "")
	thing.Method("m", "", Arg("n", IntegerIn(1, 9)), Optional("x", Fraction), Option("o", Bool, "")).Quick(func(self string, args []lua.LValue) (first, second lua.LValue) {
		if args[0] == lua.LNumber(7) || budget.Charge(100*int64(args[0].(lua.LNumber))) != nil {
			return nil, nil
		}
		return Str(self), args[1]
	}).Do(func(c *Call, _ string) error { return c.Return(Str("slow"), lua.LNumber(c.Float("x"))) })
	r.L.SetGlobal("t", thing.New("quick"))
	r.L.SetGlobal("other", NewType[int](r, "test other", "").New(1))

	for call, want := range map[string]string{
		"t:m(1, 0.5)":             "quick0.5",
		"t:m(7, 0.5)":             "slow0.5",
		"t:m(1)":                  "slow0",
		"t:m(1, 1, {o = true})":   "slow1",
		"t:m(1, {o = true})":      "slow0",
		"t:m(1.5, 1)":             "n must be a whole number from 1 to 9, got 1.5",
		"t:m(10, 1)":              "n must be a whole number from 1 to 9, got 10",
		"t:m(1, 0/0)":             "x must be a number from 0 to 1, got nan",
		"t.m(other, 1, 1)":        "call it with a colon, as in thing:m(...), not with a dot",
		"t:m(9, 1), t:m(1, 1), 1": lua51.ErrBudget.Error(),
	} {
		proto, err := lua51.Compile([]byte("local a, b = "+call+"; return a .. b"), "test")
		if err != nil {
			t.Fatal(err)
		}
		budget = lua51.WithBudget(t.Context(), 1000)
		results, err := lua51.Call(budget, r.L, r.L.NewFunctionFromProto(proto))
		if err != nil {
			results = []lua.LValue{Str(lua51.AsError(err).Cause)}
		}
		if results[0] != Str(want) {
			t.Errorf("%s gives %v, want %s", call, results[0], want)
		}
	}
}
