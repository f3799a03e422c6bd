package viewer

import (
	"strconv"
	"unicode/utf8"

	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/term"
)

const (
	resetColors = "\x1b[0m"
	eraseRest   = "\x1b[K"
)

// Print writes a page where the cursor is, in as many colours as the output takes.
func Print(out *term.Output, page *picture.Page) error {
	var text []byte
	_, rows := page.Size()
	for y := range rows {
		text = append(appendRow(text, trimmed(page.Row(y)), out.ColorDepth()), '\n')
	}
	_, err := out.Write(text)
	return err
}

func trimmed(row []picture.Char) []picture.Char {
	for n := len(row); n > 0 && row[n-1].Rune == ' ' && row[n-1].Back == picture.Clear; n-- {
		row = row[:n-1]
	}
	return row
}

// appendOver is appendRow for a row of the screen that may hold something already.
func appendOver(text []byte, row []picture.Char, depth term.ColorDepth) []byte {
	short := trimmed(row)
	// After the last column, erasing would take that column too.
	if text = appendRow(text, short, depth); len(short) < len(row) {
		text = append(text, eraseRest...)
	}
	return text
}

// appendRow appends characters with the escape codes for their colours. It starts and ends in the default ones.
func appendRow(text []byte, row []picture.Char, depth term.ColorDepth) []byte {
	const foreground, background = '3', '4'
	pen := picture.Blank()
	for _, c := range row {
		if c.Rune == 0 {
			continue
		}
		if depth != term.NoColor {
			if c.Back != pen.Back {
				text, pen.Back = appendColor(text, background, c.Back, depth), c.Back
			}
			if c.Rune != ' ' && c.Fore != pen.Fore {
				text, pen.Fore = appendColor(text, foreground, c.Fore, depth), c.Fore
			}
			if c.Rune != ' ' && c.Bold != pen.Bold {
				if pen.Bold = c.Bold; c.Bold {
					text = append(text, "\x1b[1m"...)
				} else {
					text = append(text, "\x1b[22m"...)
				}
			}
		}
		text = utf8.AppendRune(text, c.Rune)
	}
	if pen != picture.Blank() {
		text = append(text, resetColors...)
	}
	return text
}

func appendColor(text []byte, layer byte, c picture.Color, depth term.ColorDepth) []byte {
	text = append(text, '\x1b', '[', layer)
	switch {
	case c == picture.Clear:
		text = append(text, '9')
	case depth == term.Color256:
		text = strconv.AppendInt(append(text, "8;5;"...), int64(nearestIndex(c)), 10)
	default:
		r, g, b := c.RGB()
		text = append(text, "8;2"...)
		for _, channel := range [...]uint8{r, g, b} {
			text = strconv.AppendUint(append(text, ';'), uint64(channel), 10)
		}
	}
	return append(text, 'm')
}

// nearestIndex picks from the colour cube and the greys of a 256-colour terminal. The first 16 colours are
// never used, because themes change them.
func nearestIndex(c picture.Color) int {
	const firstOfCube, firstGrey, greys = 16, 232, 24
	levels := [...]int{0, 95, 135, 175, 215, 255}
	r, g, b := c.RGB()
	grey := max(0, min((int(r)+int(g)+int(b)-9)/30, greys-1))
	var cube, cubeError, greyError int
	for _, channel := range [...]int{int(r), int(g), int(b)} {
		level := 0
		for level+1 < len(levels) && 2*channel > levels[level]+levels[level+1] {
			level++
		}
		cube = cube*len(levels) + level
		cubeError += (channel - levels[level]) * (channel - levels[level])
		greyError += (channel - 8 - 10*grey) * (channel - 8 - 10*grey)
	}
	// The cube has no muted colours, and would give them a false hue. Any other hue matters more than brightness.
	brightest := max(r, g, b)
	chroma := brightest - min(r, g, b)
	if muted := chroma < 24 || chroma < 48 && brightest < 160; muted && greyError < cubeError {
		return firstGrey + grey
	}
	return firstOfCube + cube
}
