// Package cli parses command lines, for the program itself and for its Lua
// commands, so that all of them take, explain and complete options alike.
package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

// Option is one option of a command.
type Option struct {
	Name, Short string
	Value       string // what help calls its value; empty for a flag
	Help        string
	Choices     []string // for completion
	Set         func(text string) error
	Repeats     bool // it is meant to be given several times
}

// Command is a command's options and help.
type Command struct {
	Name, Summary string
	Usage         []string // each follows the name on a line of help
	Options       []Option
	Choices       []string // operands, for completion
	Epilogue      string
	// OptionsFirst ends the options at the first operand.
	OptionsFirst bool
	// Warnf, if set, is told of an option whose value a later one replaces.
	Warnf func(format string, args ...any)
}

// CompleteWord, as a first argument, asks for the completions of the last one.
const CompleteWord = "__complete"

// Common returns the options that every command takes.
func Common(setSeed func(uint64), setColor func(mode string)) []Option {
	return []Option{
		{Name: "seed", Value: "N", Help: "make random choices repeatable", Set: func(text string) error {
			n, err := Integer(text)
			if err != nil || n < 0 {
				return fmt.Errorf("must be a whole number from 0 to 2^53, got %s", api.Quote(text))
			}
			setSeed(uint64(n))
			return nil
		}},
		{Name: "color", Value: "WHEN", Help: "auto, always or never", Choices: term.ColorModes(), Set: func(text string) error {
			mode, err := Choose(text, term.ColorModes())
			if err == nil {
				setColor(mode)
			}
			return err
		}},
	}
}

// Integer reads a whole number that Lua can hold exactly: 1000, 1e3 or 2^10.
func Integer(text string) (int64, error) {
	const largest = 1 << 53
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && (n > largest || n < -largest) {
		return 0, fmt.Errorf("must be at most 2^53, got %s", text)
	}
	base, exponent, power := strings.Cut(text, "^")
	n, err := strconv.ParseFloat(base, 64)
	if power && err == nil {
		var e float64
		e, err = strconv.ParseFloat(exponent, 64)
		n = math.Pow(n, e)
	}
	if err != nil || n != math.Trunc(n) {
		return 0, fmt.Errorf("must be a whole number, got %s", api.Quote(text))
	}
	if math.Abs(n) > largest {
		return 0, fmt.Errorf("must be at most 2^53, got %s", text)
	}
	return int64(n), nil
}

// Choose returns the choice that text names.
func Choose(text string, choices []string) (string, error) {
	for _, choice := range choices {
		if api.Fold(choice) == api.Fold(text) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("has an %w", api.Unknown("value", text, choices))
}

// Parse sets the options and returns the operands. If the arguments ask for
// help or completions, it returns those as the answer instead, which is then
// never empty.
func (c *Command) Parse(args []string) (operands []string, answer string, err error) {
	if len(args) > 1 && args[0] == CompleteWord {
		return nil, strings.Join(c.complete(args[1:]), "\n") + "\n", nil
	}
	flags := pflag.NewFlagSet(c.Name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SetInterspersed(!c.OptionsFirst)
	for _, o := range c.Options {
		if flags.Lookup(o.Name) != nil || o.Short != "" && flags.ShorthandLookup(o.Short) != nil {
			return nil, "", fmt.Errorf("the option --%s, or its letter, is declared twice", o.Name)
		}
		flags.FuncP(o.Name, o.Short, "", c.setter(o))
		if o.Value == "" {
			flags.Lookup(o.Name).NoOptDefVal = "true"
		}
	}
	var unknown *pflag.NotExistError
	var missing *pflag.ValueRequiredError
	var invalid *pflag.InvalidValueError
	err = flags.Parse(args)
	switch {
	case errors.Is(err, pflag.ErrHelp):
		return nil, c.help(), nil
	case errors.As(err, &unknown) && unknown.GetSpecifiedShortnames() != "":
		return nil, "", fmt.Errorf("unknown option %s", api.Quote("-"+unknown.GetSpecifiedName()))
	case errors.As(err, &unknown):
		name := "--" + unknown.GetSpecifiedName()
		return nil, "", fmt.Errorf("unknown option %s%s", api.Quote(name), api.Suggest(name, c.names()))
	case errors.As(err, &missing):
		return nil, "", fmt.Errorf("--%s needs a value", missing.GetFlag().Name)
	case errors.As(err, &invalid):
		return nil, "", fmt.Errorf("--%s %w", invalid.GetFlag().Name, invalid.Unwrap())
	default:
		return flags.Args(), "", err
	}
}

// setter is o.Set, with a warning when it replaces another value.
func (c *Command) setter(o Option) func(string) error {
	if o.Repeats || c.Warnf == nil {
		return o.Set
	}
	var earlier *string
	return func(text string) error {
		if err := o.Set(text); err != nil {
			return err
		}
		if earlier != nil && *earlier != text {
			c.Warnf("--%s is given twice: %s is used, and %s is not", o.Name, api.Quote(text), api.Quote(*earlier))
		}
		earlier = &text
		return nil
	}
}

func (c *Command) names() []string {
	names := []string{"--help"}
	for _, o := range c.Options {
		names = append(names, "--"+o.Name)
	}
	return names
}

func (c *Command) complete(words []string) []string {
	word, candidates := words[len(words)-1], c.Choices
	if strings.HasPrefix(word, "-") {
		candidates = c.names()
	}
	for _, o := range c.Options {
		if len(words) > 1 && words[len(words)-2] == "--"+o.Name && o.Value != "" {
			candidates = o.Choices
		}
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(candidate string) bool { return !strings.HasPrefix(candidate, word) })
}

const helpWidth = 80

func (c *Command) help() string {
	var text strings.Builder
	heading := "Usage:"
	for _, usage := range c.Usage {
		fmt.Fprintln(&text, strings.TrimRight(fmt.Sprintf("%-6s %s %s", heading, c.Name, usage), " "))
		heading = ""
	}
	if c.Summary != "" {
		fmt.Fprintf(&text, "\n%s\n", strings.Join(term.Wrap(c.Summary, helpWidth), "\n"))
	}
	var rows [][2]string
	for _, o := range append(slices.Clone(c.Options), Option{Name: "help", Help: "show this text"}) {
		label := strings.TrimSpace("--" + o.Name + " " + o.Value)
		if o.Short != "" {
			label = "-" + o.Short + ", " + label
		}
		rows = append(rows, [2]string{label, o.Help})
	}
	text.WriteString("\nOptions:\n" + term.Glossary(rows, helpWidth))
	if c.Epilogue != "" {
		text.WriteString("\n" + strings.TrimRight(c.Epilogue, "\n") + "\n")
	}
	return text.String()
}
