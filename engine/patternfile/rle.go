package patternfile

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/textutil"
)

const (
	// maxRLECells is the most live cells in a file: those of the largest grid. It
	// keeps a few bytes of counts from standing for minutes of work.
	maxRLECells = life.MaxCells

	// maxReach bounds counts and coordinates, so that their sums cannot overflow.
	maxReach = 1 << 60
)

func isRLEHeader(line []byte) bool {
	key, _, found := bytes.Cut(line[:min(len(line), 16)], []byte{'='})
	key = bytes.TrimSpace(key)
	return found && (bytes.EqualFold(key, []byte("x")) || bytes.EqualFold(key, []byte("rule")))
}

// isBareRLE reports whether the text is RLE without a header. Any letter may
// stand for a live cell, so it takes some care not to find a pattern in prose
// or in a mistyped name such as "bob".
func (d *decoder) isBareRLE() bool {
	body, _, ended := bytes.Cut(d.line, []byte{'!'})
	punctuated := bytes.IndexByte(body, '$') >= 0
	switch {
	case len(body) == 0:
		return false
	case len(bytes.Trim(body, "0123456789bo$ \t")) == 0:
		counted := bytes.ContainsAny(body, "0123456789") && bytes.ContainsAny(body, "o")
		return ended || punctuated || counted || continuesRLE(d.rest)
	case len(bytes.Trim(body, "0123456789BO")) == 0 && ended:
		return true
	}
	for _, c := range body {
		if !isLetter(c) && !isDigit(c) && c != '$' && c != '.' {
			return false
		}
	}
	return punctuated && (ended || bytes.IndexByte(d.rest, '!') >= 0)
}

// continuesRLE reports whether text, after a line that could begin anything,
// has the punctuation of RLE before anything foreign to it.
func continuesRLE(text []byte) bool {
	text = bytes.TrimLeft(text, "0123456789bo \t\n")
	return len(text) > 0 && (text[0] == '$' || text[0] == '!')
}

// readRLEHeader reads "x = 3, y = 3, rule = B3/S23" and moves past it. The sizes
// only place the pattern on a bounded grid and reveal a file that is cut short.
func (d *decoder) readRLEHeader() (width, height int64, err error) {
	header, body := string(d.line), []byte(nil)
	// Pasting can join the cells to the header's line.
	if end := strings.IndexAny(header, "$!"); end >= 0 {
		cut := strings.LastIndexAny(header[:end], " \t") + 1
		header, body = header[:cut], d.line[cut:]
	}
	for header = strings.TrimSpace(header); header != ""; {
		key, value, found := strings.Cut(header, "=")
		if !found {
			return 0, 0, d.errorf("want a header such as \"x = 3, y = 3, rule = B3/S23\", got %s", textutil.Quote(d.line))
		}
		if key = strings.ToLower(strings.TrimSpace(key)); key == "rule" {
			d.ruleText, d.ruleLine = strings.Trim(value, " \t,"), d.number
			break
		}
		value = strings.TrimLeftFunc(value, isBlank)
		end := strings.IndexFunc(value+",", func(r rune) bool { return r == ',' || isBlank(r) })
		value, header = value[:end], strings.TrimLeft(value[end:], " \t,")
		size, err := strconv.ParseUint(value, 10, 62)
		switch {
		case key != "x" && key != "y":
		case err != nil && !errors.Is(err, strconv.ErrRange):
			return 0, 0, d.errorf("the header's %s is %s, not a whole number from 0", key, textutil.Quote(value))
		case key == "x":
			width = int64(size)
		default:
			height = int64(size)
		}
	}
	if d.line = body; body == nil {
		d.advance()
	}
	return width, height, nil
}

// An rleBody is the place that reading has reached in the cells of an RLE file.
type rleBody struct {
	*canvas
	x, y     int64
	cells    int64 // the live cells in long runs; short ones are bounded by the size of the file
	count    int64 // the digits since the last tag, which a line break may cut
	counting bool
	ended    bool // the closing ! has been read
	capitals bool // the file spells b and o as B and O
}

func (d *decoder) readRLE() error {
	var width, height int64
	var err error
	if isRLEHeader(d.line) {
		if width, height, err = d.readRLEHeader(); err != nil {
			return err
		}
	}
	var body rleBody
	if body.canvas, err = d.newCanvas(); err != nil {
		return err
	}
	body.centre(width, height)
	body.capitals = !body.history && inCapitals(d.line, d.rest)
	for ; !d.done; d.advance() {
		if len(d.line) > 0 && d.line[0] == '#' {
			continue
		}
		if err := body.readLine(d.line); err != nil {
			return err
		}
		if body.ended {
			return body.finish()
		}
	}
	// Either the ! or some of the stated rows may be missing, but not both.
	rows := body.y + min(body.x, 1)
	switch {
	case body.counting:
		return d.errorf("the file is cut short: it ends in the middle of a run")
	case rows < height:
		return d.errorf("the file is cut short: it ends without \"!\" after %d of its %d rows", rows, height)
	}
	return body.finish()
}

