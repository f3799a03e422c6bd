package editor

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gridsh/gridsh/interp/term"
)

// menu is the candidates on show, which further Tabs go through.
type menu struct {
	candidates []string
	start      int // of the word that they replace
	chosen     int // -1 before the first
}

func (e *Editor) tab(backwards bool) {
	c := e.core
	if m := e.menu; m != nil {
		step := 1
		if backwards {
			m.chosen, step = max(m.chosen, 0), len(m.candidates)-1
		}
		m.chosen = (m.chosen + step) % len(m.candidates)
		c.replace(m.start, c.pos, m.candidates[m.chosen])
		e.below = e.menuLines()
		return
	}
	if line, _ := c.lineSoFar(); strings.TrimSpace(line) == "" {
		if e.terminal.In.Buffered() > 0 { // pasted, perhaps into a string
			c.insert("\t")
		} else {
			c.insert(indentation)
		}
		return
	}
	word, candidates := e.Complete(string(c.text[:c.pos]))
	if len(candidates) == 0 {
		return
	}
	start := c.pos - utf8.RuneCountInString(word)
	if common := commonPrefix(candidates); len(common) >= len(word) || len(candidates) == 1 {
		c.replace(start, c.pos, common)
	}
	if len(candidates) > 1 {
		e.menu = &menu{candidates, start, -1}
		e.below = e.menuLines()
	}
}

func commonPrefix(words []string) string {
	prefix := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, prefix) {
			_, size := utf8.DecodeLastRuneInString(prefix)
			prefix = prefix[:len(prefix)-size]
		}
	}
	return prefix
}

// menuLines lays out in columns the page of candidates that holds the chosen one.
func (e *Editor) menuLines() (lines []string) {
	m, out := e.menu, e.terminal.Out
	columns, rows := e.terminal.Size()
	widest := 0
	for _, candidate := range m.candidates {
		widest = max(widest, term.Width(e.screen.fit(candidate, 2)))
	}
	perRow := max(1, (columns-1)/(widest+2))
	perPage := perRow * max(1, min(10, rows/2-1))
	first := max(m.chosen, 0) / perPage * perPage
	page := m.candidates[first:min(first+perPage, len(m.candidates))]
	for i, candidate := range page {
		if i%perRow == 0 {
			lines = append(lines, "")
		}
		style, text := term.Plain, e.screen.fit(candidate, 2)
		if first+i == m.chosen {
			style = term.Reverse
		}
		lines[len(lines)-1] += out.Paint(style, text) + strings.Repeat(" ", widest+2-term.Width(text))
	}
	if more := len(m.candidates) - len(page); more > 0 {
		lines = append(lines, out.Paint(term.Dim, e.screen.fit(fmt.Sprintf("and %d more", more), 0)))
	}
	return lines
}
