package editor

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/term"
)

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
	was, before := c.state, e.last
	e.last = other
	switch key.Name {
	case "ctrl-c":
		return false, ErrCancelled
	case "ctrl-z":
		return false, e.suspend()
	case "ctrl-_":
		e.undo()
		return false, nil
	case "ctrl-d":
		if len(c.text) == 0 {
			return false, io.EOF
		}
	case "enter":
		if !e.Unfinished(string(c.text)) {
			return true, nil
		}
	}
	e.last = e.apply(key, before)
	e.noteChange(was, before)
	return false, nil
}

// apply does what a key does within an entry.
func (e *Editor) apply(key term.Key, before action) action {
	c := e.core
	switch key.Name {
	case "enter", "alt-enter":
		e.newLine()
	case "ctrl-l":
		fmt.Fprint(e.terminal.Out, "\x1b[H\x1b[2J")
	case "alt-r":
		c.set(state{})
	case "ctrl-r":
		e.search = new("")
		c.press(keySearch)
	case "tab", "shift-tab":
		e.tab(key.Name == "shift-tab")
	case "paste":
		if len(c.text) == 0 {
			key.Text = withoutPrompts(key.Text)
		}
		c.insert(term.Clean(key.Text))
	case "ctrl-p":
		e.recall(keyPrevious)
	case "ctrl-n":
		e.recall(keyNext)
	case "up":
		e.changeLine(true, keyPrevious)
	case "down":
		e.changeLine(false, keyNext)
	case "ctrl-y":
		return e.yank()
	case "alt-y":
		if before == yanked {
			e.yankEarlier()
			return yanked
		}
	default:
		if !isCharacter(key) {
			return e.edit(key.Name, before)
		}
		c.press(term.Clean(key.Name))
		e.outdent()
		return typed
	}
	return other
}

// suspend answers Ctrl-Z. Where there is no job control the key undoes, or on Windows leaves an empty prompt.
func (e *Editor) suspend() error {
	switch {
	case e.jobControl:
		e.screen.finish(e.core.text, "")
		e.terminal.Suspend()
	case len(e.core.text) == 0 && len(e.undos) == 0 && runtime.GOOS != "js":
		return io.EOF
	default:
		e.undo()
	}
	return nil
}

// handleSearch applies a key during Ctrl-R. One that it does not know ends the
// search, and then has its usual meaning.
func (e *Editor) handleSearch(key term.Key) (handled bool) {
	switch {
	case isCharacter(key):
		*e.search += term.Clean(key.Name)
		e.core.press(term.Clean(key.Name))
		e.afresh = true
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

// changeLine moves the cursor up or down, or past the entry's ends presses a key that walks the history.
func (e *Editor) changeLine(up bool, historyKey string) {
	b := bufferOf(e.core.state)
	if b.changeLine(up) {
		e.core.set(b.state())
	} else {
		e.recall(historyKey)
	}
}

func (e *Editor) recall(historyKey string) {
	e.core.press(historyKey)
	e.afresh = string(e.core.text) != e.request.Text
}

// withoutPrompts takes the code out of text that was copied from a prompt, results and all.
func withoutPrompts(text string) string {
	if !strings.HasPrefix(strings.TrimLeft(text, "\n"), FirstPrompt) {
		return text
	}
	var code strings.Builder
	for line := range strings.Lines(text) {
		if prompt, rest, _ := strings.Cut(line, " "); prompt+" " == FirstPrompt || prompt+" " == ContinuationPrompt {
			code.WriteString(rest)
		}
	}
	return code.String()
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
	line, start := c.lineSoFar()
	word := strings.TrimLeft(line, " ")
	if !slices.Contains([]string{"end", "else", "until", "}", ")"}, word) {
		return
	}
	above := string(c.text[:start])
	if depth := syntax.Indent(above); depth > 0 && line == strings.Repeat(indentation, depth)+word && !syntax.InsideToken(above) {
		c.replace(start, c.pos, line[len(indentation):])
	}
}
