package prompt

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/internal/syntax"
)

// evaluated is a statement or a file that was run.
type evaluated struct {
	name       string // of its entry or file
	text       string
	expression bool // it is no statement as it stands
	hadResult  bool
	isFile     bool

	failure                   string // "failed" or "was interrupted", if it did not finish
	randomBefore, randomAfter string
	called                    []*liveFunction
}

// record runs code and adds it to the transcript, with all that a script needs to repeat it.
func (s *session) record(e *evaluated, run func() error) error {
	outer := s.called
	e.randomBefore, s.called = randomState(s.shell.Random), nil
	err := run()
	e.randomAfter, e.called, s.called = randomState(s.shell.Random), s.called, outer
	if errors.Is(err, interp.ErrInterrupted) {
		e.failure = "was interrupted"
	} else if err != nil {
		e.failure = "failed"
	}
	s.transcript = append(s.transcript, *e)
	return err
}

// script is a transcript on its way to becoming a Lua file.
type script struct {
	strings.Builder
	uses     map[string]bool // the variables that it names
	random   string          // the generator's state at this point, or "" while that is unknown
	warnings []string
}

func (s *session) save(path string) error {
	sc := script{uses: map[string]bool{}}
	for _, e := range s.transcript {
		tokens := syntax.Code(e.text)
		for i, t := range tokens {
			if e.failure == "" && t.Kind == syntax.Name && (i == 0 || tokens[i-1].Text != "." && tokens[i-1].Text != ":") {
				sc.uses[t.Text] = true
			}
		}
	}
	used := func(name string) bool { return sc.uses[name] }
	if inherited := slices.DeleteFunc(slices.Clone(s.inherited), func(name string) bool { return !used(name) }); len(inherited) > 0 {
		sc.warn("what ran before the prompt opened, and set " + strings.Join(inherited, ", "))
	}
	if slices.ContainsFunc(s.startUpNames, used) {
		sc.add(s.startUpFile)
	}
	for _, e := range s.transcript {
		sc.add(e)
	}
	err := s.shell.SaveScript(path, func(w io.Writer) error {
		_, err := io.WriteString(w, sc.String())
		return err
	})
	if err == nil {
		for _, warning := range sc.warnings {
			s.warn("the script cannot replay " + warning)
		}
	}
	return err
}

func (sc *script) comment(text string) {
	sc.WriteString("-- " + strings.NewReplacer("\n", "\n-- ", "\r", "\n-- ").Replace(text) + "\n")
}

func (sc *script) warn(what string) {
	sc.comment("Not replayed: " + what + ".")
	sc.warnings = append(sc.warnings, what)
}

func (sc *script) add(e evaluated) {
	switch e.failure {
	case "":
	case "failed": // most often a slip that changed nothing, so it is worth no warning
		sc.comment(fmt.Sprintf("Left out: %s, which failed. Whatever it had changed by then is missing.", e.name))
		return
	default:
		sc.warn(fmt.Sprintf("%s, which %s", e.name, e.failure))
		return
	}
	tokens := syntax.Code(e.text)
	if !slices.ContainsFunc(tokens, func(t syntax.Token) bool { return t.Text != ";" }) {
		return
	}
	if e.isFile {
		sc.comment("From " + e.name)
	}
	if e.randomAfter != e.randomBefore {
		if sc.random != e.randomBefore && !isPlainSeeding(tokens) {
			fmt.Fprintf(sc, "random_state(%q)\n", e.randomBefore)
		}
		sc.random = e.randomAfter
	}
	code := e.statement(sc.uses["_"])
	for _, live := range e.called {
		sc.warn(fmt.Sprintf("%s, in %s", live.dependsOn, e.name))
		if live.waits && isPlainCall(tokens, live.Key) {
			sc.comment(e.text)
			return
		}
		if live.waits {
			code = fmt.Sprintf("do local real_%[1]s = %[1]s; %[1]s = function() end\n%[2]s\n%[1]s = real_%[1]s end", live.Key, code)
		}
	}
	sc.WriteString(code + "\n")
}

// isPlainSeeding reports whether the tokens are math.randomseed of a number.
func isPlainSeeding(tokens []syntax.Token) bool {
	return len(tokens) == 6 && tokens[0].Text == "math" && tokens[2].Text == "randomseed" && tokens[4].Kind == syntax.Number
}

// isPlainCall reports whether the tokens call the function of that name, and do nothing else.
func isPlainCall(tokens []syntax.Token, name string) bool {
	if len(tokens) < 3 || tokens[0].Text != name || tokens[1].Text != "(" || tokens[len(tokens)-1].Text != ")" {
		return false
	}
	return !slices.ContainsFunc(tokens[2:len(tokens)-1], func(t syntax.Token) bool { return t.Text == ":" || t.Text == "." || t.Text == "(" })
}
