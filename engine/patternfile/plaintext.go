package patternfile

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridsh/gridsh/engine/textutil"
)

// This file reads pictures: LifeWiki's plaintext, dblife, and what people type and programs print.

// The signs of a picture. One with no dead sign has blanks for dead cells. In any other, blanks are separators.
const (
	liveSigns  = "O*oXx#@1"
	deadSigns  = "._-0"
	separators = " \t,;|[]{}"

	liveSymbols = "■█●◼▪"
	deadSymbols = "·□○◻▫░"
)

// A legend gives the state for each sign, plus 1, and 0 for a byte that is none.
type legend [256]uint16

var plainLegend = legend{'.': 1, 'O': 2, '*': 2, 'o': 2, 'X': 2}

func isPicture(line []byte) bool { return len(line) > 0 && hasOnly(line, ".O*oX") }

func (d *decoder) isPlaintext() bool {
	signs := liveSigns + deadSigns + separators
	if d.wantsStates() {
		signs += "23456789" + stateLetters + printedSigns[:min(d.Rule.States()-1, len(printedSigns))]
	}
	row := inASCII(d.line)
	isCounted := hasOnly(row, "0123456789.O*") && bytes.ContainsAny(row, "O*")
	// One line of digits is more likely [WxH]bits that has lost its size.
	isSure := !hasOnly(d.rest, " \t\n") || bytes.ContainsAny(row, ".*#"+stateLetters) || hasOnly(row, "o") ||
		hasPrefixFold(row, "[[") || hasPrefixFold(row, "{{")
	return len(row) > 0 && hasOnly(row, signs) && isSure || isCounted || isDBLifeCommand(row)
}

// isDBLifeCommand knows a line such as "5k10h@!", which moves that program's cursor.
func isDBLifeCommand(line []byte) bool {
	moves, _, found := bytes.Cut(line, []byte{'@'})
	return found && hasOnly(moves, "0123456789hjkl") && bytes.ContainsAny(moves, "hjkl")
}

// inASCII replaces the symbols in a row with signs.
func inASCII(row []byte) []byte {
	if utf8.RuneCount(row) == len(row) {
		return row
	}
	return bytes.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(liveSymbols, r):
			return '*'
		case strings.ContainsRune(deadSymbols, r):
			return '.'
		case r == '\u00a0':
			return ' '
		}
		return r
	}, row)
}

func isHashRow(line []byte) bool { return hasOnly(line, "#·"+deadSigns+separators) }

// findHashRows returns the number of the first row if the text is a picture whose live cells are #, and otherwise 0.
// Then a line that begins with # is a comment only if it has words in it, or comes before one that has.
func (d *decoder) findHashRows() (first int) {
	var sawHash, sawRow bool
	lastComment := -1
	for line := range d.ahead() {
		switch {
		case isHashRow(line):
			if first == 0 {
				first = d.number
			}
			sawHash = sawHash || bytes.IndexByte(line, '#') >= 0
			sawRow = sawRow || bytes.ContainsAny(line, "._0")
		case line[0] == '!':
		case line[0] != '#' || hasPrefixFold(line, "#Life") || hasPrefixFold(line, "#MCell") || hasPrefixFold(line, "#P "):
			return 0
		case !sawRow:
			first, sawHash, lastComment = 0, false, d.number
		}
	}
	if !sawHash {
		return 0
	}
	for line := range d.ahead() {
		if d.number == first && first == lastComment+1 && hasOnly(line, "#") {
			d.warnf("line %d could be a comment, and is read as cells", first)
		}
	}
	return first
}

// warnIfCells warns if the current line, which is taken for a comment, looks like a row of a picture.
func (d *decoder) warnIfCells() {
	if !d.doubtedComment && d.line[0] == '#' && hasOnly(d.line, "#.O*") && bytes.IndexByte(d.line, '.') >= 0 {
		d.doubtedComment = true
		d.warnf("line %d could be cells, and is read as a comment because it begins with #", d.number)
	}
}

func (d *decoder) readPlaintext() error {
	return d.paint(func(c *canvas) error {
		w, err := c.readDrawing()
		for y := int64(0); err == nil && !d.done; d.advance() {
			switch {
			case len(d.line) == 0 || isDBLifeCommand(d.line):
				y++
			case d.atComment():
				d.warnIfCells()
				d.keepComment(d.line)
			default:
				y, err = c.addLine(w, inASCII(d.line), y)
			}
		}
		return err
	})
}

// addLine adds the rows on a line, of which a nested list may have several, and returns the next y.
func (c *canvas) addLine(w *drawing, line []byte, y int64) (next int64, err error) {
	switch {
	case w.counted:
		return y + 1, c.addCountedRow(line, y, &w.legend)
	case w.margin >= 0:
		return y + 1, c.addRow(line, int64(utf8.RuneCount(c.indent)-w.margin), y, &w.legend)
	case !w.separated:
		return y + 1, c.addRow(line, 0, y, &w.legend)
	}
	for row := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r == ']' || r == '}' }) {
		row = bytes.Join(bytes.FieldsFunc(row, func(r rune) bool { return strings.ContainsRune(separators, r) }), nil)
		if len(row) > 0 && err == nil {
			y, err = y+1, c.addRow(row, 0, y, &w.legend)
		}
	}
	return y, err
}

// addRow adds a row of a picture whose first cell is (x, y).
func (c *canvas) addRow(row []byte, x, y int64, l *legend) error {
	for i := 0; i < len(row); {
		end := i + 1
		for end < len(row) && row[end] == row[i] {
			end++
		}
		if err := c.addSigns(row[i:], x+int64(i), y, int64(end-i), l); err != nil {
			return err
		}
		i = end
	}
	return nil
}

// addCountedRow adds a row such as "2.3O".
func (c *canvas) addCountedRow(row []byte, y int64, l *legend) error {
	for x := int64(0); len(row) > 0; {
		rest, length := bytes.TrimLeft(row, "0123456789"), int64(1)
		if digits := row[:len(row)-len(rest)]; len(digits) > 0 {
			count, err := strconv.ParseUint(string(digits), 10, 24)
			if err != nil || len(rest) == 0 {
				return c.errorf("the count %s must be under 2^24, and come before . or O", textutil.Quote(digits))
			}
			length = int64(count)
		}
		if err := c.addSigns(rest, x, y, length, l); err != nil {
			return err
		}
		x, row = x+length, rest[1:]
	}
	return nil
}

// addSigns adds a run of the sign with which text begins.
func (c *canvas) addSigns(text []byte, x, y, length int64, l *legend) error {
	if l[text[0]] == 0 {
		_, size := utf8.DecodeRune(text)
		return c.errorf("unexpected %s among the cells; want . for dead and O or * for alive", textutil.Quote(text[:size]))
	}
	state, err := c.state(int(l[text[0]]) - 1)
	if err != nil {
		return err
	}
	return c.add(x, y, length, state)
}
