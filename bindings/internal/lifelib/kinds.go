package lifelib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/interp/api"
)

var (
	stateKind = api.NewKind(`0 or 1, true or false, "alive" or "dead"`, `0|1|boolean|"alive"|"dead"`, toState)

	strictRuleKind = ruleKind(life.ParseStrictRule)
	// AnyRule is the kind of a rule by name or in any known spelling.
	AnyRule    = ruleKind(life.ParseRule)
	ruleOption = api.Option("rule", AnyRule, "a rule to use instead of the source's own")

	borderKind = api.NewKind("the name of a border", "string", toBorder).Suggesting(life.BorderNames)
)

func toState(_ *api.Call, v lua.LValue) (alive bool, err error) {
	if text, ok := v.(lua.LString); ok {
		v = lua.LString(api.Fold(string(text)))
	}
	switch v {
	case lua.LNumber(1), lua.LTrue, lua.LString("alive"):
		return true, nil
	case lua.LNumber(0), lua.LFalse, lua.LString("dead"):
		return false, nil
	}
	return false, api.ErrKind
}

func ruleKind(parse func(string) (life.Rule, error)) api.Kind[life.Rule] {
	return api.NewKind(`a rule such as "B3/S23"`, "string", func(c *api.Call, v lua.LValue) (life.Rule, error) {
		text, err := api.Text.Convert(c, v)
		if err != nil {
			return life.Rule{}, err
		}
		return parse(text)
	}).Suggesting(life.RuleNames)
}

func toBorder(c *api.Call, v lua.LValue) (life.Border, error) {
	text, err := api.Text.Convert(c, v)
	if err != nil {
		return 0, err
	}
	border, err := life.ParseBorder(text)
	if err != nil {
		return 0, api.Unknown("border", text, life.BorderNames())
	}
	return border, nil
}
