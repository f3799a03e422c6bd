package prompt

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/editor"
	"github.com/gridsh/gridsh/interp/internal/stack"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// The ways in which a command ends the debugger's prompt.
var (
	errContinue = errors.New("continue")
	errStop     = errors.New("stop")
)

// breakpoint opens the debugger in the calling function.
func breakpoint(c *api.Call) error {
	shell := interp.Of(c.Registry)
	if shell == nil || !shell.Terminal.In.IsTerminal() || sharedStateOf(shell).debugging {
		return nil
	}
	frames := lua51.Frames(c.L)
	if len(frames) == 0 {
		return nil
	}
	defer stack.Detach(frames) // a function made at the prompt may outlive them
	err := debug(shell, &scope{frames: frames})
	if errors.Is(err, errStop) {
		shell.Terminal.Interrupt()
		return c.Context().Err()
	}
	return err
}

// debugFailure opens the debugger where the latest error was raised.
func (s *session) debugFailure() error {
	frames := *api.Shared[stack.Failed](s.shell.Registry)
	if len(frames) == 0 {
		return errors.New("no error has left variables to look at; breakpoint() stops a function while it runs")
	}
	err := debug(s.shell, &scope{frames: frames, readOnly: true})
	if errors.Is(err, errStop) {
		return nil
	}
	return err
}

func debug(shell *interp.Shell, sc *scope) error {
	s, err := newSession(shell)
	if err != nil {
		return err
	}
	s.scope, s.debugging = sc, true
	defer func(failed stack.Failed) {
		s.debugging = false
		*api.Shared[stack.Failed](shell.Registry) = failed // a slip in here does not replace the error
	}(*api.Shared[stack.Failed](shell.Registry))
	if t := shell.Terminal; t.In.IsTerminal() && !t.Out.IsTerminal() {
		s.out = t.Err
	}
	request := editor.Request{Prompt: "debug> ", HintAfresh: ".continue goes on · .where · .up · .down · .list · .vars · .stop · .help"}
	if sc.readOnly {
		request.HintAfresh = "Read-only · .continue leaves · .where · .up · .down · .list · .vars · .help"
	}
	s.showPlace(2)
	err = s.converse(request)
	if errors.Is(err, errContinue) {
		return nil
	}
	return err
}

func (s *session) debuggerCommands() []dotCommand {
	return []dotCommand{
		{".continue", "", "leave the debugger, and go on from a breakpoint", func(_, _ string) error { return errContinue }},
		{".stop", "", "leave the debugger, and stop the program as Ctrl-C would", func(_, _ string) error { return errStop }},
		{".where", "", "list the calls in progress", func(_, _ string) error { s.showCalls(); return nil }},
		{".up", "[N]", "go to the function that called this one", func(_, n string) error { return s.climb(n, 1) }},
		{".down", "[N]", "go back towards the innermost call", func(_, n string) error { return s.climb(n, -1) }},
		{".list", "", "show more of the code", func(_, _ string) error { s.showPlace(8); return nil }},
		{".vars", "", "list this function's locals and upvalues", func(_, _ string) error { return s.inLua(s.listLocals) }},
	}
}

// debuggerHabit gives the command for a word that other debuggers take, if it names no variable here.
func (s *session) debuggerHabit(text string) string {
	if s.scope == nil || s.lookUp(text) != lua.LNil {
		return ""
	}
	return map[string]string{
		"c": ".continue", "cont": ".continue", "continue": ".continue", "q": ".stop", "w": ".where", "where": ".where", "bt": ".where",
		"u": ".up", "up": ".up", "d": ".down", "down": ".down", "l": ".list", "list": ".list",
	}[text]
}

func (s *session) climb(operand string, direction int) error {
	count := 1
	if operand != "" {
		n, err := strconv.ParseUint(operand, 10, 31)
		if err != nil {
			return fmt.Errorf("the number of calls must be a whole number, got %s", api.Quote(operand))
		}
		count = int(n)
	}
	sc := s.scope
	to := max(0, min(sc.current+direction*count, len(sc.frames)-1))
	switch {
	case to != sc.current || count == 0:
		sc.current = to
		s.showPlace(2)
		return nil
	case direction > 0:
		return errors.New("this is the outermost call")
	}
	return errors.New("this is the innermost call")
}

func placeOf(frame *stack.Frame) string {
	return term.Clean(fmt.Sprintf("%s:%d: in %s", frame.Function.Proto.SourceName, frame.Line, frame.Title))
}

// showCalls lists the calls, innermost first as a traceback does. Those that repeat are counted.
func (s *session) showCalls() {
	sc := s.scope
	for i := 0; i < len(sc.frames); i++ {
		place, first := placeOf(&sc.frames[i]), i
		if i == sc.current {
			fmt.Fprintln(s.out, s.out.Paint(term.Bold, "→ "+place))
			continue
		}
		for i+1 < len(sc.frames) && i+1 != sc.current && placeOf(&sc.frames[i+1]) == place {
			i++
		}
		if i > first {
			place += fmt.Sprintf(" (%d calls)", i-first+1)
		}
		fmt.Fprintln(s.out, "  "+place)
	}
	if len(sc.frames) == stack.MostFrames {
		fmt.Fprintln(s.out, s.out.Paint(term.Dim, "  Any further calls are out of reach."))
	}
}

// showPlace says where the current call is, and shows so many lines of its code on either side.
func (s *session) showPlace(around int) {
	frame := s.scope.frame()
	source, first := lua51.Source(frame.Function), 1
	if file := s.scope.file(); file != nil {
		source = lua51.Source(file.Function)
	} else {
		source, first = "function"+source, frame.Function.Proto.LastLineDefined-strings.Count(source, "\n")
	}
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", "    ").Replace(strings.TrimRight(source, "\r\n"))
	lines := strings.Split(source, "\n")
	from, to := max(frame.Line-around, first), min(frame.Line+around, first+len(lines)-1)
	columns, _ := s.shell.Terminal.Size()
	digits := len(strconv.Itoa(to))
	for n := from; n <= to; n++ {
		lines[n-first] = term.Truncate(lines[n-first], max(columns-digits-5, 20))
	}
	painted := strings.Split(editor.Colored(s.out, strings.Join(lines[:max(to-first+1, 0)], "\n")), "\n")

	s.shell.Terminal.FreshLine()
	fmt.Fprintln(s.out, s.out.Paint(term.Bold, placeOf(frame)))
	for n := from; n <= to; n++ {
		margin := s.out.Paint(term.Dim, fmt.Sprintf("  %*d", digits, n))
		if n == frame.Line {
			margin = s.out.Paint(term.Bold, fmt.Sprintf("→ %*d", digits, n))
		}
		fmt.Fprintln(s.out, strings.TrimRight(margin+"  "+painted[n-first], " "))
	}
}

func (s *session) listLocals(c *api.Call) error {
	var variables []api.Field
	own := s.scope.frame().Variables
	for i, v := range own {
		hidden := slices.ContainsFunc(own[i+1:], func(inner stack.Variable) bool { return inner.Name == v.Name })
		unused := v.Name == "arg" && v.Get() == lua.LNil // Lua 5.1 gives it to every function that takes ...
		if !hidden && !unused {
			variables = append(variables, api.F(v.Name, v.Get()))
		}
	}
	for i, v := range s.scope.frame().Varargs {
		variables = append(variables, api.F(fmt.Sprintf("select(%d, ...)", i+1), v))
	}
	s.list(c, variables)
	return nil
}
