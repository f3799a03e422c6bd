package patternfile

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"github.com/gridsh/gridsh/engine/textutil"
)

// This file reads the formats that spell out each cell: plaintext, Life 1.05,
// Life 1.06 and [WxH]bits.

// liveMarks are the ways to draw a live cell. A dead one is a dot.
const liveMarks = "O*oX"

func isPicture(line []byte) bool {
	return len(line) > 0 && len(bytes.Trim(line, "."+liveMarks)) == 0
}

// addRow adds a row of a picture whose first cell is (x, y).
func (c *canvas) addRow(row []byte, x, y int64) error {
	for i := 0; i < len(row); {
		if row[i] == '.' {
			i++
			continue
		}
		length := len(row[i:]) - len(bytes.TrimLeft(row[i:], liveMarks))
		if length == 0 {
			_, size := utf8.DecodeRune(row[i:])
			return c.errorf("unexpected %s among the cells; want . for dead and O or * for alive", textutil.Quote(row[i:i+size]))
		}
		if err := c.add(x+int64(i), y, int64(length)); err != nil {
			return err
		}
		i += length
	}
	return nil
}

func (d *decoder) readPlaintext() error {
	c, err := d.newCanvas()
	if err != nil {
		return err
	}
	// Indentation means nothing, unless it is all that places the cells.
	dotted := bytes.IndexByte(d.line, '.') >= 0 || bytes.IndexByte(d.rest, '.') >= 0
	indent := d.indent
	for y := int64(0); !d.done; d.advance() {
		switch {
		case len(d.line) == 0:
		case d.line[0] == '!' || d.line[0] == '#':
			continue
		case !dotted && d.indent != indent:
			return d.errorf("the rows are indented unevenly; write a dead cell as a dot, not a space")
		}
		if err := c.addRow(d.line, 0, y); err != nil {
			return err
		}
		y++
	}
	return c.finish()
}

// readLife105 reads blocks of rows, each placed by the #P line above it.
func (d *decoder) readLife105() error {
	c, err := d.newCanvas()
	if err != nil {
		return err
	}
	var at block
	if d.block != nil {
		at = *d.block
	}
	for ; at.err == nil && !d.done; d.advance() {
		switch {
		case len(d.line) == 0:
		case d.line[0] != '#':
			at.err = c.addRow(d.line, at.x, at.y)
			at.y++
		default:
			if tag, value := splitComment(d.line); tag == "P" {
				at = d.readBlock(value)
			} else if tag == "R" {
				return d.errorf("the rule must come before the cells")
			}
		}
	}
	if at.err != nil {
		return at.err
	}
	return c.finish()
}

// A block is where a #P line puts the rows below it. A fault in the line is
// kept rather than returned, for it is one only if the file proves to be Life 1.05.
type block struct {
	x, y int64
	err  error
}

func (d *decoder) readBlock(position []byte) (b block) {
	if len(position) > 0 {
		b.x, b.y, b.err = d.parsePoint(position)
	}
	return b
}

// splitPoint separates the two numbers of "-3 4".
func splitPoint(text []byte) (x, y []byte) {
	if cut := bytes.IndexAny(text, " \t"); cut >= 0 {
		return text[:cut], bytes.TrimLeft(text[cut:], " \t")
	}
	return text, nil
}

func isPoint(text []byte) bool {
	isWhole := func(word []byte) bool {
		word = bytes.TrimLeft(word, "+-")
		return len(word) > 0 && len(bytes.TrimLeft(word, "0123456789")) == 0
	}
	x, y := splitPoint(text)
	return isWhole(x) && isWhole(y)
}

func (d *decoder) parsePoint(text []byte) (x, y int64, err error) {
	first, second := splitPoint(text)
	x, errX := strconv.ParseInt(string(first), 10, 61)
	y, errY := strconv.ParseInt(string(second), 10, 61)
	switch {
	case errX == nil && errY == nil:
		return x, y, nil
	case isPoint(text):
		return 0, 0, d.errorf("the position %s is not two whole numbers within 2^60 of the origin", textutil.Quote(text))
	}
	return 0, 0, d.errorf("want two whole numbers, x and y, got %s", textutil.Quote(text))
}

// readLife106 reads a live cell from each line.
func (d *decoder) readLife106() error {
	c, err := d.newCanvas()
	if err != nil {
		return err
	}
	for ; !d.done; d.advance() {
		if len(d.line) == 0 || d.line[0] == '#' {
			continue
		}
		x, y, err := d.parsePoint(d.line)
		if err == nil {
			err = c.add(x, y, 1)
		}
		if err != nil {
			return err
		}
	}
	return c.finish()
}

// readBits reads [WxH] and then exactly W*H digits 0 or 1, row by row.
func (d *decoder) readBits() error {
	size, bits, closed := bytes.Cut(d.line[1:], []byte{']'})
	across, down, _ := bytes.Cut(bytes.ToLower(size), []byte{'x'})
	width, errWidth := strconv.ParseUint(string(across), 10, 31)
	height, errHeight := strconv.ParseUint(string(down), 10, 31)
	switch stray := bytes.TrimLeft(bits, "01"); {
	case !closed || errWidth != nil || errHeight != nil || width*height == 0:
		return d.errorf("want [WxH] with a positive width and height, such as [3x3], got %s", textutil.Quote(d.line))
	case len(stray) > 0:
		return d.errorf("only 0 and 1 may follow [%dx%d], got %s", width, height, textutil.Quote(stray))
	case uint64(len(bits)) != width*height:
		return d.errorf("[%dx%d] must be followed by %d digits 0 or 1, got %d", width, height, width*height, len(bits))
	case bytes.ContainsFunc(d.rest, func(r rune) bool { return r != '\n' && !isBlank(r) }):
		return d.errorf("[%dx%d] and its digits must be all on one line, with nothing after", width, height)
	}
	c, err := d.newCanvas()
	if err != nil {
		return err
	}
	d.world.Width, d.world.Height = int(width), int(height)
	for i, bit := range bits {
		if bit == '1' {
			if err := c.add(int64(i%int(width)), int64(i/int(width)), 1); err != nil {
				return err
			}
		}
	}
	return c.finish()
}
