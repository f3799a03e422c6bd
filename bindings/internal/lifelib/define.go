package lifelib

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

func (l *library) declareRuleMakers(m *api.Module) {
	m.Func("define_rule", "Make a rule from a function, which is asked once about every case, and give its name. "+
		"Worlds then take that name as their rule, and run at the engine's speed.",
		api.Option("name", api.Text, "what to call it: letters, digits, -, _ and +"),
		api.Option("states", api.IntegerIn(2, 256), "the number of states").Default(api.Int(2)),
		api.Option("neighborhood", api.Choice("neighborhood", "moore", "von_neumann", "hexagonal"), "which cells are neighbours").
			Default(api.Str("moore")),
		api.Option("next", nextKind, "gives a cell's next state from its state and count, in which count[s] neighbours have state s"),
		api.Option("ordered", api.Bool, "give next the neighbours' states, clockwise from north, instead of their counts"),
		api.Option("colors", byState(colorKind, "colour"), `the colour of each state, as in {[0] = "black", "green"}`),
		api.Option("names", byState(api.Text, "name"), "the name of each state, for the legends of pictures"),
		api.Option("text", api.Text, "the text of a .rule file, instead of all but name"),
		api.Returns("string"),
		api.Example(`life.define_rule{name = "Fire", states = 3, colors = {[0] = "black", "green", "orange"},
  next = function(cell, count)
    if cell == 1 and count[2] > 0 then return 2 end
    return cell == 2 and 0 or cell
  end}
life.new{width = 40, height = 20, rule = "Fire"}:randomize(0.5, 1):set_state(20, 10, 2):step(8)`),
	).Do(defineRule)

	m.Func("save_rule", "Write a rule, given by its name or by a world that has it, as a .rule file for gridsh or Golly.",
		api.Arg("name", namedRuleKind.Suggesting(l.ruleText.Choices)), api.Arg("path", api.Path),
		api.Example(`life.save_rule("WireWorld", "WireWorld.rule")`),
	).Do(saveRule)
}

var nextKind = api.NewKind("a function", "fun(cell: integer, count: table<integer, integer>): integer|boolean", api.Function.Convert)

// byState is the kind of a table whose keys are states.
func byState[T any](item api.Kind[T], noun string) api.Kind[map[uint8]T] {
	return api.NewKind("a table with a "+noun+" for each state", "table<integer, "+item.Type+">",
		func(c *api.Call, v lua.LValue) (map[uint8]T, error) {
			table, ok := v.(*lua.LTable)
			if !ok {
				return nil, api.ErrKind
			}
			items := map[uint8]T{}
			for key, value := range lua51.Pairs(table) {
				state, err := stateKind.Check(c, "the key of a "+noun, key)
				if err == nil {
					items[state], err = item.Check(c, fmt.Sprintf("the %s of state %d", noun, state), value)
				}
				if err != nil {
					return nil, err
				}
			}
			return items, nil
		})
}

func defineRule(c *api.Call) (err error) {
	name, text := c.String("name"), ""
	switch {
	case c.Has("text"):
		name, text, err = ruleFromText(c)
	case !c.Has("name"):
		err = errors.New(`the rule needs a name, as in {name = "Fire", ...}`)
	case !c.Has("next"):
		err = errors.New("the rule needs a function, as in {next = function(cell, count) ... end, ...}")
	default:
		text, err = ruleFromFunction(c)
	}
	if err != nil {
		return err
	}
	setDefinedRule(c.Registry, name, text)
	return c.Return(api.Str(name))
}

func ruleFromText(c *api.Call) (name, text string, err error) {
	for _, option := range [...]string{"states", "neighborhood", "next", "ordered", "colors", "names"} {
		if c.Has(option) {
			return "", "", fmt.Errorf("text is the whole rule, so %s cannot go with it", option)
		}
	}
	name, text = c.String("name"), string(textfile.Tidy([]byte(c.String("text"))))
	if heading := regexp.MustCompile(`(?i)@RULE[ \t](.*)`).FindStringSubmatch(text); heading != nil && !c.Has("name") {
		name = strings.TrimSpace(heading[1])
	}
	if name == "" {
		return "", "", errors.New(`the text has no line such as "@RULE Fire", so give a name too`)
	}
	// A rule that asks nothing is the way to have the name judged.
	unchanging := func(cell uint8, _ []uint8) (uint8, error) { return cell, nil }
	if _, err := world.DefineRule(c.Context(), name, 2, "von_neumann", false, unchanging); err != nil {
		return "", "", err
	}
	_, err = patternfile.Library{Defined: map[string]string{name: text}}.Find(c.Context(), name, true)
	return name, text, err
}