// inCapitals reports whether the cells use O and no letter but B beside it, in
// which case B is a dead cell and not one more way to write a live one.
func inCapitals(parts ...[]byte) bool {
	found := false
	for _, part := range parts {
		for _, c := range part {
			switch {
			case c == '!':
				return found
			case c == 'O':
				found = true
			case c == '.', c != 'B' && isLetter(c):
				return false
			}
		}
	}
	return found
}

func (b *rleBody) readLine(line []byte) error {
	mayBeProse := true
	for i := 0; i < len(line); i++ {
		if !b.counting {
			n, err := b.readShortRuns(line[i:])
			if i += n; err != nil || i == len(line) {
				return err
			}
		}
		c := line[i]
		if isDigit(c) {
			if b.count >= maxReach/10 {
				return b.errorf("a run count is too large: it may have at most 18 digits")
			}
			b.count, b.counting = b.count*10+int64(c-'0'), true
			continue
		}
		length := b.count
		if !b.counting {
			length = 1
		}
		var err error
		switch {
		case c == 'o':
			err = b.addRun(length)
		case c == 'b', c == '.', c == 'B' && b.capitals:
			b.x += length
		case c == '$':
			b.x, b.y = 0, b.y+length
		case c == '!':
			b.ended = true
			return nil
		case isLetter(c):
			if mayBeProse && !b.history && !b.capitals && isProse(line) {
				return b.errorf("want runs of cells such as \"2bo$3o!\", got %s", textutil.Quote(line))
			}
			mayBeProse = false
			err = b.addLetter(c, length)
		default:
			r, size := utf8.DecodeRune(line[i:])
			if !isBlank(r) {
				return b.errorf("unexpected %s among the cells", textutil.Quote(line[i:i+size]))
			}
			i += size - 1
			continue
		}
		if err != nil {
			return err
		}
		if b.x > maxReach || b.y > maxReach {
			return b.errorf("the pattern is wider or taller than RLE's limit of 2^60 cells")
		}
		b.count, b.counting = 0, false
	}
	return nil
}

// What a byte is to readShortRuns, with a digit's value in the low four bits.
const (
	digitClass = 1 << (4 + iota)
	tagClass
	liveClass
)

// byteClasses is static data, and costs nothing at start-up.
var byteClasses = [256]uint8{
	'0': digitClass, '1': digitClass | 1, '2': digitClass | 2, '3': digitClass | 3, '4': digitClass | 4,
	'5': digitClass | 5, '6': digitClass | 6, '7': digitClass | 7, '8': digitClass | 8, '9': digitClass | 9,
	'b': tagClass, 'o': tagClass | liveClass,
}

// readShortRuns reads the runs of b and o shorter than 64 with which text
// begins, and returns how many bytes they took. Nearly all of a dense pattern is
// such runs, in an order that no processor can predict, so they are gathered
// into words by arithmetic alone: each byte is treated as a digit and as a tag,
// and masks discard the treatment that was wrong.
func (b *rleBody) readShortRuns(text []byte) (int, error) {
	var word, used, count uint64 // word has the cells from b.x on, of which used are known
	i := 0
	for ; i < len(text); i++ {
		class := uint64(byteClasses[text[i]])
		digit, live := -(class / digitClass & 1), -(class / liveClass & 1)
		next := (count*10 + class%16) & digit
		if class == 0 || next >= 64 || class|count == digitClass { // the last is a leading zero
			break
		}
		length := (count | (count-1)>>63) &^ digit
		if used+length > 64 {
			if err := b.addWord(b.x, b.y, word); err != nil {
				return 0, err
			}
			b.x, word, used = b.x+int64(used), 0, 0
		}
		word |= (1<<(length%64) - 1) & live << (used % 64)
		used, count = used+length, next
	}
	b.count, b.counting = int64(count), count > 0
	b.x += int64(used)
	return i, b.addWord(b.x-int64(used), b.y, word)
}

// isProse reports whether a line that has letters other than b and o is words.
func isProse(line []byte) bool {
	line, _, _ = bytes.Cut(line, []byte{'!'})
	return bytes.ContainsAny(bytes.TrimSpace(line), " \t") && bytes.IndexByte(line, '$') < 0
}

// addLetter reads a letter other than b and o: a state of LifeHistory, or else
// just another way to write a live cell.
func (b *rleBody) addLetter(letter byte, length int64) error {
	if b.history {
		alive, err := b.isAlive(int(letter) - 'A' + 1)
		if err != nil || !alive {
			b.x += length
			return err
		}
	}
	return b.addRun(length)
}

func (b *rleBody) addRun(length int64) error {
	if b.cells += length; b.cells > maxRLECells {
		return b.errorf("a run of %d takes the file past RLE's limit of 2^32 live cells", length)
	}
	b.x += length
	return b.add(b.x-length, b.y, length)
}
