package lifelib

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// This file finds the rule that a user's text means.

// AnyRule is the kind of a two-state rule, by name or in any known spelling.
var AnyRule = api.NewKind(ruleWanted, "string", func(c *api.Call, v lua.LValue) (life.Rule, error) {
	rule, err := RuleKind.Convert(c, v)
	if err != nil {
		return life.Rule{}, err
	}
	return lifeRule(rule)
}).Suggesting(life.RuleNames)

// RuleKind is the kind of a rule of any family.
var RuleKind = api.NewKind(ruleWanted, "string", func(c *api.Call, v lua.LValue) (*world.Rule, error) {
	text, err := api.Text.Convert(c, v)
	if err != nil {
		return nil, err
	}
	return RuleLibrary(c.Registry).Find(c.Context(), text, false)
}).Suggesting(life.RuleNames)

const ruleWanted = `a rule such as "B3/S23"`

var historyOption = api.Option("history", api.Bool, "keep the seven states of a History rule, which is otherwise read as two")

func ruleTextKind(r *api.Registry) api.Kind[string] {
	return api.NewKind(ruleWanted, "string", api.Text.Convert).Suggesting(func() []string { return RuleLibrary(r).Names() })
}

// strictRule finds a rule for set_rule, which refuses the older spellings of a two-state rule and keeps History's states.
func strictRule(c *api.Call, text string) (*world.Rule, error) {
	rule, err := world.ParseStrictRule(text)
	if err == nil && !strings.HasSuffix(text, "-") { // a name that ends so may be another's
		return rule, nil
	}
	if _, lenientErr := world.ParseRule(text); err != nil && lenientErr == nil {
		return nil, err
	}
	return RuleLibrary(c.Registry).Find(c.Context(), text, true)
}

func (l *library) declareRuleNames(m *api.Module) {
	m.Func("rule", "Give the canonical text of a rule, from its name or any known spelling.",
		api.Arg("text", l.ruleText), historyOption, api.Returns("string"),
		api.Example(`life.rule("23/36")`),
	).Do(func(c *api.Call) error {
		rule, err := RuleLibrary(c.Registry).Find(c.Context(), c.String("text"), c.Bool("history"))
		if err != nil {
			return err
		}
		return c.Return(api.Str(rule.String()))
	})

	m.Func("rules", "List the best-known rules of two states by name.",
		api.Option("all", api.Bool, "list every name that is known: those of all families, the defined rules and the rule files"),
		api.Returns("string[]"),
		api.Example(`for _, name in ipairs(life.rules()) do print(name, life.rule(name)) end`),
	).Do(func(c *api.Call) error {
		if c.Bool("all") {
			return c.Return(api.List(RuleLibrary(c.Registry).Names(), api.Str))
		}
		return c.Return(api.List(life.RuleNames(), api.Str))
	})
}

// definedField is the field of the module that maps the name of each defined rule to the text of its rule file.
// As Lua data, the rules are copied to a sweep's workers, and are taken back with a row or a lesson's step.
const definedField = "_defined"

func definedRules(r *api.Registry) map[string]string {
	table, ok := r.Module("life", "").Table.RawGetString(definedField).(*lua.LTable)
	if !ok {
		return nil
	}
	texts := map[string]string{}
	for name, text := range lua51.Pairs(table) {
		texts[lua.LVAsString(name)] = lua.LVAsString(text)
	}
	return texts
}

func setDefinedRule(r *api.Registry, name, text string) {
	module := r.Module("life", "").Table
	table, ok := module.RawGetString(definedField).(*lua.LTable)
	if !ok {
		table = api.Table()
		module.RawSetString(definedField, table)
	}
	table.RawSetString(name, api.Str(text))
}

// RuleLibrary finds the rules that a state knows.
func RuleLibrary(r *api.Registry) patternfile.Library {
	var library patternfile.Library
	if r.Terminal != nil { // a sandbox has none, and reads no files
		library = ruleFolders()
	}
	library.Defined = definedRules(r)
	return library
}
