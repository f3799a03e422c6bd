package maze

import (
	"bytes"
	"errors"
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/gridsh/gridsh/engine/textfile"
)

const blanks = " \t"

var errEmpty = errors.New("there is no map: the text is empty")

// A page is the lines of a text that hold a map: no blank lines around them, and no common indent.
type page struct {
	text      []byte
	firstLine int
	indent    int
	height    int
}

func newPage(text []byte) page {
	p := page{firstLine: 1, indent: len(text)}
	start, end, offset, number := 0, 0, 0, 0
	for line := range bytes.Lines(text) {
		number++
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

// rows yields each line with its trailing blanks, which may be floor.
func (p page) rows() iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		y := 0
		for line := range bytes.Lines(p.text) {
			line = bytes.TrimSuffix(line, []byte("\n"))
			if !yield(y, line[min(p.indent, len(line)):]) {
				return
			}
			y++
		}
	}
}

// errorf reports a fault at byte x of row y.
func (p page) errorf(x, y int, format string, args ...any) error {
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

// mark makes x, y the start or a goal, as the letter says. Goals must come in reading order.
func (p page) mark(m *Maze, letter byte, c cell, x, y int) error {
	m.floor.set(c)
	switch {
	case letter == 'G' || letter == 'g':
		m.goals = append(m.goals, c)
	case m.start != nowhere:
		return p.errorf(x, y, "a second start; the first is at %s", m.name(m.start))
	default:
		m.start = c
	}
	return nil
}

func inked(row []byte) int { return len(bytes.TrimRight(row, blanks)) }

// parseText reads the format of #, ., S and G.
func parseText(p page) (*Maze, error) {
	width, err := textWidth(p)
	if err != nil {
		return nil, err
	}
	m, err := solid(width, p.height)
	if err != nil {
		return nil, err
	}
	for y, row := range p.rows() {
		first := m.cellAt(0, y)
		for x, char := range row[:width] {
			c := first + cell(x)
			switch kind := textKinds[char]; kind {
			case '0', '1': // no branch between wall and floor, which a maze would mispredict half the time
				m.floor[c>>3] |= kind & 1 << (c & 7)
			case 'm':
				if err := p.mark(m, char, c, x, y); err != nil {
					return nil, err
				}
			default:
				return nil, p.unknown(row, x, y, textLegend)
			}
		}
	}
	return m, nil
}

const textLegend = "a maze is made of # (wall), . (floor), S (start) and G (goal)"

// textKinds has '0' for wall, '1' for floor and 'm' for a mark.
var textKinds = [256]byte{'#': '0', '.': '1', ' ': '1', 'S': 'm', 's': 'm', 'G': 'm', 'g': 'm'}

// textWidth returns the width of the widest row, when every other row reaches it, if only with spaces.
func textWidth(p page) (int, error) {
	widest, shortest := 0, len(p.text)
	for _, row := range p.rows() {
		widest, shortest = max(widest, inked(row)), min(shortest, len(row))
	}
	if shortest >= widest {
		return widest, nil
	}
	usual := usualWidth(p)
	for y, row := range p.rows() {
		// A character of several bytes makes its row look too long, and is then the real fault.
		if x := slices.IndexFunc(row[:inked(row)], func(char byte) bool { return textKinds[char] == 0 }); x >= 0 {
			return 0, p.unknown(row, x, y, textLegend)
		}
		if n := inked(row); n > usual || len(row) < usual {
			return 0, p.errorf(min(n, usual), y, "ragged row: it has %s, and the map is %d wide", plural(n, "cell"), usual)
		}
	}
	return widest, nil
}

// usualWidth returns the width that most rows have, so that the odd row out gets the blame.
func usualWidth(p page) int {
	count, usual := map[int]int{}, 0
	for _, row := range p.rows() {
		if n := inked(row); n > 0 {
			if count[n]++; count[n] > count[usual] {
				usual = n
			}
		}
	}
	return usual
}

// A sheet is the text form of a maze, while a result is being drawn on it.
type sheet struct {
	m    *Maze
	text []byte // every row ends in a newline
}

// newSheet draws walls and floor with the two characters of legend.
func newSheet(m *Maze, legend [2]byte) sheet {
	s := sheet{m, make([]byte, (m.width+1)*m.height)}
	for y := range m.height {
		row, first := s.row(y), m.cellAt(0, y)
		for x := range row {
			row[x] = legend[m.floor.from(first+cell(x))&1]
		}
		s.text[y*(m.width+1)+m.width] = '\n'
	}
	return s
}

func (m *Maze) sheet() sheet { return newSheet(m, [2]byte{'#', '.'}) }

func (s sheet) row(y int) []byte { return s.text[y*(s.m.width+1):][:s.m.width] }

func (s sheet) put(c cell, char byte) {
	p := s.m.point(c)
	s.text[p.Y*(s.m.width+1)+p.X] = char
}

// withEnds draws the start and the goals.
func (s sheet) withEnds() sheet {
	for _, goal := range s.m.goals {
		s.put(goal, 'G')
	}
	if s.m.start != nowhere {
		s.put(s.m.start, 'S')
	}
	return s
}

func (s sheet) String() string { return string(s.text[:len(s.text)-1]) }

// String returns the rows of the map, with no final newline.
func (m *Maze) String() string { return m.sheet().withEnds().String() }
