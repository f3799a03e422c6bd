package maze

import (
	"bytes"
	"strings"

	"github.com/gridsh/gridsh/engine/textfile"
)

// Micromouse text has a post at every fourth column of every other line:
//
//	o---o---o
//	| S   G |
//	o---o---o
//
// Each post, wall and cell becomes one cell of the map.

const posts = "oO+."

func isMicromouse(firstLine []byte) bool {
	line := bytes.Trim(firstLine, blanks)
	return len(line) >= 5 && strings.IndexByte(posts, line[0]) >= 0 && (line[0] != '.' || bytes.Contains(line, []byte("---")))
}

func parseMicromouse(p page) (*Maze, error) {
	var m *Maze
	columns := 0
	for y, row := range p.rows() {
		row = row[:inked(row)]
		if y == 0 {
			if columns = len(row); columns%4 != 1 {
				return nil, p.errorf(columns-1, y, "a micromouse row has a post at every fourth column, and ends with one")
			}
			var err error
			if m, err = p.solid(columns/2+1, p.height); err != nil {
				return nil, err
			}
		}
		// A row of cells may stop short: the blanks that it lost were an opening on the right.
		if len(row) > columns || y%2 == 0 && len(row) < columns {
			return nil, p.errorf(min(len(row), columns), y,
				"ragged row: it has %s, and the first has %d", plural(len(row), "column"), columns)
		}
		for x := range m.width {
			if err := p.micromouseCell(m, row, x, y); err != nil {
				return nil, err
			}
		}
	}
	if p.height%2 == 0 || p.height == 1 {
		return nil, textfile.Errorf(p.firstLine+p.height-1, 0, "the micromouse maze is cut short: it must end with a row of posts below its cells")
	}
	return m, nil
}

// micromouseCell reads the one or three characters that make the cell at x, y.
func (p page) micromouseCell(m *Maze, row []byte, x, y int) error {
	left := min(2*x-x%2, len(row))
	part := row[left:min(2*x+x%2+1, len(row))]
	c, ink := m.cellAt(x, y), bytes.Trim(part, " ")
	at := left + bytes.Index(part, ink)
	switch post, across, upright := x%2 == 0 && y%2 == 0, x%2 == 1 && y%2 == 0, x%2 == 0 && y%2 == 1; {
	case post:
		if strings.IndexByte(posts, part[0]) < 0 {
			return p.unknown(row, left, y, "a post is o, + or .")
		}
	case len(ink) == 0:
		m.floor.set(c)
	case across:
		if good := len(part) - len(bytes.TrimLeft(part, "-")); good < len(part) {
			return p.unknown(row, left+good, y, "between two posts there is --- or three spaces")
		}
	case upright:
		if ink[0] != '|' {
			return p.unknown(row, at, y, "between two cells there is | or a space")
		}
	case len(ink) == 1 && textKinds[ink[0]] == 'm':
		return p.mark(m, ink[0], c, at, y)
	default:
		return p.unknown(row, at, y, "a cell holds one S, one G or nothing")
	}
	return nil
}
