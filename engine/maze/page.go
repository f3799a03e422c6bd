package maze

import (
	"bytes"
	"context"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridsh/gridsh/engine/textfile"
)

const blanks = " \t"

// A page is the lines of a text that hold a map: no blank lines around them, and no common indent.
// Once its context is done it yields no more rows, and whatever was made of them must be thrown away.
type page struct {
	ctx       context.Context
	text      []byte
	firstLine int
	indent    int
	height    int

	// A translated page has had its indent taken off. If it is also columnless, its bytes are not the file's columns.
	translated, columnless bool
}

func newPage(ctx context.Context, text []byte) page {
	p := page{ctx: ctx, firstLine: 1, indent: len(text)}
	start, end, offset, number := 0, 0, 0, 0
	for line := range bytes.Lines(text) {
		if number++; ctx.Err() != nil {
			break
		}
		if body := bytes.TrimLeft(line, blanks); len(body) > 0 && body[0] != '\n' {
			if end == 0 {
				start, p.firstLine = offset, number
			}
			end, p.height = offset+len(line), number-p.firstLine+1
			p.indent = min(p.indent, len(line)-len(body))
		}
		offset += len(line)
	}
	p.text = text[start:end]
	return p
}

// firstRow returns the first line, with its indent.
func (p page) firstRow() []byte {
	first, _, _ := bytes.Cut(p.text, []byte("\n"))
	return first
}

// below returns the page from the line that begins at an offset.
func (p page) below(offset int) page {
	rest := newPage(p.ctx, p.text[offset:])
	rest.firstLine += p.firstLine - 1 + bytes.Count(p.text[:offset], []byte("\n"))
	return rest
}

// unfenced returns what stands inside a Markdown code fence, if there is one and the legend has no use for its signs.
func (p page) unfenced(l Legend) page {
	const fence = "```"
	opening := p.firstRow()
	info, opens := bytes.CutPrefix(bytes.Trim(opening, blanks), []byte(fence))
	body, closes := bytes.CutSuffix(bytes.TrimRight(p.text, blanks+"\n"), []byte(fence))
	if !opens || !closes || p.height < 2 || bytes.ContainsFunc(info, isNotLetter) || strings.Contains(l.Wall+l.Floor+l.Start+l.Goal, "`") {
		return p
	}
	p.text = body
	return p.below(len(opening) + 1)
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) && r != ' ' }

// rows yields each line with its trailing blanks, which may be floor.
func (p page) rows() iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		y, indent := 0, p.indent
		if p.translated {
			indent = 0
		}
		for line := range bytes.Lines(p.text) {
			line = bytes.TrimSuffix(line, []byte("\n"))
			if p.ctx.Err() != nil || !yield(y, line[min(indent, len(line)):]) {
				return
			}
			y++
		}
	}
}

// errorf reports a fault at byte x of row y.
func (p page) errorf(x, y int, format string, args ...any) error {
	if p.columnless {
		return textfile.Errorf(p.firstLine+y, 0, format, args...)
	}
	return textfile.Errorf(p.firstLine+y, p.indent+x+1, format, args...)
}

// unknown reports the character at byte x of row y.
func (p page) unknown(row []byte, x, y int, wanted string) error {
	r, size := utf8.DecodeRune(row[x:])
	if r == utf8.RuneError && size == 1 {
		return p.errorf(x, y, "unknown byte 0x%02x; %s", row[x], wanted)
	}
	return p.errorf(x, y, "unknown character %q; %s", r, wanted)
}

// mark makes c the start or a goal, as the letter at byte x of row y says. Goals must come in reading order.
func (p page) mark(m *Maze, letter byte, c cell, x, y int) error {
	m.floor.set(c)
	switch {
	case letter == 'G' || letter == 'g':
		m.goals = append(roomForOne(m.goals, 4), c)
	case m.start != nowhere:
		return p.errorf(x, y, "a second start; the first is at %s", m.name(m.start))
	default:
		m.start = c
	}
	return nil
}

func inked(row []byte) int { return len(bytes.TrimRight(row, blanks)) }

// solid returns a maze of wall for a reader to fill in, or reports its size at the top of the page.
func (p page) solid(width, height int) (*Maze, error) {
	m, err := solid(width, height)
	if err != nil {
		return nil, &textfile.Error{Line: p.firstLine, Err: err}
	}
	return m, nil
}
