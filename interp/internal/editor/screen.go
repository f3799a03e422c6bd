package editor

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/term"
)

// screen draws the entry in place. It wraps lines itself, a column short of
// the edge, because terminals disagree about what happens in the last column.
type screen struct {
	terminal *term.Terminal
	prompt   string // before the first line
	// What stands on the screen down to the cursor: the width of each row above
	// it, and its column.
	above  []int
	column int
}

// The prompts before an entry's first line and before its others.
const (
	FirstPrompt        = "> "
	ContinuationPrompt = ">> "
)

const tabWidth = 4

// fit makes text safe, and short enough for a row that has some columns used.
func (s *screen) fit(text string, used int) string {
	columns, _ := s.terminal.Size()
	return term.Truncate(strings.Join(strings.Fields(term.Clean(text)), " "), max(1, columns-1-used))
}

// layout gives the painted rows of an entry, and the cursor's place among them.
func layout(out *term.Output, prompt string, text []rune, pos, columns int) (rows []string, cursorRow, cursorColumn int) {
	source := string(text)
	tokens := syntax.Scan(source)
	var row, run strings.Builder // run is the unpainted end of the row
	style, column, offset, runes := term.Plain, 0, 0, 0
	flush := func() {
		row.WriteString(out.Paint(style, run.String()))
		run.Reset()
	}
	startRow := func(prompt string) {
		row.WriteString(out.Paint(term.Bold, prompt))
		column = len(prompt)
	}
	endRow := func() {
		flush()
		rows = append(rows, row.String())
		row.Reset()
	}
	startRow(prompt)
	for character, width := range textutil.Graphemes(source) {
		for len(tokens) > 0 && tokens[0].End() <= offset {
			tokens = tokens[1:]
		}
		if next := styleAt(tokens, offset); next != style {
			flush()
			style = next
		}
		offset += len(character)
		shown := term.Clean(character)
		if character == "\t" {
			shown = strings.Repeat(" ", tabWidth)
		}
		if shown != character {
			width = term.Width(shown)
		}
		if character != "\n" && column > 0 && column+width >= columns {
			endRow()
			startRow("")
		}
		if runes <= pos {
			cursorRow, cursorColumn = len(rows), column
		}
		runes += utf8.RuneCountInString(character)
		if character == "\n" {
			endRow()
			startRow(fmt.Sprintf("%*s", len(prompt), ContinuationPrompt))
			continue
		}
		run.WriteString(shown)
		column += width
	}
	if pos == len(text) {
		cursorRow, cursorColumn = len(rows), column
	}
	endRow()
	return rows, cursorRow, cursorColumn
}

func styleAt(tokens []syntax.Token, offset int) term.Style {
	if len(tokens) == 0 || tokens[0].Start > offset {
		return term.Plain
	}
	return styleOf(tokens[0])
}

func styleOf(t syntax.Token) term.Style {
	return [...]term.Style{
		syntax.Keyword: term.Magenta, syntax.Number: term.Cyan, syntax.String: term.Green, syntax.Comment: term.Dim,
	}[t.Kind]
}

// Echo is an entry as it looks once entered, without wrapping.
func Echo(out *term.Output, text string) string {
	const unlimited = 1 << 30
	rows, _, _ := layout(out, FirstPrompt, []rune(text), 0, unlimited)
	return strings.Join(rows, "\n")
}

// Colored paints Lua as an entry is painted, each line by itself.
func Colored(out *term.Output, source string) string {
	source = term.Clean(source)
	var text strings.Builder
	done := 0
	for _, t := range syntax.Scan(source) {
		lines := strings.Split(t.Text, "\n")
		for i, line := range lines {
			lines[i] = out.Paint(styleOf(t), line)
		}
		text.WriteString(source[done:t.Start] + strings.Join(lines, "\n"))
		done = t.End()
	}
	return text.String() + source[done:]
}

// draw shows the entry, or the part round the cursor if the window is too low.
func (s *screen) draw(text []rune, pos int, below []string) {
	columns, height := s.terminal.Size()
	rows, row, column := layout(s.terminal.Out, s.prompt, text, pos, columns)
	below = below[:min(len(below), height-1)]
	if room := height - len(below); len(rows) > room {
		first := max(0, min(row-room/2, len(rows)-room))
		rows, row = rows[first:first+room], row-first
	}
	rows = append(rows, below...)
	frame := s.clearing() + strings.Join(rows, "\n") + move(len(rows)-1-row, 'A') + "\r" + move(column, 'C')
	for _, above := range rows[:row] {
		s.above = append(s.above, term.Width(above))
	}
	s.column = column
	fmt.Fprint(s.terminal.Out, frame)
}

// finish leaves the whole entry standing, and the cursor on a new line.
func (s *screen) finish(text []rune, suffix string) {
	columns, _ := s.terminal.Size()
	rows, _, _ := layout(s.terminal.Out, s.prompt, text, 0, columns)
	fmt.Fprint(s.terminal.Out, s.clearing()+strings.Join(rows, "\n")+suffix+"\n")
}

func (s *screen) erase() { fmt.Fprint(s.terminal.Out, s.clearing()) }

// resized allows for the terminal having wrapped our rows to a narrower window.
func (s *screen) resized() {
	columns, _ := s.terminal.Size()
	extra := s.column / columns
	for _, width := range s.above {
		extra += max(0, width-1) / columns
	}
	s.above, s.column = make([]int, len(s.above)+extra), 0
}

// clearing returns the codes that wipe what was last drawn. The first row goes
// by itself, since tmux takes a wipe from the top corner for a page to keep.
func (s *screen) clearing() string {
	codes := move(len(s.above), 'A') + "\r\x1b[K\x1b[C\x1b[J\r"
	s.above, s.column = nil, 0
	return codes
}

func move(n int, direction byte) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("\x1b[%d%c", n, direction)
}
