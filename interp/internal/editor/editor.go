// Package editor reads an entry of one or more lines of Lua from a terminal,
// with history, completion and colour.
package editor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridsh/gridsh/interp/internal/syntax"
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

	search *string  // the query, during Ctrl-R
	below  []string // lines to show under the entry until the next key
	menu   *menu
}

// New makes an editor whose arrow keys and Ctrl-R reach the history.
func New(t *term.Terminal, history *History) (*Editor, error) {
	core, err := newCore(history.entries)
	return &Editor{terminal: t, history: history, core: core, screen: screen{terminal: t}}, err
}

// Request is what an entry starts as.
type Request struct {
	Text string
	Hint string // shown under the entry while it is edited
	// Hotkeys names keys that abandon the entry, for the caller to act on.
	Hotkeys []string
}

// Entry is how editing ended: with text, or with one of the request's hotkeys.
type Entry struct{ Text, Hotkey string }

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
	e.core.begin()
	e.core.insert(request.Text)
	for done := false; !done && err == nil; {
		if e.terminal.In.Buffered() == 0 {
			e.screen.draw(e.core.text, e.core.pos, e.linesBelow(request.Hint))
		}
		var key term.Key
		if key, err = e.terminal.ReadKey(ctx); slices.Contains(request.Hotkeys, key.Name) {
			entry.Hotkey, done = key.Name, true
		} else if err == nil {
			done, err = e.handle(key)
		}
	}
	e.search, e.below, e.menu = nil, nil, nil
	switch {
	case entry.Hotkey != "":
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

func (e *Editor) linesBelow(hint string) []string {
	out := e.terminal.Out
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

func isCharacter(key term.Key) bool { return utf8.RuneCountInString(key.Name) == 1 }

// handle applies a key, and reports whether the entry is finished.
func (e *Editor) handle(key term.Key) (done bool, err error) {
	c := e.core
	if key.Name == "resize" {
		e.screen.resized()
		return false, nil
	}
	if e.search != nil && e.handleSearch(key) {
		return false, nil
	}
	if e.below = nil; key.Name != "tab" && key.Name != "shift-tab" {
		e.menu = nil
	}
	start, end := c.lineAround(c.pos)
	switch key.Name {
	case "enter":
		if !e.Unfinished(string(c.text)) {
			return true, nil
		}
		e.newLine()
	case "alt-enter":
		e.newLine()
	case "ctrl-c":
		return false, ErrCancelled
	case "ctrl-d", "delete":
		if len(c.text) > 0 {
			c.press(keyDelete)
		} else if key.Name == "ctrl-d" {
			return false, io.EOF
		}
	case "ctrl-z":
		e.screen.finish(c.text, "")
		e.terminal.Suspend()
	case "ctrl-l":
		fmt.Fprint(e.terminal.Out, "\x1b[H\x1b[2J")
	case "ctrl-t":
		if len(c.text) > 1 { // with one character, readline puts the cursor past the end
			c.press(keyTranspose)
		}
	case "ctrl-r":
		e.search = new("")
		c.press(keySearch)
	case "tab", "shift-tab":
		e.tab(key.Name == "shift-tab")
	case "paste":
		c.insert(term.Clean(key.Text))
	case "home", "ctrl-a":
		c.moveTo(start)
	case "end", "ctrl-e":
		c.moveTo(end)
	case "ctrl-k":
		e.kill(keyKill, c.pos, min(max(end, c.pos+1), len(c.text)))
	case "ctrl-u":
		e.kill(keyKillFront, start, c.pos)
	case "up":
		e.changeLine(start-1, keyPrevious)
	case "down":
		e.changeLine(end+1, keyNext)
	default:
		if isCharacter(key) {
			c.press(term.Clean(key.Name))
			e.outdent()
		} else if editing, ok := editingKeys()[key.Name]; ok {
			c.press(editing)
		}
	}
	return false, nil
}

// handleSearch applies a key during Ctrl-R. One that it does not know ends the
// search, and then has its usual meaning.
func (e *Editor) handleSearch(key term.Key) (handled bool) {
	switch {
	case isCharacter(key):
		*e.search += term.Clean(key.Name)
		e.core.press(term.Clean(key.Name))
	case key.Name == "backspace":
		_, size := utf8.DecodeLastRuneInString(*e.search)
		*e.search = (*e.search)[:len(*e.search)-size]
		e.core.press(keyBackspace)
	case key.Name == "ctrl-r":
		e.core.press(keySearch)
	case key.Name == "ctrl-c" || key.Name == "ctrl-g":
		e.search = nil
		e.core.press(keyAbort)
	default:
		e.search = nil
		e.core.press(keyIdle)
		return key.Name == "tab"
	}
	return true
}

// kill removes a range of the cursor's line. readline's keys know no lines, so
// they get the range alone, which keeps it for Ctrl-Y.
func (e *Editor) kill(key string, from, to int) {
	c := e.core
	whole, cursor := c.text, c.pos
	c.replace(0, len(whole), string(whole[from:to]))
	c.moveTo(cursor - from)
	c.press(key)
	c.insert(string(whole[:from]) + string(whole[to:]))
	c.moveTo(from)
}

// changeLine moves the cursor to the line that pos is on, or past the entry's
// ends presses a key that walks the history.
func (e *Editor) changeLine(pos int, historyKey string) {
	c := e.core
	if pos < 0 || pos > len(c.text) {
		c.press(historyKey)
		return
	}
	current, _ := c.lineAround(c.pos)
	start, end := c.lineAround(pos)
	c.moveTo(min(start+c.pos-current, end))
}

const indentation = "  "

// newLine indents, except within a string, and when more keys are already
// waiting: those are pasted, and bring their own indentation.
func (e *Editor) newLine() {
	before, depth := string(e.core.text[:e.core.pos]), 0
	if e.terminal.In.Buffered() == 0 && !syntax.InsideToken(before) {
		depth = syntax.Indent(before)
	}
	e.core.insert("\n" + strings.Repeat(indentation, depth))
}

// outdent takes back a level when a line has just become a block's closing word.
func (e *Editor) outdent() {
	c := e.core
	start, _ := c.lineAround(c.pos)
	line := string(c.text[start:c.pos])
	word := strings.TrimLeft(line, " ")
	if !slices.Contains([]string{"end", "else", "until", "}", ")"}, word) {
		return
	}
	above := string(c.text[:start])
	if depth := syntax.Indent(above); depth > 0 && line == strings.Repeat(indentation, depth)+word && !syntax.InsideToken(above) {
		c.replace(start, c.pos, line[len(indentation):])
	}
}
