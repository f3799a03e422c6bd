package maze

import (
	"bytes"
	"strings"

	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/textutil"
)

// A drawing has posts at equal steps along every other line. Micromouse text is the kind whose step is four:
//
//	o---o---o    +--+--+
//	| S   G |    |S  G |
//	o---o---o    +--+--+
//
// Each post, wall and cell becomes one cell of the map.

const (
	posts           = "oO+."
	micromousePitch = 4
)

// postPitch returns the columns from one post to the next, or 0 if the page is no drawing.
func postPitch(p page) int {
	line := bytes.Trim(p.firstRow(), blanks)
	if len(line) < 3 || strings.IndexByte(posts, line[0]) < 0 {
		return 0
	}
	pitch := 1 + bytes.IndexAny(line[1:], posts)
	switch {
	case pitch < 2 || line[0] == '.' && !bytes.Contains(line, []byte("--")):
		return 0
	case bytes.ContainsAny(line[:pitch], ",;\t") || bytes.HasPrefix(p.text[len(p.firstRow()):], []byte("\n+")):
		return 0
	case bytes.ContainsAny(p.text, "-|") || pitch == micromousePitch && string(line[1:pitch]) == "   ":
		return pitch
	}
	return 0
}

// A drawing is a page of posts and walls that is being read.
type drawing struct {
	page
	pitch int
	marks alphabet
	maze  *Maze
}

func parseDrawing(p page, l Legend) (*Maze, error) {
	d := drawing{page: p, pitch: postPitch(p)}
	if err := d.learnMarks(l); err != nil {
		return nil, err
	}
	columns := inked(p.firstRow()[p.indent:])
	if columns%d.pitch != 1 {
		return nil, p.errorf(columns-1, 0, "this drawing has a post every %d columns, and a row must end with one", d.pitch)
	}
	var err error
	if d.maze, err = p.solid(columns/d.pitch*2+1, p.height); err != nil {
		return nil, err
	}
	for y, row := range p.rows() {
		row = row[:inked(row)]
		// A row of cells may stop short: the blanks that it lost were an opening on the right.
		if len(row) > columns || y%2 == 0 && len(row) < columns {
			return nil, p.errorf(min(len(row), columns), y,
				"ragged row: it has %s, and the first has %d", textutil.Count(len(row), "column"), columns)
		}
		for x := range d.maze.width {
			if err := d.readCell(row, x, y); err != nil {
				return nil, err
			}
		}
	}
	if p.height%2 == 0 || p.height == 1 {
		return nil, textfile.Errorf(p.firstLine+p.height-1, 0, "the drawing is cut short: it must end with a row of posts below its cells")
	}
	if d.pitch != micromousePitch { // A mouse starts in a corner and makes for the middle.
		d.maze.findEnds()
	}
	return d.maze, nil
}

// learnMarks finds the letters of the start and the goal.
func (d *drawing) learnMarks(l Legend) error {
	t := &table{bySign: map[string]*tally{}}
	var seen [256]bool
	for i, char := range d.text {
		if !seen[char] {
			seen[char] = true
			t.tally(d.text[i : i+1])
		}
	}
	var err error
	if d.marks, err = l.given(t); err != nil {
		return err
	}
	d.marks.learn(t, " ", ' ')
	d.marks.learnEnds(t)
	return nil
}

// readCell reads the characters that make the cell at x, y.
func (d *drawing) readCell(row []byte, x, y int) error {
	left, right := x/2*d.pitch, x/2*d.pitch+1
	if x%2 == 1 {
		left, right = right, left+d.pitch
	}
	left = min(left, len(row))
	part := row[left:min(right, len(row))]
	c, ink := d.maze.cellAt(x, y), bytes.Trim(part, " ")
	at, meaning := left+bytes.Index(part, ink), d.marks.meanings[string(ink)]
	switch {
	case x%2 == 0 && y%2 == 0:
		if strings.IndexByte(posts, part[0]) < 0 {
			return d.unknown(row, left, y, "a post is o, + or .")
		}
	case len(ink) == 0 || meaning == '.':
		d.maze.floor.set(c)
	case meaning != 0:
		return d.mark(d.maze, meaning, c, at, y)
	case y%2 == 0:
		if good := len(part) - len(bytes.TrimLeft(part, "-")); good < len(part) {
			return d.unknown(row, left+good, y, "between two posts there are only dashes or only spaces")
		}
	case x%2 == 0:
		if ink[0] != '|' {
			return d.unknown(row, at, y, "between two cells there is | or a space")
		}
	default:
		return d.unknown(row, at, y, "a cell holds one S, one G or nothing, unless a legend names other signs")
	}
	return nil
}
