// Package prompt evaluates what a person types, and shows the results. It also
// plays a script as a lesson, a statement at a time.
package prompt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/help"
	"github.com/gridsh/gridsh/interp/internal/inspect"
	"github.com/gridsh/gridsh/interp/internal/stack"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// session is one prompt: the shell's own, a lesson's or the debugger's.
type session struct {
	*sharedState
	shell *interp.Shell
	out   *term.Output
	scope *scope // nil outside the debugger

	entries     int
	previous    string // the last entry of Lua, for .edit
	unread      string // a line that was read only to see that the entry before it had ended
	afterPasted bool   // the last entry was a pattern

	// For .save:
	transcript   []evaluated
	inherited    []string // the variables that there were when it began
	startUpFile  evaluated
	startUpNames []string // the variables that that made
}

// enter runs an entry, and tells the user if it fails. The only error that it
// returns is one that must end the session.
func (s *session) enter(text string) (succeeded bool, err error) {
	s.entries++
	name := fmt.Sprintf("input %d", s.entries)
	if s.scope != nil {
		name = fmt.Sprintf("debug %d", s.entries)
	}
	if err = s.runAll(name, text); err == nil || endsSession(err) {
		return err == nil, err
	}
	s.report(err, name, text)
	return false, nil
}

// report tells the user why an entry failed.
func (s *session) report(err error, name, text string) {
	failure := *lua51.AsError(err)
	s.dropOuterCalls(&failure)
	// The place adds nothing if it is the one line that was just typed.
	if failure.Chunk == name && failure.Line == 1 && !strings.Contains(text, "\n") {
		failure.Message, failure.Traceback = withoutPlace(&failure), ""
	}
	failure.Message += s.suggestGlobal(failure.Global)
	var raised *lua51.Error
	if !errors.As(err, &raised) { // it leaves the last error to .debug
		s.shell.Report("", errors.New(failure.Message))
		return
	}
	s.shell.Report("", &failure)
	t, failed := s.shell.Terminal, *api.Shared[stack.Failed](s.shell.Registry)
	if len(failed) > 0 && failed[0].Function.Proto.LineDefined > 0 && s.canEdit() && !s.hinted && !s.debugging {
		fmt.Fprintln(t.Err, t.Err.Paint(term.Dim, ".debug looks at the variables there."))
		s.hinted = true
	}
}

// dropOuterCalls leaves out the calls that opened a lesson or the debugger, which had no part in an entry's failure.
func (s *session) dropOuterCalls(failure *lua51.Error) {
	outer := len(lua51.Frames(s.shell.L))
	own := len(failure.Frames) - outer
	if outer == 0 || own < 0 || len(failure.Frames) == stack.MostFrames {
		return
	}
	lines := strings.Split(failure.Traceback, "\n")
	if len(lines) == 1+len(failure.Frames) { // a heading, and none left out
		failure.Traceback = strings.Join(lines[:1+own], "\n")
	}
	failure.Frames = failure.Frames[:own]
}

func withoutPlace(failure *lua51.Error) string {
	if failure.Function == "" {
		return failure.Cause
	}
	return failure.Function + ": " + failure.Cause
}

// suggestGlobal words a hint at the name nearest to that of a global that is not set.
func (s *session) suggestGlobal(name string) string {
	if len(name) < 3 { // any short name is near some other
		return ""
	}
	var names []string
	for _, table := range slices.Compact([]*lua.LTable{s.names(), s.shell.L.G.Global}) {
		for _, key := range api.SortedKeys(table) {
			names = append(names, key.String())
		}
	}
	if slices.Contains(names, name) { // a local, which the debugger takes for a global
		return ""
	}
	return api.Suggest(name, names)
}

func endsSession(err error) bool {
	var exit *lua51.Exit
	return errors.As(err, &exit) || errors.Is(err, errContinue) || errors.Is(err, errStop)
}

