package patternfile

import (
	"bytes"
	"image"
	"strconv"

	"github.com/gridsh/gridsh/engine/textutil"
)

// This file reads Life 1.05, Life 1.06 and [WxH]bits.

func (d *decoder) isLife105() bool { return d.stated == life105 || d.block != nil && isPicture(d.line) }
func (d *decoder) isLife106() bool {
	return d.stated == life106 || d.stated == unstated && isPoint(d.line)
}
func (d *decoder) isBits() bool { return len(d.line) > 1 && d.line[0] == '[' && isDigit(d.line[1]) }

// readLateComments reads the comments among the cells, for the last one that gives a rule wins.
func (d *decoder) readLateComments() {
	if bytes.IndexByte(d.rest, '#') < 0 {
		return
	}
	for line := range d.ahead() {
		if line[0] != '#' {
			continue
		}
		if tag, _ := splitComment(line); tag != "P" && !d.readRuleComment() {
			d.warnIfCells()
			d.keepComment(line)
		}
	}
}

// readLife105 reads blocks of rows, each placed by the #P line above it.
func (d *decoder) readLife105() error {
	d.readLateComments()
	var at block
	if d.block != nil {
		at = *d.block
	}
	return d.paint(func(c *canvas) error {
		for ; at.err == nil && !d.done; d.advance() {
			switch {
			case len(d.line) == 0:
			case d.line[0] != '#':
				at.err = c.addRow(d.line, at.x, at.y, &plainLegend)
				at.y++
			default:
				if tag, value := splitComment(d.line); tag == "P" {
					at = d.readBlock(value)
				}
			}
		}
		return at.err
	})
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
	if cut := bytes.IndexAny(text, " \t,"); cut >= 0 {
		return text[:cut], bytes.TrimLeft(text[cut:], " \t,")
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
	d.readLateComments()
	return d.paint(func(c *canvas) error {
		for ; !d.done; d.advance() {
			if len(d.line) == 0 || d.line[0] == '#' {
				continue
			}
			x, y, err := d.parsePoint(d.line)
			if err == nil {
				err = c.add(x, y, 1, 1)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// readBits reads [WxH] and then exactly W*H digits 0 or 1, row by row.
func (d *decoder) readBits() error {
	size, bits, closed := bytes.Cut(d.line[1:], []byte{']'})
	across, down, _ := bytes.Cut(bytes.ToLower(size), []byte{'x'})
	width, errWidth := strconv.ParseUint(string(across), 10, 31)
	height, errHeight := strconv.ParseUint(string(down), 10, 31)
	stray := bytes.TrimLeft(bits, "01")
	switch {
	case !closed || errWidth != nil || errHeight != nil || width*height == 0:
		return d.errorf("want [WxH] with a positive width and height, such as [3x3], got %s", textutil.Quote(d.line))
	case len(stray) > 0:
		return d.errorf("only 0 and 1 may follow [%dx%d], got %s", width, height, textutil.Quote(stray))
	case uint64(len(bits)) != width*height:
		return d.errorf("[%dx%d] must be followed by %d digits 0 or 1, got %d", width, height, width*height, len(bits))
	case bytes.ContainsFunc(d.rest, func(r rune) bool { return r != '\n' && !isBlank(r) }):
		return d.errorf("[%dx%d] and its digits must be all on one line, with nothing after", width, height)
	}
	d.file.Size = image.Pt(int(width), int(height))
	return d.paint(func(c *canvas) error {
		for i, bit := range bits {
			if err := c.add(int64(i%int(width)), int64(i/int(width)), 1, bit-'0'); err != nil {
				return err
			}
		}
		return nil
	})
}
