package prompt

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/internal/editor"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// page is a document that takes a lesson from top to bottom. It is written whatever the lesson prints.
type page interface {
	io.Writer
	// Begin comes first. The title is the lesson's name if it has none.
	Begin(title string)
	Paragraph(text string)
	Verbatim(text string)
	List(items []string, numbered bool)
	// Code takes pieces of text, each after its kind: "", "keyword", "string", "number" or "comment".
	Code(pieces [][2]string)
	Error(message string)
}

// Play presents Lua source as a lesson. Comments are the narration, and each
// step waits at the prompt to be run or edited. Off a terminal it plays
// straight through, and stops at the first error.
func Play(shell *interp.Shell, name, source string) error {
	return Present(shell, name, source, 1, nil)
}

// Present is Play from the step numbered first, once those before it have run unseen.
// Given a page, it plays straight through onto that.
func Present(shell *interp.Shell, name, source string, first int, to page) error {
	s, err := newSession(shell)
	if err != nil {
		return err
	}
	l := newLesson(s, name, source)
	if count := len(l.steps) - 1; first > max(count, 1) {
		return fmt.Errorf("there is no step %d: the lesson has %d", first, count)
	}
	// A script must not take the player's arguments for its own.
	globals, arguments := shell.L.G.Global, shell.L.NewTable()
	lua51.Set(arguments, lua.LNumber(0), lua.LString(name))
	defer globals.RawSetString("arg", globals.RawGetString("arg"))
	globals.RawSetString("arg", arguments)

	err = l.playFrom(max(first-1, 0), to)
	if errors.Is(err, interp.ErrInterrupted) {
		shell.Terminal.Interrupt() // Ctrl-C has stopped one statement, and the caller must stop too
	}
	return err
}

func (l *lesson) playFrom(first int, to page) error {
	if err := l.runUnseen(first, to == nil && l.canEdit()); err != nil {
		return err
	}
	if to != nil {
		return l.writePage(first, to)
	}
	if first > 0 {
		if title := l.title(); title != "" {
			fmt.Fprintln(l.out, l.out.Paint(term.Bold+";"+term.Underlined, title))
		}
		fmt.Fprintln(l.out, l.out.Paint(term.Dim, fmt.Sprintf("From step %d. The steps before it have been run.", first+1)))
	}
	if l.canEdit() {
		return l.present(first)
	}
	for i := first; i < len(l.steps); i++ {
		l.narrate(i)
		if code := l.steps[i].code(); code != "" {
			fmt.Fprintln(l.out, editor.Echo(l.out, code))
		}
		if err := l.runStep(i, func(message string) { fmt.Fprintln(l.out, l.out.Paint(term.Red, message)) }); err != nil {
			return err
		}
	}
	return nil
}

// runUnseen runs so many steps, without showing them or waiting for anything.
func (l *lesson) runUnseen(count int, undoable bool) error {
	if count == 0 {
		return nil
	}
	defer l.shell.Terminal.Divert(io.Discard)()
	defer l.skip("sleep", "view")()
	for i := range count {
		if undoable && i >= count-stepsBack {
			l.remember(i)
		}
		if err := l.runStep(i, func(string) {}); err != nil {
			return err
		}
	}
	return nil
}

// runStep runs a step as it is written. It passes show the message of an error that is raised on purpose.
func (l *lesson) runStep(i int, show func(message string)) error {
	for _, statement := range l.steps[i].statements {
		err := l.run(l.name, statement)
		if !failsOnPurpose(statement) || endsSession(err) || errors.Is(err, interp.ErrInterrupted) {
			if err != nil {
				return err
			}
			continue
		}
		if err == nil {
			return fmt.Errorf("%s:%d: this is marked %q, but raised none", l.name, statement.Line, errorMark)
		}
		failure := lua51.AsError(err)
		message := failure.Message
		if failure.Chunk == l.name && failure.Line >= statement.Line {
			message = withoutPlace(failure)
		}
		show(term.Clean(message + l.suggestGlobal(failure.Global)))
	}
	return nil
}

func (l *lesson) writePage(first int, to page) error {
	to.Begin(cmp.Or(l.title(), l.name))
	defer l.shell.Terminal.Divert(to)()
	defer l.skip("sleep")()
	for i := first; i < len(l.steps); i++ {
		writeNarration(to, l.steps[i].narration)
		if code := l.steps[i].code(); code != "" {
			to.Code(piecesOf(code))
		}
		if err := l.runStep(i, to.Error); err != nil {
			return err
		}
	}
	return nil
}

func writeNarration(to page, paragraphs []paragraph) {
	for len(paragraphs) > 0 {
		// Lines of one list, or of one indented block, go together.
		kind, texts := paragraphs[0].kind, []string{paragraphs[0].text}
		for _, next := range paragraphs[1:] {
			if kind == prose || next.kind != kind || next.apart && kind == verbatim {
				break
			}
			texts = append(texts, next.text)
		}
		paragraphs = paragraphs[len(texts):]
		switch kind {
		case title:
		case prose:
			to.Paragraph(texts[0])
		case verbatim:
			to.Verbatim(strings.Join(texts, "\n"))
		case bullet, numbered:
			to.List(texts, kind == numbered)
		}
	}
}

func piecesOf(code string) (pieces [][2]string) {
	kinds := map[syntax.Kind]string{syntax.Keyword: "keyword", syntax.String: "string", syntax.Number: "number", syntax.Comment: "comment"}
	done := 0
	for _, t := range syntax.Scan(code) {
		if kinds[t.Kind] != "" {
			pieces = append(pieces, [2]string{"", code[done:t.Start]}, [2]string{kinds[t.Kind], t.Text})
			done = t.End()
		}
	}
	return append(pieces, [2]string{"", code[done:]})
}
