package maze

import (
	"bytes"
	"iter"
	"strconv"
	"unicode/utf8"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/textutil"
)

// maxSigns is the most different signs of a table that are counted. A file with more is no maze, and
// translate says where it first goes wrong.
const maxSigns = 256

// A table is a page cut into signs, one for each cell. A sign is a character or, between separators, a word.
type table struct {
	page
	separator byte // 0 for none

	emptyAbove, emptyBelow bool // rows of empty cells have been dropped there

	signs     []*tally // in the order met
	bySign    map[string]*tally
	byByte    [256]*tally // the same, for the signs of one byte
	perimeter int         // cells
}

// A tally counts the uses of a sign.
type tally struct {
	sign          string
	all, onBorder int
	meaning       byte // in gridsh's own signs, once translate knows it
}

// newTable finds how the cells of a page are separated, and counts its signs.
func newTable(p page) (*table, error) {
	t := &table{page: withoutHeader(p), bySign: map[string]*tally{}}
	t.separator = separatorOf(t.page)
	if t.separator != 0 {
		t.dropEmptyRows()
	}
	for y, row := range t.rows() {
		var last *tally
		x := 0
		for _, sign := range t.cut(bytes.TrimRight(row, blanks)) {
			last = t.tally(sign)
			if len(t.signs) > maxSigns {
				return t, nil
			}
			last.all++
			if x == 0 || y == 0 || y == t.height-1 {
				last.onBorder++
				t.perimeter++
				last = nil
			}
			x++
		}
		if last != nil {
			last.onBorder++
			t.perimeter++
		}
	}
	return t, t.ctx.Err()
}

func (t *table) tally(sign []byte) *tally {
	if len(sign) == 1 && t.byByte[sign[0]] != nil {
		return t.byByte[sign[0]]
	}
	known := t.bySign[string(sign)]
	if known == nil {
		known = &tally{sign: string(sign)}
		t.signs, t.bySign[known.sign] = append(t.signs, known), known
	}
	if len(sign) == 1 {
		t.byByte[sign[0]] = known
	}
	return known
}

func (t *table) has(sign string) bool { return t.bySign[sign] != nil }

// withoutHeader drops a spreadsheet's "sep=" line, or a line of two numbers that give the size in either order.
func withoutHeader(p page) page {
	first := p.firstRow()
	if p.height < 2 || len(first) > 4096 {
		return p
	}
	body := p.below(len(first) + 1)
	if bytes.HasPrefix(bytes.ToLower(bytes.TrimSpace(first)), []byte("sep=")) {
		return body
	}
	words := bytes.FieldsFunc(first, func(r rune) bool { return bytes.ContainsRune([]byte(" \t\n,;"), r) })
	if len(words) != 2 {
		return p
	}
	t := table{page: body, separator: separatorOf(body)}
	width := 0
	for range t.cut(bytes.TrimRight(body.firstRow()[body.indent:], " \t,;")) {
		width++
	}
	across, down := strconv.Itoa(width), strconv.Itoa(body.height)
	size := string(words[0]) + " " + string(words[1])
	if (size == across+" "+down || size == down+" "+across) && (width != 2 || t.separator == 0) {
		return body
	}
	return p
}

// separatorOf returns the comma, semicolon or tab that stands in every row, or a space if every row is as many
// characters or numbers with spaces between them.
func separatorOf(p page) byte {
	for _, separator := range []byte(",;\t") {
		with, without := 0, 0
		for _, row := range p.rows() {
			if bytes.IndexByte(row[:inked(row)], separator) >= 0 {
				with++
			} else if len(bytes.Trim(row, " \t[]{};")) > 0 && (separator != '\t' || bytes.IndexByte(row, '\t') < 0) {
				without++
			}
		}
		if with > without {
			return separator
		}
	}
	if isSpacedOut(p) {
		return ' '
	}
	return 0
}

func isSpacedOut(p page) bool {
	width := 0
	for _, row := range p.rows() {
		words, numbers := 0, 0
		row = bytes.Trim(row, " \t[]")
		for word := range bytes.FieldsSeq(row) {
			words++
			if _, ok := number(word); ok {
				numbers++
			} else if utf8.RuneCount(word) > 1 {
				return false
			}
		}
		padded := bytes.Contains(row, []byte("  ")) // as only columns of numbers are
		if words < 2 || width > 0 && words != width || padded && numbers < words {
			return false
		}
		width = words
	}
	return true
}

// number returns the shortest form of a small number, such as 1 for 1.0e+00. A run of digits is cells, not a number.
func number(word []byte) ([]byte, bool) {
	if len(word) == 1 {
		return word, '0' <= word[0] && word[0] <= '9'
	}
	n, err := strconv.ParseFloat(string(word), 64)
	if err != nil || !bytes.ContainsAny(word, "+-.") {
		return word, false
	}
	return strconv.AppendFloat(nil, n, 'g', -1, 64), true
}

var emptyCell = []byte(" ")

// cut yields each sign of a row, with the offset of its first byte. An empty cell is a space.
func (t *table) cut(row []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for at, n := 0, 1; at < len(row); n++ {
			if n%pollEvery == 0 && t.ctx.Err() != nil {
				return
			}
			_, size := utf8.DecodeRune(row[at:])
			sign, skip := row[at:at+size], 0
			if t.separator != 0 {
				sign, _, _ = bytes.Cut(row[at:], []byte{t.separator})
				size = len(sign) + 1
				sign, _ = number(bytes.Trim(sign, " \t\"'[]{}"))
				skip = size - 1 - len(bytes.TrimLeft(row[at:at+size-1], blanks))
			}
			if len(sign) == 0 && t.separator != ' ' {
				sign = emptyCell
			}
			if len(sign) > 0 && !yield(at+skip, sign) {
				return
			}
			at += size
		}
	}
}

// translate returns the page in gridsh's own signs, line for line.
func (t *table) translate(a alphabet) (page, error) {
	if err := memory.Check(int64(len(t.text))); err != nil {
		return page{}, err
	}
	for _, s := range t.signs {
		s.meaning = a.meanings[s.sign]
	}
	text, width, aligned := make([]byte, 0, len(t.text)+1), 0, t.separator == 0
	for y, row := range t.rows() {
		start := len(text)
		for at, sign := range t.cut(t.withoutListEnd(row)) {
			meaning := t.tally(sign).meaning
			if meaning == 0 && at >= inked(row) {
				meaning = ' '
			}
			if meaning == 0 {
				return page{}, t.unknownSign(row, sign, at, y, a)
			}
			text, aligned = append(text, meaning), aligned && len(sign) == 1
		}
		if y == 0 {
			width = inked(text)
		}
		// Pacman takes the first row's width, and some of its layouts have wall to spare beyond that.
		if a.pacman && len(text) > start+width && len(bytes.Trim(text[start+width:], "# ")) == 0 {
			text = text[:start+width]
		}
		if t.endsInEmptyCell(row) {
			text = append(text, ' ') // an empty last cell, or nothing if every row has one
		}
		text = append(text, '\n')
	}
	plain := t.page
	plain.text, plain.translated, plain.columnless = text, true, !aligned
	return plain, nil
}

func (t *table) unknownSign(row, sign []byte, at, y int, a alphabet) error {
	advice := a.advice(string(sign))
	if t.separator != 0 {
		return t.errorf(at, y, "unknown sign %s; %s", textutil.Quote(sign), advice)
	}
	return t.unknown(row, at, y, advice)
}