// runAll runs the statements of an entry as if each had been typed alone, up to the first error.
func (s *session) runAll(name, text string) error {
	if p := s.cutPasted(text); p.hasCells || p.isTail {
		return s.runPasted(name, p)
	}
	s.afterPasted = false
	line, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if isCommand(line) && !takesCode(strings.Fields(line)[0]) {
		if err := s.run(name, syntax.Statement{Text: line}); err != nil {
			return err
		}
		return s.runAll(name, rest)
	}
	if strings.TrimSpace(text) != "" {
		s.previous = text
	}
	for _, statement := range syntax.Split(text, unfinishedStatement) {
		if err := s.run(name, statement); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) run(name string, statement syntax.Statement) error {
	switch text := statement.Text; {
	case text == "":
		return nil
	case text == "help":
		return s.explain("")
	case text[0] == '?':
		return s.explain(unquoted(strings.TrimSpace(text[1:])))
	case isCommand(text):
		return s.command(name, text)
	case isQuestion(text):
		return s.explain(strings.TrimRight(text, "?"))
	case s.debuggerHabit(text) != "":
		return s.command(name, s.debuggerHabit(text))
	case s.isFarewell(text):
		return &lua51.Exit{}
	}
	results, err := s.evaluate(name, statement)
	if err != nil {
		return err
	}
	return s.show(results)
}

// unquoted takes off the quotes in ?"solve", which stand for those of help("solve").
func unquoted(topic string) string {
	if len(topic) > 1 && strings.Contains(`"'`, topic[:1]) && topic[len(topic)-1] == topic[0] {
		return topic[1 : len(topic)-1]
	}
	return topic
}

// isQuestion reports whether text is a name and a question mark, as in "g:step?".
func isQuestion(text string) bool {
	topic := strings.TrimRight(text, "?")
	return topic != text && syntax.IsName(strings.NewReplacer(".", "", ":", "").Replace(topic))
}

// isFarewell reports whether text is how one leaves other prompts, and means nothing else here.
func (s *session) isFarewell(text string) bool {
	word := strings.TrimSuffix(text, "()")
	return (word == "exit" || word == "quit") && s.lookUp(word) == lua.LNil
}

// evaluate runs a statement or an expression, and returns the results to show.
// In "x = 1; x + 1" those are the last clause's.
func (s *session) evaluate(name string, statement syntax.Statement) (results []lua.LValue, err error) {
	for _, clause := range statement.Clauses() {
		if results, err = s.evaluateClause(name, clause); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (s *session) evaluateClause(name string, statement syntax.Statement) (results []lua.LValue, err error) {
	text, tokens := statement.Text, syntax.Code(statement.Text)
	hidden := len(tokens) > 0 && tokens[len(tokens)-1].Text == ";"
	proto, expression, err := compile(name, strings.Repeat("\n", max(statement.Line-1, 0))+text)
	if err != nil {
		return nil, err
	}
	e := &evaluated{name: name, text: strings.TrimSpace(text), expression: expression}
	err = s.record(e, func() (err error) {
		results, err = s.call(proto, nil)
		e.hadResult = len(results) > 0
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(results) > 0 {
		s.shell.L.G.Global.RawSetString("_", results[0])
	}
	if hidden {
		return nil, nil
	}
	return results, nil
}

// call runs a chunk, in the globals unless it is given an environment. In the debugger, it sees the current function's variables.
func (s *session) call(proto *lua.FunctionProto, environment *lua.LTable) (results []lua.LValue, err error) {
	chunk := s.shell.L.NewFunctionFromProto(proto)
	var arguments []lua.LValue
	if environment != nil {
		chunk.Env = environment
	} else if s.scope != nil {
		chunk.Env, arguments = s.scope.environment(s.shell.L), s.scope.frame().Varargs
	}
	err = s.shell.Interruptible(func(ctx context.Context) (err error) {
		results, err = lua51.Call(ctx, s.shell.L, chunk, arguments...)
		return err
	})
	return results, err
}

// inLua runs Go code that may call metamethods, so that it can fail or be interrupted like Lua.
func (s *session) inLua(body func(*api.Call) error) error {
	return s.shell.Interruptible(func(ctx context.Context) error { return s.shell.Registry.Run(ctx, body) })
}

// show draws the results that are objects, and writes the others on a line.
func (s *session) show(results []lua.LValue) error {
	if len(results) == 0 {
		return nil
	}
	s.shell.Terminal.FreshLine()
	columns, _ := s.shell.Terminal.Size()
	return s.inLua(func(c *api.Call) error {
		var texts []string
		flush := func() {
			if len(texts) > 0 {
				fmt.Fprintln(s.out, strings.Join(texts, "\t"))
			}
			texts = nil
		}
		defer flush()
		for _, v := range results {
			if api.ClassOf(v) != nil {
				flush()
				if drawn, err := s.shell.Draw(c, v); err != nil {
					return err
				} else if drawn {
					continue
				}
			}
			texts = append(texts, inspect.Text(c, v, columns))
		}
		return nil
	})
}

// explain answers "?topic". A variable that holds an object or a function
// stands for it, and "g:step" for that object's method.
func (s *session) explain(topic string) error {
	var about lua.LValue = lua.LString(topic)
	variable, method, isMethod := strings.Cut(strings.ReplaceAll(topic, ".", ":"), ":")
	v := s.lookUp(variable)
	if class := api.ClassOf(v); class != nil && slices.Contains(class.MethodNames(), method) {
		about = lua.LString(class.Noun() + ":" + method)
	} else if class != nil || v.Type() == lua.LTFunction && !isMethod {
		about = v
	}
	return s.shell.Interruptible(func(ctx context.Context) error { return help.Show(ctx, s.shell.Registry, about) })
}
