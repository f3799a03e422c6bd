package patternfile

import (
	"bytes"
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

	// stateLetters spell the states 1 to 24. Each prefix, from p in RLE and from a in MCell, adds 24 more.
	stateLetters = "ABCDEFGHIJKLMNOPQRSTUVWX"
)

// An rleBody is the place that reading has reached in the cells of an RLE file.
type rleBody struct {
	*canvas
	x, y     int64
	cells    int64 // the live cells in long runs; short ones are bounded by the size of the file
	count    int64 // the digits since the last tag, which a line break may cut
	counting bool
	ended    bool // the closing ! has been read
	capitals bool // the file spells b and o as B and O
	doubted  bool // a letter has been warned of
}

func (d *decoder) readRLE() error {
	h := d.readRLEHeader()
	return d.paint(func(c *canvas) error {
		c.centre(h)
		body := rleBody{canvas: c, capitals: c.lax && inCapitals(d.line, d.rest)}
		return body.read(h)
	})
}

func (b *rleBody) read(h header) error {
	for ; !b.done; b.advance() {
		if len(b.line) > 0 && b.line[0] == '#' {
			b.keepComment(b.line)
			continue
		}
		if err := b.readLine(b.line); err != nil {
			return err
		}
		if b.ended {
			b.readAfterword()
			return nil
		}
	}
	// Either the ! or some of the stated rows may be missing, but not both.
	rows := b.y + min(b.x, 1)
	switch {
	case b.counting:
		return b.errorf("the file is cut short: it ends in the middle of a run")
	case rows < h.height:
		return b.errorf("the file is cut short: it ends without \"!\" after %d of its %d rows", rows, h.height)
	case rows == 0 && h.sizes == 1:
		return b.errorf("the file is cut short: it ends in its header")
	}
	return nil
}

// readAfterword keeps what follows the !, where older files name their discoverers.
func (d *decoder) readAfterword() {
	_, d.line, _ = bytes.Cut(d.line, []byte{'!'})
	d.line = bytes.TrimLeftFunc(d.line, isBlank)
	warned := false
	for line := range d.ahead() {
		if !warned && isFullRLEHeader(line) {
			warned = true
			d.warnf("a second pattern begins on line %d, and is read as a comment", d.number)
		}
		d.keepComment(line)
	}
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
	mayBeProse := b.lax && !b.capitals
	for i := 0; i < len(line); i++ {
		if !b.counting {
			n, err := b.readShortRuns(line[i:])
			i += n
			if err != nil || i == len(line) {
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
			err = b.addRun(length, 1)
		case c == 'b', c == '.', c == 'B' && b.capitals:
			b.x += length
		case c == '$':
			b.x, b.y = 0, b.y+length
		case c == '!':
			b.ended = true
			return nil
		case isLetter(c):
			if mayBeProse && isProse(line) {
				return b.errorf("want runs of cells such as \"2bo$3o!\", got %s", textutil.Quote(line))
			}
			var size int
			size, err = b.addLetters(line[i:], length)
			i, mayBeProse = i+size-1, false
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

// parseState reads the state with which text begins, and returns how many letters it took, or 0 if there is none.
// A prefix alone is state 1.
func parseState(text []byte, firstPrefix byte) (state, size int) {
	letter := func(i int) int {
		if i < len(text) && 'A' <= text[i] && text[i] <= 'X' {
			return int(text[i]-'A') + 1
		}
		return 0
	}
	prefix := int(text[0]) - int(firstPrefix) + 1
	switch {
	case letter(0) > 0:
		return letter(0), 1
	case prefix < 1 || prefix > 10:
		return 0, 0
	case letter(1) > 0:
		return prefix*len(stateLetters) + letter(1), 2
	}
	return 1, 1
}

// addLetters adds a run whose tag, with which text begins, is a letter other than b and o. It returns the size of the tag.
func (b *rleBody) addLetters(text []byte, length int64) (int, error) {
	number, size := parseState(text, 'p')
	if b.lax {
		if number > 1 && !b.capitals && !b.doubted {
			b.doubted = true
			b.warnf("letters such as %s look like the states of another rule; %s has two, so every one is read as alive",
				textutil.Quote(text[:size]), b.rule)
		}
		return 1, b.addRun(length, 1)
	}
	if size == 0 {
		return 0, b.errorf("%s is not a state; want . for 0, A to X for 1 to 24, or pA to yO for the rest", textutil.Quote(text[:1]))
	}
	state, err := b.state(number)
	if err != nil {
		return 0, err
	}
	return size, b.addRun(length, state)
}

func (b *rleBody) addRun(length int64, state uint8) error {
	if state != 0 {
		b.cells += length
	}
	if b.cells > maxRLECells {
		return b.errorf("a run of %d takes the file past RLE's limit of 2^32 live cells", length)
	}
	b.x += length
	return b.add(b.x-length, b.y, length, state)
}
