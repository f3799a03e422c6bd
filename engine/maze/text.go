package maze

import (
	"bytes"
	"io"
	"slices"
)

// parseText reads the format of #, ., S and G.
func parseText(p page) (*Maze, error) {
	width, err := textWidth(p)
	if err != nil {
		return nil, err
	}
	m, err := p.solid(width, p.height)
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

// textWidth returns the width of the widest row, when every other row reaches it. Spaces at the end of a row count
// toward that only in a map that uses spaces for floor; in one drawn with dots they would hide a missing cell.
func textWidth(p page) (int, error) {
	widest, narrowest, shortest := 0, len(p.text), len(p.text)
	spaced := bytes.IndexByte(p.text, '.') < 0
	for _, row := range p.rows() {
		n := inked(row)
		widest, narrowest, shortest = max(widest, n), min(narrowest, n), min(shortest, len(row))
		spaced = spaced || bytes.IndexByte(row[:n], ' ') >= 0
	}
	if narrowest == widest || spaced && shortest >= widest {
		return widest, nil
	}
	usual := usualWidth(p)
	for y, row := range p.rows() {
		// A character of several bytes makes its row look too long, and is then the real fault.
		if x := slices.IndexFunc(row[:inked(row)], func(char byte) bool { return textKinds[char] == 0 }); x >= 0 {
			return 0, p.unknown(row, x, y, textLegend)
		}
		if n := inked(row); n > usual || len(row) < usual || n < usual && !spaced {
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

// WriteText writes the maze in the format of #, ., S and G.
func (m *Maze) WriteText(w io.Writer) error {
	_, err := w.Write(m.sheet().withEnds().text)
	return err
}
