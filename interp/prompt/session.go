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
	"github.com/gridsh/gridsh/interp/internal/editor"
	"github.com/gridsh/gridsh/interp/internal/inspect"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// session is one sitting at the prompt.
type session struct {
	shell  *interp.Shell
	editor *editor.Editor // nil off a terminal
	out    *term.Output

	entries    int
	transcript []evaluated
	previous   string // the last entry of Lua, for .edit
}

// evaluated is a statement that ran without an error.
type evaluated struct {
	text       string
	expression bool // it is no statement as it stands
	hadResult  bool
}

// enter runs an entry, and tells the user if it fails. The only error that it
// returns is one that must end the session.
func (s *session) enter(text string) (succeeded bool, err error) {
	s.entries++
	name := fmt.Sprintf("input %d", s.entries)
	if err = s.runAll(name, text); err == nil || endsProgram(err) {
		return err == nil, err
	}
	failure := lua51.AsError(err)
	// The place adds nothing if it is the one line that was just typed.
	if failure.Chunk == name && failure.Line == 1 && !strings.Contains(text, "\n") {
		err = errors.New(failure.Cause)
		if failure.Function != "" {
			err = fmt.Errorf("%s: %w", failure.Function, err)
		}
	}
	s.shell.Report("", fmt.Errorf("%w%s", err, s.suggestGlobal(failure.Global)))
	return false, nil
}

// suggestGlobal words a hint at the name nearest to that of a global that is not set.
func (s *session) suggestGlobal(name string) string {
	if len(name) < 3 { // any short name is near some other
		return ""
	}
	var names []string
	for _, key := range api.SortedKeys(s.shell.L.G.Global) {
		names = append(names, key.String())
	}
	return api.Suggest(name, names)
}

func endsProgram(err error) bool {
	var exit *lua51.Exit
	return errors.As(err, &exit)
}

// runAll runs the statements of an entry as if each had been typed alone, up to the first error.
func (s *session) runAll(name, text string) error {
	if line, rest, _ := strings.Cut(strings.TrimSpace(text), "\n"); isCommand(line) && !strings.HasPrefix(line, ".time") {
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
		return s.explain(strings.TrimSpace(text[1:]))
	case isCommand(text):
		return s.command(name, text)
	case isQuestion(text):
		return s.explain(strings.TrimRight(text, "?"))
	case s.isFarewell(text):
		return &lua51.Exit{}
	}
	results, err := s.evaluate(name, statement)
	if err != nil {
		return err
	}
	return s.show(results)
}

// isQuestion reports whether text is a name and a question mark, as in "g:step?".
func isQuestion(text string) bool {
	topic := strings.TrimRight(text, "?")
	return topic != text && syntax.IsName(strings.NewReplacer(".", "", ":", "").Replace(topic))
}

// isFarewell reports whether text is how one leaves other prompts, and means nothing else here.
func (s *session) isFarewell(text string) bool {
	word := strings.TrimSuffix(text, "()")
	return (word == "exit" || word == "quit") && s.shell.L.G.Global.RawGetString(word) == lua.LNil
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
	err = s.shell.Interruptible(func(ctx context.Context) (err error) {
		results, err = lua51.Call(ctx, s.shell.L, s.shell.L.NewFunctionFromProto(proto))
		return err
	})
	if err != nil {
		return nil, err
	}
	s.transcript = append(s.transcript, evaluated{strings.TrimSpace(text), expression, len(results) > 0})
	if len(results) > 0 {
		s.shell.L.G.Global.RawSetString("_", results[0])
	}
	if hidden {
		return nil, nil
	}
	return results, nil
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
	v := s.shell.L.G.Global.RawGetString(variable)
	if class := api.ClassOf(v); class != nil && slices.Contains(class.MethodNames(), method) {
		about = lua.LString(class.Noun() + ":" + method)
	} else if class != nil || v.Type() == lua.LTFunction && !isMethod {
		about = v
	}
	return s.shell.Interruptible(func(ctx context.Context) error { return help.Show(ctx, s.shell.Registry, about) })
}
