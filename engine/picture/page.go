package picture

import (
	"image"
	"strings"
	"unicode"

	"github.com/gridsh/gridsh/engine/textutil"
)

// A Char is one character position of a [Page].
type Char struct {
	// Rune is 0 in the second column of a wide character.
	Rune       rune
	Fore, Back Color
	Bold       bool
}

// Blank is a position that holds nothing.
func Blank() Char { return Char{Rune: ' ', Fore: Clear, Back: Clear} }

// A Page is a rectangle of coloured characters. It never holds a control code.
type Page struct {
	width, height int
	chars         []Char
}

// NewPage returns a blank page.
func NewPage(width, height int) *Page {
	p := &Page{width: width, height: height, chars: make([]Char, width*height)}
	for i := range p.chars {
		p.chars[i] = Blank()
	}
	return p
}

// Size returns the number of columns and rows.
func (p *Page) Size() (width, height int) { return p.width, p.height }

// Row returns the characters of a row, not a copy.
func (p *Page) Row(y int) []Char { return p.chars[y*p.width : (y+1)*p.width] }

// Set puts a character of width one at a position, if that is on the page.
func (p *Page) Set(x, y int, c Char) {
	if x >= 0 && x < p.width && y >= 0 && y < p.height {
		p.chars[y*p.width+x] = c
	}
}

// Write puts text on row y from column x in the colours of pen. Text wider than room is cut short with an
// ellipsis. It returns the column after the text.
func (p *Page) Write(x, y, room int, text string, pen Char) int {
	room = min(room, p.width-x)
	if room <= 0 {
		return x
	}
	end, cut := x+room, TextWidth(text) > room
	if cut {
		end--
	}
	for _, r := range text {
		pen.Rune = printable(r)
		width := textutil.Width(string(pen.Rune))
		if x+width > end {
			break
		}
		for range width {
			p.Set(x, y, pen)
			pen.Rune = 0
			x++
		}
	}
	if cut {
		pen.Rune = '…'
		p.Set(x, y, pen)
		x++
	}
	return x
}

// Frame draws a grey line just outside a box, in ASCII if plain, as far as it lies within clip.
func (p *Page) Frame(box, clip image.Rectangle, plain bool) {
	parts, pen := []rune("─│┌┐└┘"), Char{Fore: Grey, Back: Clear}
	if plain {
		parts = []rune("-|++++")
	}
	set := func(x, y, part int) {
		if pen.Rune = parts[part]; image.Pt(x, y).In(clip) {
			p.Set(x, y, pen)
		}
	}
	left, top, right, bottom := box.Min.X-1, box.Min.Y-1, box.Max.X, box.Max.Y
	for x := left + 1; x < right; x++ {
		set(x, top, 0)
		set(x, bottom, 0)
	}
	for y := top + 1; y < bottom; y++ {
		set(left, y, 1)
		set(right, y, 1)
	}
	set(left, top, 2)
	set(right, top, 3)
	set(left, bottom, 4)
	set(right, bottom, 5)
}

// String returns the text of the page without colours or trailing blanks. Every row ends with a newline.
func (p *Page) String() string {
	var text strings.Builder
	for y := range p.height {
		row := p.Row(y)
		for len(row) > 0 && row[len(row)-1].Rune == ' ' {
			row = row[:len(row)-1]
		}
		for _, c := range row {
			if c.Rune != 0 {
				text.WriteRune(c.Rune)
			}
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// TextWidth returns the number of columns that text takes on a page.
func TextWidth(text string) int {
	width := 0
	for _, r := range text {
		width += textutil.Width(string(printable(r)))
	}
	return width
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

// Dot returns the braille character c, or a blank one if c is not braille, with the dot at (x, y) added. A
// character has 2 by 4 dots.
func Dot(c rune, x, y int) rune {
	const blank = 0x2800
	if c&^0xff != blank {
		c = blank
	}
	if y == 3 {
		return c | 0x40<<x
	}
	return c | 1<<(3*x+y)
}
