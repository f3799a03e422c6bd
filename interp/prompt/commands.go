package prompt

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/help"
	"github.com/gridsh/gridsh/interp/internal/complete"
	"github.com/gridsh/gridsh/interp/internal/inspect"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// dotCommand is a command of the prompt itself.
type dotCommand struct {
	name, operand, doc string
	run                func(chunkName, operand string) error
}

func (s *session) dotCommands() []dotCommand {
	help := dotCommand{".help", "", "list these commands and the keys", func(_, _ string) error { return s.listCommands() }}
	everywhere := []dotCommand{
		{".time", "CODE", "run CODE and say how long it took", s.time},
		{".copy", "[EXPRESSION]", "put its text, or that of _, on the clipboard", s.copy},
		{".load", "FILE", "run a Lua file; its top-level locals stay", func(_, path string) error { return s.load(path) }},
		{".edit", "[FILE]", "open the last entry, or FILE, in $EDITOR, then run it", s.edit},
	}
	quit := dotCommand{".quit", "", "leave gridsh", func(_, _ string) error { return &lua51.Exit{} }}
	if s.scope != nil {
		return slices.Concat([]dotCommand{help}, s.debuggerCommands(), everywhere, []dotCommand{quit})
	}
	return slices.Concat([]dotCommand{help}, everywhere, []dotCommand{
		{".save", "FILE", "save this sitting's successful input as a script", func(_, path string) error { return s.save(path) }},
		{".dump", "FILE", "save your variables as a script that .load restores", func(_, path string) error { return s.dump(path) }},
		{".vars", "", "list your variables", func(_, _ string) error { return s.inLua(s.listVariables) }},
		{".debug", "", "look at the variables where the last error was raised", func(_, _ string) error { return s.debugFailure() }},
		quit,
	})
}

// takesCode reports whether a command is followed by Lua, which may run over several lines.
func takesCode(command string) bool { return command == ".time" || command == ".copy" }

// isCommand reports whether a line is for the prompt, and not Lua.
func isCommand(line string) bool {
	return strings.HasPrefix(line, "?") || len(line) > 1 && line[0] == '.' && syntax.IsName(line[1:2])
}

func (s *session) commandNames() (names []string) {
	for _, command := range s.dotCommands() {
		names = append(names, command.name)
	}
	return names
}

func (s *session) command(chunkName, text string) error {
	name := strings.Fields(text)[0]
	i := slices.Index(s.commandNames(), name)
	if i < 0 && slices.ContainsFunc(s.debuggerCommands(), func(c dotCommand) bool { return c.name == name }) {
		return fmt.Errorf("%s works in the debugger, which breakpoint() opens, or .debug after an error", name)
	}
	if i < 0 {
		return api.Unknown("command", name, s.commandNames())
	}
	command, operand := s.dotCommands()[i], strings.TrimSpace(text[len(name):])
	if strings.Contains(command.operand, "FILE") {
		operand = expandHome(strings.Trim(operand, `"'`))
	}
	if operand == "" && command.operand != "" && command.operand[0] != '[' {
		return fmt.Errorf("usage: %s %s", name, command.operand)
	}
	return command.run(chunkName, operand)
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}

func (s *session) complete(before string) (word string, candidates []string) {
	name, operand, hasOperand := strings.Cut(before, " ")
	switch {
	case (before == "." || before[0] == '.' && isCommand(before)) && !hasOperand:
		return name, complete.Matching(name, s.commandNames())
	case name == ".load" || name == ".save" || name == ".dump" || name == ".edit":
		path := expandHome(operand)
		for _, file := range complete.Files(path) {
			candidates = append(candidates, operand+file[len(path):])
		}
		return operand, candidates
	case before[0] == '?' && syntax.IsName(before[1:]):
		_, variables := complete.Lua(s.shell.Registry, s.names(), before[1:])
		return before[1:], complete.Matching(before[1:], append(variables, help.Topics(s.shell.Registry)...))
	case takesCode(name):
		before = operand
	}
	return complete.Lua(s.shell.Registry, s.names(), before)
}

func (s *session) listCommands() error {
	var commands [][2]string
	for _, command := range s.dotCommands() {
		commands = append(commands, [2]string{strings.TrimSpace(command.name + " " + command.operand), command.doc})
	}
	columns, _ := s.shell.Terminal.Size()
	_, err := fmt.Fprint(s.out, term.Glossary(append(commands,
		[2]string{"?WORD", "help on a function, module or object, or a search"},
		[2]string{"_", "the last result; a ; at the end of an entry hides it"},
		[2]string{"Tab", "complete a name, option, choice or file"},
		[2]string{"Up, Ctrl-R", "recall and search earlier entries"},
		[2]string{"Ctrl-W, Ctrl-Y", "cut a word, and put it back; Ctrl-_ undoes"},
		[2]string{"Alt-Enter", "start a new line without running"},
		[2]string{"Ctrl-C", "clear the entry, or stop what is running"},
		[2]string{"Ctrl-D", "leave this prompt"},
	), columns))
	return err
}

func (s *session) time(chunkName, code string) error {
	started := time.Now()
	results, err := s.evaluate(chunkName, syntax.Statement{Text: code})
	took := time.Since(started)
	if err == nil {
		err = s.show(results)
	}
	if err == nil {
		precision := time.Duration(1)
		for took/precision >= 1000 {
			precision *= 10
		}
		t := s.shell.Terminal
		t.FreshLine()
		fmt.Fprintln(t.Err, t.Err.Paint(term.Dim, "time: "+took.Round(precision).String()))
	}
	return err
}

// variableNames lists the globals that the user has set, in order.
func (s *session) variableNames() (names []string) {
	globals := s.shell.L.G.Global
	for key, value := range lua51.Pairs(globals) {
		name, ok := key.(lua.LString)
		if ok && name != "_" && name != "arg" && s.shell.Builtin(api.Place{Key: string(name)}) != value {
			names = append(names, string(name))
		}
	}
	slices.Sort(names)
	return names
}

func (s *session) variables() (variables []api.Field) {
	for _, name := range s.variableNames() {
		variables = append(variables, api.F(name, s.shell.L.G.Global.RawGetString(name)))
	}
	return variables
}

func (s *session) listVariables(c *api.Call) error {
	s.list(c, s.variables())
	return nil
}

// list writes each variable on a line.
func (s *session) list(c *api.Call, variables []api.Field) {
	widest := 0
	for _, v := range variables {
		widest = max(widest, term.Width(v.Name))
	}
	columns, _ := s.shell.Terminal.Size()
	for _, v := range variables {
		fmt.Fprintf(s.out, "%-*s  %s\n", widest, term.Clean(v.Name), inspect.Line(c, v.Value, max(20, columns-widest-3)))
	}
}