func ruleFromFunction(c *api.Call) (text string, err error) {
	states, ordered := c.Int("states"), c.Bool("ordered")
	colors, names := api.Get[map[uint8]color.RGBA](c, "colors"), api.Get[map[uint8]string](c, "names")
	if err := errors.Join(checkKeys("colors", colors, states), checkKeys("names", names, states)); err != nil {
		return "", err
	}
	c.Progress("defining", 0)
	next := api.Get[*lua.LFunction](c, "next")
	rule, err := world.DefineRule(c.Context(), c.String("name"), states, c.String("neighborhood"), ordered,
		func(cell uint8, around []uint8) (uint8, error) {
			results, err := c.Invoke(next, api.Int(cell), aroundTable(around, ordered))
			if err != nil {
				return 0, err
			}
			result := append(results, lua.LNil)[0]
			state, err := toState(c, result)
			if err != nil || int(state) >= states {
				return 0, fmt.Errorf("%s must give a state from 0 to %d, but gave %s for %s",
					describeFunction(next), states-1, api.Describe(result), describeCase(cell, around, ordered))
			}
			return state, nil
		})
	if err != nil {
		return "", err
	}
	return rule.WithLook(colors, names).Section(), nil
}

func checkKeys[T any](option string, items map[uint8]T, states int) error {
	for state := states; state <= 255; state++ {
		if _, found := items[uint8(state)]; found {
			return fmt.Errorf("%s has an entry for state %d, but the states are 0 to %d; a table starts from state 0 if written {[0] = ..., ...}",
				option, state, states-1)
		}
	}
	return nil
}

// aroundTable makes next's second argument: a list of the neighbours, or counts that start from index 0.
func aroundTable(around []uint8, ordered bool) *lua.LTable {
	if ordered {
		return api.List(around, api.Int)
	}
	counts := api.List(around[1:], api.Int)
	lua51.Set(counts, api.Int(0), api.Int(around[0]))
	return counts
}

func describeFunction(f *lua.LFunction) string {
	if f.IsG {
		return "next"
	}
	return fmt.Sprintf("next (line %d)", f.Proto.LineDefined)
}

func describeCase(cell uint8, around []uint8, ordered bool) string {
	numbers := make([]string, len(around))
	for i, n := range around {
		numbers[i] = strconv.Itoa(int(n))
	}
	if ordered {
		return fmt.Sprintf("cell = %d and the neighbours {%s}", cell, strings.Join(numbers, ", "))
	}
	return fmt.Sprintf("cell = %d and count = {[0] = %s}", cell, strings.Join(numbers, ", "))
}

var namedRuleKind = api.NewKind("the name of a rule, or a world", "string|life.Grid|life.Pattern",
	func(c *api.Call, v lua.LValue) (*world.Rule, error) {
		if w, ok := api.As[world.World](v); ok {
			return w.Rule(), nil
		}
		name, err := api.Text.Convert(c, v)
		if err != nil {
			return nil, err
		}
		return RuleLibrary(c.Registry).Find(c.Context(), name, true)
	})

func saveRule(c *api.Call) error {
	rule, path := api.Get[*world.Rule](c, "name"), c.String("path")
	text := rule.Section()
	if text == "" {
		return fmt.Errorf("the rule %s is known by its spelling, and has no file", rule)
	}
	err := c.Save(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	if wanted := rule.String() + ".rule"; err == nil && filepath.Ext(path) != "" && !strings.EqualFold(filepath.Base(path), wanted) {
		c.Warnf("a pattern finds the rule %s only in a file called %s", rule, wanted)
	}
	return err
}
