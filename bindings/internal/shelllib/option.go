package shelllib

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/cli"
	"github.com/gridsh/gridsh/interp/lua51"
)

// optionSpec is one entry of cli.parse's list of options.
type optionSpec struct {
	cli.Option
	kind     string
	closed   bool // only Choices are accepted
	fallback lua.LValue

	// Of an output:
	library    string
	extensions []string
}

const optionSpecType = `{name: string, short: string?, type: ("flag"|"string"|"integer"|"number"|"size"|"output")?, ` +
	`value: string?, help: string?, default: any, choices: string[]?, suggest: string[]?, repeats: boolean?, ` +
	`kind: string?, extensions: string[]?}`

func optionSpecKind() api.Kind[optionSpec] {
	return api.Fields("an option", optionSpecType, readOptionSpec,
		api.Option("name", api.Text, "").Needed(),
		api.Option("short", api.Text, ""),
		api.Option("type", api.Choice("type", "flag", "string", "integer", "number", "size", "output"), ""),
		api.Option("value", api.Text, ""),
		api.Option("help", api.Text, ""),
		api.Option("default", api.Any, ""),
		api.Option("choices", api.ListOf(api.Text), ""),
		api.Option("suggest", api.ListOf(api.Text), ""),
		api.Option("repeats", api.Bool, ""),
		api.Option("kind", api.Text, ""),
		api.Option("extensions", api.ListOf(api.Text), ""),
	)
}

func readOptionSpec(c *api.Call) (optionSpec, error) {
	spec := optionSpec{
		Option: cli.Option{Name: c.String("name"), Short: c.String("short"), Value: c.String("value"), Help: c.String("help"),
			Choices: append(api.Get[[]string](c, "choices"), api.Get[[]string](c, "suggest")...), Repeats: c.Bool("repeats")},
		kind: c.String("type"), closed: c.Has("choices"), fallback: c.Value("default"),
		library: c.String("kind"), extensions: api.Get[[]string](c, "extensions"),
	}
	if len(spec.Short) > 1 {
		return spec, api.Mismatch("short", "one letter", c.Value("short"))
	}
	if spec.kind == "" && spec.Value == "" && spec.Choices == nil || spec.kind == "flag" {
		spec.kind, spec.Value = "flag", ""
		return spec, nil
	}
	spec.Value = cmp.Or(spec.Value, map[string]string{"integer": "N", "number": "X", "size": "WxH", "output": "FILE"}[spec.kind], strings.ToUpper(spec.Name))
	if lua.LVCanConvToString(spec.fallback) {
		spec.Help += " (default " + lua51.ToString(c.L, spec.fallback) + ")"
	}
	return spec, nil
}

// convert reads an option's value from the command line.
func (spec optionSpec) convert(text string) (lua.LValue, error) {
	switch spec.kind {
	case "flag":
		on, err := strconv.ParseBool(text)
		if err != nil {
			return nil, fmt.Errorf("takes no value, got %s", api.Quote(text))
		}
		return lua.LBool(on), nil
	case "integer":
		n, err := cli.Integer(text)
		return api.Int(n), err
	case "number":
		n, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return nil, fmt.Errorf("must be a number, got %s", api.Quote(text))
		}
		return lua.LNumber(n), nil
	case "size":
		across, down, _ := strings.Cut(strings.ToLower(text), "x")
		width, err := cli.Integer(across)
		height, err2 := cli.Integer(down)
		if err != nil || err2 != nil || width < 0 || height < 0 {
			return nil, fmt.Errorf("must be WIDTHxHEIGHT, such as 40x20, got %s", api.Quote(text))
		}
		return api.Table(api.F("width", api.Int(width)), api.F("height", api.Int(height))), nil
	case "output":
		return api.Str(text), spec.checkFileName(text)
	}
	if spec.closed {
		choice, err := cli.Choose(text, spec.Choices)
		return api.Str(choice), err
	}
	return api.Str(text), nil
}

func (spec optionSpec) checkFileName(name string) error {
	if name == "" {
		return errors.New("needs a file name")
	}
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	if len(spec.extensions) > 0 && !slices.Contains(spec.extensions, extension) {
		return fmt.Errorf("must end in one of %s, with or without .gz, got %s", strings.Join(spec.extensions, ", "), api.Quote(name))
	}
	return nil
}

// field is the option's name in the table that cli.parse returns.
func (spec optionSpec) field() string { return strings.ReplaceAll(spec.Name, "-", "_") }

// plannedOutputs lists the files that the options' values say to write.
func plannedOutputs(specs []optionSpec, values *lua.LTable) (outputs []api.PlannedOutput) {
	for _, spec := range specs {
		if spec.kind != "output" {
			continue
		}
		value := values.RawGetString(spec.field())
		paths, isList := value.(*lua.LTable)
		if !isList {
			paths = api.Table()
			paths.Append(value)
		}
		for _, path := range lua51.Pairs(paths) {
			if path, ok := path.(lua.LString); ok {
				outputs = append(outputs, api.PlannedOutput{Option: "--" + spec.Name, Path: string(path), Kind: spec.library})
			}
		}
	}
	return outputs
}

// initial is the option's value until the command line gives it one.
func (spec optionSpec) initial() (lua.LValue, error) {
	v := spec.fallback
	if text, ok := v.(lua.LString); ok {
		converted, err := spec.convert(string(text))
		if err != nil {
			return nil, err
		}
		v = converted
	}
	if !spec.Repeats || spec.fallback.Type() == lua.LTTable {
		return v, nil
	}
	list := api.Table()
	list.Append(v) // nil adds nothing
	return list, nil
}
