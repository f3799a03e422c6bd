package editor

import (
	"fmt"
	"io"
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
		if len(c.text) == 0 {
			key.Text = withoutPrompts(key.Text)
		}
		c.insert(term.Clean(key.Text))
	case "home", "ctrl-a":
		c.moveTo(start)
	case "end", "ctrl-e":
		c.moveTo(end)
	case "ctrl-k":
		e.kill(keyKill, c.pos, min(max(end, c.pos+1), len(c.text)))
	case "ctrl-u":
		e.kill(keyKillFront, start, c.pos)
	case "ctrl-p":
		e.recall(keyPrevious)
	case "ctrl-n":
		e.recall(keyNext)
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
		e.recall(historyKey)
		return
	}
	current, _ := c.lineAround(c.pos)
	start, end := c.lineAround(pos)
	c.moveTo(min(start+c.pos-current, end))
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
