// Package editor reads an entry of one or more lines of Lua from a terminal,
// with history, completion and colour.
package editor

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/interp/term"
)

// Editor edits entries at a prompt.
type Editor struct {
	// Unfinished reports whether Enter should start another line.
	Unfinished func(text string) bool
	// Complete returns the word that before ends with, and what may replace it.
	Complete func(before string) (word string, candidates []string)

	terminal *term.Terminal
	history  *History
	core     *core
	screen   screen

	jobControl bool
	kills      killRing

	request Request
	afresh  bool
	last    action  // of the latest key
	undos   []state // the entry before each change

	search *string  // the query, during Ctrl-R
	below  []string // lines to show under the entry until the next key
	menu   *menu
}

// New makes an editor whose arrow keys and Ctrl-R reach the history.
func New(t *term.Terminal, history *History) (*Editor, error) {
	core, err := newCore(history.entries)
	return &Editor{terminal: t, history: history, core: core, screen: screen{terminal: t}, jobControl: runtime.GOOS != "windows" && runtime.GOOS != "js"}, err
}

// Request is what an entry starts as.
type Request struct {
	Text string
	// Prompt stands in for FirstPrompt.
	Prompt string
	// Hint is shown under the entry while Text is edited, and HintAfresh once it is begun afresh.
	Hint, HintAfresh string
	// Hotkeys names keys that abandon the entry, for the caller to act on.
	Hotkeys []string
}

// Entry is how editing ended: with text, or with one of the request's hotkeys.
type Entry struct {
	Text, Hotkey string
	// Afresh is set unless the text comes from the request's: that was empty, wiped out, or left for the history.
	Afresh bool
}

// ErrCancelled is what Read returns for Ctrl-C. Ctrl-D gives io.EOF.
var ErrCancelled = errors.New("entry cancelled")

// Read edits one entry.
func (e *Editor) Read(ctx context.Context, request Request) (entry Entry, err error) {
	e.terminal.FreshLine()
	leave, err := e.terminal.Enter(term.Raw | term.Paste)
	if err != nil {
		return entry, err
	}
	defer leave()
	e.request, e.last, e.undos = request, other, nil
	e.screen.prompt = cmp.Or(request.Prompt, FirstPrompt)
	e.core.begin()
	e.core.insert(request.Text)
	for done := false; !done && err == nil; {
		e.afresh = e.afresh || len(e.core.text) == 0
		if e.terminal.In.Buffered() == 0 {
			e.screen.draw(e.core.text, e.core.pos, e.linesBelow())
		}
		var key term.Key
		if key, err = e.terminal.ReadKey(ctx); slices.Contains(request.Hotkeys, key.Name) {
			entry.Hotkey, done = key.Name, true
		} else if err == nil {
			done, err = e.handle(key)
		}
	}
	entry.Afresh = e.afresh
	e.search, e.below, e.menu, e.afresh = nil, nil, nil, false
	switch {
	case entry.Hotkey != "", err == nil && len(e.core.text) == 0 && request.HintAfresh != "": // an empty entry leaves no trace there
		e.screen.erase()
	case errors.Is(err, ErrCancelled):
		e.screen.finish(e.core.text, "^C")
	default:
		e.screen.finish(e.core.text, "")
	}
	if err == nil && entry.Hotkey == "" {
		entry.Text = strings.TrimRight(string(e.core.text), " \t\n")
	}
	e.core.end(entry.Text)
	e.history.add(entry.Text)
	return entry, err
}

// Remember adds text to the history as if it had been entered.
func (e *Editor) Remember(text string) {
	e.core.begin()
	e.core.end(text)
	e.history.add(text)
}

func (e *Editor) linesBelow() []string {
	out, hint := e.terminal.Out, e.request.Hint
	if e.afresh {
		hint = e.request.HintAfresh
	}
	switch {
	case e.search != nil && strings.Contains(strings.ToLower(string(e.core.text)), strings.ToLower(*e.search)):
		return []string{out.Paint(term.Dim, "search: ") + e.screen.fit(*e.search, 8)}
	case e.search != nil:
		return []string{out.Paint(term.Red, "no match: ") + e.screen.fit(*e.search, 10)}
	case e.below == nil && hint != "":
		return []string{out.Paint(term.Dim, e.screen.fit(hint, 0))}
	}
	return e.below
}
