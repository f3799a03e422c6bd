package prompt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/google/shlex"
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/complete"
	"github.com/gridsh/gridsh/interp/internal/editor"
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
	return []dotCommand{
		{".help", "", "list these commands and the keys", func(_, _ string) error { return s.listCommands() }},
		{".time", "CODE", "run CODE and say how long it took", s.time},
		{".load", "FILE", "run a Lua file; its top-level locals stay", func(_, path string) error { return s.load(path) }},
		{".save", "FILE", "save this sitting's successful input as a script", func(_, path string) error { return s.save(path) }},
		{".edit", "[FILE]", "open the last entry, or FILE, in $EDITOR, then run it", s.edit},
		{".vars", "", "list your variables", func(_, _ string) error { return s.inLua(s.listVariables) }},
		{".quit", "", "leave", func(_, _ string) error { return &lua51.Exit{} }},
	}
}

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
	if i < 0 {
		return api.Unknown("command", name, s.commandNames())
	}
	command, operand := s.dotCommands()[i], strings.TrimSpace(text[len(name):])
	if strings.Contains(command.operand, "FILE") {
		operand = strings.Trim(operand, `"'`)
	}
	if operand == "" && command.operand != "" && command.operand[0] != '[' {
		return fmt.Errorf("usage: %s %s", name, command.operand)
	}
	return command.run(chunkName, operand)
}

func (s *session) complete(before string) (word string, candidates []string) {
	name, operand, hasOperand := strings.Cut(before, " ")
	switch {
	case (before == "." || before[0] == '.' && isCommand(before)) && !hasOperand:
		return name, complete.Matching(name, s.commandNames())
	case name == ".load" || name == ".save" || name == ".edit":
		return operand, complete.Files(operand)
	case name == ".time":
		before = operand
	}
	return complete.Lua(s.shell.Registry, before)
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
		[2]string{"Alt-Enter", "start a new line without running"},
		[2]string{"Ctrl-C", "clear the entry, or stop what is running"},
		[2]string{"Ctrl-D", "leave"},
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

func readSource(path string) ([]byte, error) {
	return api.ReadFile(path, func(r io.Reader) ([]byte, error) { return io.ReadAll(r) })
}

// runFile runs a file whose top-level locals are to outlive it.
func (s *session) runFile(path string) error {
	source, err := readSource(path)
	if err != nil {
		return err
	}
	proto, err := lua51.CompileInteractive(source, path)
	if err != nil {
		return err
	}
	return s.shell.Interruptible(func(ctx context.Context) error {
		_, err := lua51.Call(ctx, s.shell.L, s.shell.L.NewFunctionFromProto(proto))
		return err
	})
}

func (s *session) load(path string) error {
	if err := s.runFile(path); err != nil {
		return err
	}
	// The file's own text goes into the transcript: dofile would hide its locals.
	source, err := readSource(path)
	text := strings.TrimPrefix(strings.TrimSpace(string(source)), "\ufeff")
	if strings.HasPrefix(text, "#") {
		_, text, _ = strings.Cut(text, "\n")
	}
	s.transcript = append(s.transcript, evaluated{text: text})
	return err
}

func (s *session) save(path string) error {
	usesLast := slices.ContainsFunc(s.transcript, func(e evaluated) bool {
		return slices.ContainsFunc(syntax.Code(e.text), func(t syntax.Token) bool { return t.Text == "_" })
	})
	return api.WriteFile(path, func(w io.Writer) error {
		for _, e := range s.transcript {
			switch tokens := syntax.Code(e.text); {
			case len(tokens) == 0:
			case tokens[0].Text == "return" && e.hadResult:
				fmt.Fprintln(w, "_ ="+e.text[tokens[0].End():])
			case tokens[0].Text == "return":
			case e.expression || e.hadResult && usesLast:
				fmt.Fprintln(w, "_ =", e.text)
			case tokens[0].Text == "(": // which Lua would join to the line before
				fmt.Fprintf(w, "do %s\nend\n", e.text)
			default:
				fmt.Fprintln(w, e.text)
			}
		}
		return nil
	})
}

func (s *session) edit(chunkName, path string) error {
	if path != "" {
		if err := s.runEditor(path); err != nil {
			return err
		}
		return s.load(path)
	}
	file, err := os.CreateTemp("", "gridsh-*.lua")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = fmt.Fprintln(file, s.previous)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := s.runEditor(file.Name()); err != nil {
		return err
	}
	source, err := readSource(file.Name())
	text := strings.TrimSpace(string(source))
	if err != nil || text == "" {
		return err
	}
	if s.editor != nil {
		s.editor.Remember(text)
		fmt.Fprintln(s.out, editor.Echo(s.out, text))
	}
	return s.runAll(chunkName, text)
}

func (s *session) runEditor(path string) error {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	setting := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), fallback)
	words := []string{setting}
	if _, err := exec.LookPath(setting); err != nil {
		if split, _ := shlex.Split(setting); len(split) > 0 {
			words = split
		}
	}
	_ = s.out.Flush() // the next write reports a failure
	program := exec.Command(words[0], append(words[1:], path)...)
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := program.Run(); err != nil {
		return fmt.Errorf("the editor %s failed, so nothing was run: %w", api.Quote(setting), err)
	}
	return nil
}

func (s *session) listVariables(c *api.Call) error {
	globals := s.shell.L.G.Global
	var names []string
	widest := 0
	for _, key := range api.SortedKeys(globals) {
		name, ok := key.(lua.LString)
		if ok && name != "_" && name != "arg" && s.shell.Builtin(api.Place{Key: string(name)}) != globals.RawGet(key) {
			names = append(names, string(name))
			widest = max(widest, term.Width(string(name)))
		}
	}
	columns, _ := s.shell.Terminal.Size()
	for _, name := range names {
		fmt.Fprintf(s.out, "%-*s  %s\n", widest, term.Clean(name), inspect.Line(c, globals.RawGetString(name), max(20, columns-widest-3)))
	}
	return nil
}
