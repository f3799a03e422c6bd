package maze

import (
	"bytes"
	"io"

	"github.com/gridsh/gridsh/engine/textutil"
)

// parseText reads a map with a sign for each cell. One in gridsh's own signs is read at once. Any other is first
// put into those signs, and so is one that only may be: with blanks between them, digits need not be costs.
func parseText(p page, l Legend) (*Maze, error) {
	if l == (Legend{}) {
		m, err := parsePlain(p)
		if err == nil && (!m.weighted() || !bytes.ContainsAny(p.text, blanks)) {
			return m, nil
		}
	}
	t, err := newTable(p)
	if err != nil {
		return nil, err
	}
	alphabet, err := l.alphabet(t)
	if err != nil {
		return nil, err
	}
	plain, err := t.translate(alphabet)
	if err != nil {
		return nil, err
	}
	m, err := parsePlain(plain)
	if err != nil {
		return nil, err
	}
	if err := t.checkMargins(m, plain, alphabet); err != nil {
		return nil, err
	}
	otherWalls := alphabet.knows("#") && alphabet.meanings["#"] != '#'
	if t.separator != 0 || otherWalls {
		m.findEnds()
	}
	return m, nil
}

// parsePlain reads the format of #, ., S, G and the digits from 2 to 9.
func parsePlain(p page) (*Maze, error) {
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
			case 'c':
				if err := checkWeightedSize(width, p.height); err != nil {
					return nil, p.errorf(x, y, "%w", err)
				}
				m.floor.set(c)
				m.putCost(c, int(char-'0'))
			default:
				return nil, p.unknown(row, x, y, textLegend)
			}
		}
	}
	return m, nil
}

const textLegend = "a maze is made of # (wall), . (floor), S (start), G (goal) and costs from 1 to 9"

// textKinds has '0' for wall, '1' for floor, 'm' for a mark and 'c' for a cost.
var textKinds = [256]byte{
	'#': '0', '.': '1', ' ': '1', 'S': 'm', 's': 'm', 'G': 'm', 'g': 'm',
	'2': 'c', '3': 'c', '4': 'c', '5': 'c', '6': 'c', '7': 'c', '8': 'c', '9': 'c',
}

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
		n := inked(row)
		if n > usual || len(row) < usual || n < usual && !spaced {
			return 0, p.errorf(min(n, usual), y, "ragged row: it has %s, and the map is %d wide", textutil.Count(n, "cell"), usual)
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

// WriteText writes the maze in the format of #, ., S and G, with a digit for each cost above 1.
func (m *Maze) WriteText(w io.Writer) error {
	_, err := w.Write(m.sheet().withEnds().text)
	return err
}
