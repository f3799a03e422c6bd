package maze

import (
	"bytes"

	"github.com/gridsh/gridsh/engine/textfile"
)

// Spreadsheets and programs leave empty rows around a table, and a separator at the end of each row. These are
// margins, and no part of the map. But an empty cell is also floor.

// dropEmptyRows drops the rows above and below the map that hold nothing but separators and brackets.
func (t *table) dropEmptyRows() {
	const nothing = " \t\n,;[]{}"
	first := len(t.text) - len(bytes.TrimLeft(t.text, nothing))
	end := len(bytes.TrimRight(t.text, nothing))
	if first >= end {
		return
	}
	start := bytes.LastIndexByte(t.text[:first], '\n') + 1
	t.emptyAbove = t.hasEmptyRow(t.text[:start])
	if rest := bytes.IndexByte(t.text[end:], '\n'); rest >= 0 {
		t.emptyBelow = t.hasEmptyRow(t.text[end+rest:])
		t.text = t.text[:end+rest]
	}
	t.page = t.below(start)
}

func (t *table) hasEmptyRow(margin []byte) bool {
	for line := range bytes.Lines(margin) {
		if t.endsInEmptyCell(bytes.TrimSuffix(line, []byte("\n"))) {
			return true
		}
	}
	return false
}

func (t *table) endsInEmptyCell(row []byte) bool {
	return t.separator != 0 && bytes.HasSuffix(bytes.TrimRight(t.withoutListEnd(row), " "), []byte{t.separator})
}

// withoutListEnd drops what follows the closing bracket of a row that is a list in a program.
func (t *table) withoutListEnd(row []byte) []byte {
	list := bytes.TrimRight(row, blanks+",;")
	if t.separator != 0 && (bytes.HasSuffix(list, []byte("]")) || bytes.HasSuffix(list, []byte("}"))) {
		return list
	}
	return row
}

// checkMargins refuses a map that has no sign for floor, if a margin would be a way between two of its cells.
// plain is the table as translate gave it.
func (t *table) checkMargins(m *Maze, plain page, a alphabet) error {
	if t.separator == 0 || t.separator == ' ' || a.knows(".") {
		return nil
	}
	emptyRight := true
	for _, row := range plain.rows() {
		emptyRight = emptyRight && len(row) > m.width
	}
	isOpen := func(x, y, dx, dy int) bool {
		open := 0
		for ; x < m.width && y < m.height; x, y = x+dx, y+dy {
			if m.floor.has(m.cellAt(x, y)) {
				open++
			}
		}
		return open > 1
	}
	const doubt = "is empty, and may be floor or no part of the map; write . in its cells, or delete it"
	switch {
	case emptyRight && isOpen(m.width-1, 0, 0, 1):
		return textfile.Errorf(t.firstLine, 0, "the last column %s", doubt)
	case t.emptyAbove && isOpen(0, 0, 1, 0):
		return textfile.Errorf(t.firstLine-1, 0, "this row %s", doubt)
	case t.emptyBelow && isOpen(0, m.height-1, 1, 0):
		return textfile.Errorf(t.firstLine+m.height, 0, "this row %s", doubt)
	}
	return nil
}
