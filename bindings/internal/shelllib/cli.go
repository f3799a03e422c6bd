package shelllib

import (
	"cmp"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/cli"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// program is the running script as a command.
type program struct{ name string }

func declareCLI(r *api.Registry) {
	module, p := r.Module("cli", "Command lines for scripts, as the bundled commands have them."), &program{"gridsh"}

	module.Func("parse", "Read the script's arguments, and return its options by name (with _ for -) and the other words. "+
		"It adds --seed, --color and --help, and on wrong usage it explains and exits with status 2.",
		api.Option("name", api.Text, "the command's name in messages; by default the script's"),
		api.Option("usage", api.Text, "what follows the name in the help; a line for each form").Default(api.Str("[OPTION...]")),
		api.Option("summary", api.Text, "a paragraph of help"),
		api.Option("epilogue", api.Text, "text to end the help with"),
		api.Option("options", api.ListOf(optionSpecKind()), "each is a flag unless it has a type, a value (its name in the help) or choices; "+
			"suggest is choices for completion only, a size is read as {width=, height=}, and one that repeats gives a list; "+
			"an output is a file to write, checked at once, whose kind is the library that writes it, such as csv"),
		api.Option("min", api.Count, "the fewest other words"),
		api.Option("max", api.Count, "the most other words"),
		api.Option("choices", api.ListOf(api.Text), "words for the shell to complete"),
		api.Option("args", api.ListOf(api.Text), "the arguments; by default those in arg"),
		api.Returns("table<string, any>", "options"), api.Returns("string[]", "words"),
		api.Example("local options, files = cli.parse{\n"+
			`  options = {{name = "steps", type = "integer", default = 10, help = "how many"}},`+"\n"+
			`  args = {"--steps", "5", "a.rle"},`+"\n}\nprint(options.steps, files[1])"),
	).Do(p.parse)

	module.Func("usage_error", "Say what is wrong with the command line, point to --help, and exit with status 2.",
		api.Arg("message", api.Text),
		api.Example(`if arg and #arg > 1 then cli.usage_error("one file at a time") end`),
	).Do(func(c *api.Call) error { return p.usageError(c, c.String("message")) })

	module.Func("warn", "Write a warning on standard error, and carry on.",
		api.Arg("message", api.Text),
		api.Example(`if arg and #arg > 1 then cli.warn("only the first file is read") end`),
	).Do(func(c *api.Call) error {
		c.Warnf("%s", c.String("message"))
		return nil
	})
}

func (p *program) usageError(c *api.Call, message string) error {
	t, message := c.Registry.Terminal, p.name+": "+message
	if columns, _ := t.Size(); t.Err.IsTerminal() && !strings.Contains(message, "\n") && term.Width(message) >= columns {
		message = strings.Join(term.Wrap(message, columns-1), "\n")
	}
	fmt.Fprint(t.Err, term.Clean(fmt.Sprintf("%s\nTry '%s --help'.\n", message, p.name)))
	return &lua51.Exit{Code: 2}
}

func (p *program) parse(c *api.Call) error {
	script, args := scriptArgs(c.L)
	if c.Has("args") {
		args = api.Get[[]string](c, "args")
	}
	p.name = cmp.Or(c.String("name"), script, p.name)
	command := cli.Command{Name: p.name, Summary: c.String("summary"), Epilogue: c.String("epilogue"),
		Usage: strings.Split(c.String("usage"), "\n"), Choices: api.Get[[]string](c, "choices"), Warnf: c.Warnf}
	values, err := addOptions(c, &command)
	if err != nil {
		return err
	}
	words, answer, err := command.Parse(args)
	switch {
	case err != nil:
		return p.usageError(c, err.Error())
	case answer != "":
		fmt.Fprint(c.Registry.Terminal.Out, answer)
		return &lua51.Exit{}
	case len(words) < c.Int("min"):
		return p.usageError(c, "too few arguments; it takes "+command.Usage[0])
	case c.Has("max") && len(words) > c.Int("max"):
		return p.usageError(c, "unexpected argument "+api.Quote(words[c.Int("max")]))
	}
	if err := c.Registry.PlanOutputs(plannedOutputs(api.Get[[]optionSpec](c, "options"), values)); err != nil {
		return p.usageError(c, err.Error())
	}
	return c.Return(values, api.List(words, api.Str))
}

// addOptions gives the command its options, and returns the table that they fill.
func addOptions(c *api.Call, command *cli.Command) (*lua.LTable, error) {
	values, declared := api.Table(), map[string]bool{}
	for _, spec := range api.Get[[]optionSpec](c, "options") {
		field := spec.field()
		initial, err := spec.initial()
		if err != nil {
			return nil, fmt.Errorf("the default of --%s %w", spec.Name, err)
		}
		values.RawSetString(field, initial)
		given := api.Table()
		spec.Set = func(text string) error {
			v, err := spec.convert(text)
			if err != nil {
				return err
			}
			if spec.Repeats {
				given.Append(v)
				v = given
			}
			values.RawSetString(field, v)
			return nil
		}
		command.Options, declared[spec.Name] = append(command.Options, spec.Option), true
	}
	setSeed := func(seed uint64) {
		c.Registry.Random.Seed(seed)
		values.RawSetString("seed", api.Int(seed))
	}
	for _, common := range cli.Common(setSeed, c.Registry.Terminal.SetColor) {
		if !declared[common.Name] {
			command.Options = append(command.Options, common)
		}
	}
	return values, nil
}

// scriptArgs reads the global arg.
func scriptArgs(L *lua.LState) (script string, args []string) {
	arg, ok := L.G.Global.RawGetString("arg").(*lua.LTable)
	if !ok {
		return "", nil
	}
	for i := range lua51.Length(arg) {
		args = append(args, lua.LVAsString(lua51.Item(arg, i+1)))
	}
	return lua.LVAsString(lua51.Get(arg, api.Int(0))), args
}
