package patternfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strconv"
)

// This file writes the formats that list the cells in reading order. A
// bufio.Writer keeps its first error, so only the last write of a run is checked.

const (
	// rleLineLength is the longest line of cells that the RLE format allows.
	rleLineLength = 70

	// maxPlaintextWidth is the longest row that Golly reads without folding it.
	maxPlaintextWidth = 19998
)

// An rleWriter gathers runs into lines, which it breaks only between runs.
type rleWriter struct {
	to   *bufio.Writer
	line []byte
	err  error
}

func (w *rleWriter) put(count int64, tag string) {
	line := w.line
	start := len(line)
	switch {
	case count == 0:
		return
	case count < 10: // The digit is taken back if it is 1, which costs less than a branch that cannot be predicted.
		line = append(line, '0'+byte(count))[:start+int(min(count-1, 1))]
	default:
		line = strconv.AppendInt(line, count, 10)
	}
	for i := range len(tag) {
		line = append(line, tag[i])
	}
	if len(line) > rleLineLength {
		w.writeLine(line[:start])
		line = line[:copy(line, line[start:])]
	}
	w.line = line
}

func (w *rleWriter) writeLine(line []byte) {
	_, _ = w.to.Write(line)
	w.err = w.to.WriteByte('\n')
}

// rleTags spells each of a rule's states.
func rleTags(states int) []string {
	if states == 2 {
		return []string{"b", "o"}
	}
	tags := []string{"."}
	for i := range states - 1 {
		tag := stateLetters[i%24 : i%24+1]
		if i >= 24 {
			tag = string(rune('p'+i/24-1)) + tag
		}
		tags = append(tags, tag)
	}
	return tags
}

func (e *encoder) writeRLE(w *bufio.Writer) error {
	if err := e.checkReach(); err != nil {
		return err
	}
	if e.world.Population().Cmp(big.NewInt(maxRLECells)) > 0 {
		return errors.New("the pattern has more than 2^32 live cells, which only macrocell (.mc) can hold")
	}
	// Golly looks for #CXRLE only on the first line.
	if e.generation.Sign() > 0 {
		fmt.Fprintf(w, "#CXRLE Pos=%d,%d Gen=%d\n", e.box.X, e.box.Y, e.generation)
	} else if !e.atOrigin() {
		fmt.Fprintf(w, "#CXRLE Pos=%d,%d\n", e.box.X, e.box.Y)
	}
	e.writeComments(w, "")
	e.writeNote(w, "#C ")
	fmt.Fprintf(w, "x = %d, y = %d, rule = %s\n", e.box.Width, e.box.Height, e.rule)
	out, tags := rleWriter{to: w}, rleTags(e.world.Rule().States())
	var column, row int64
	err := e.runs(func(x, y, length int64, state uint8) error {
		if y > row {
			out.put(y-row, "$")
			column, row = 0, y
		}
		out.put(x-column, tags[0])
		column = x + length
		out.put(length, tags[state])
		return out.err
	})
	if err != nil {
		return err
	}
	out.put(1, "!")
	out.writeLine(out.line)
	_, err = w.WriteString(e.ruleFile())
	return err
}

// writePlaintext writes every row in full, since Golly skips an empty line.
func (e *encoder) writePlaintext(w *bufio.Writer) error {
	if err := cmp.Or(e.checkTwoStates("plaintext"), e.checkReach()); err != nil {
		return err
	}
	width, height := max(e.box.Width.Int64(), 1), max(e.box.Height.Int64(), 1)
	if width > maxPlaintextWidth || height > maxFile/(width+1) {
		return fmt.Errorf("%dx%d cells are too many for plaintext, whose limits are %d columns and 1 GiB; use .rle or .mc",
			width, height, maxPlaintextWidth)
	}
	if !e.isConway() {
		e.note = append(e.note, "rule="+e.rule)
	}
	if !e.atOrigin() {
		e.note = append(e.note, fmt.Sprintf("position=%d,%d", e.box.X, e.box.Y))
	}
	e.noteGeneration()
	e.writeComments(w, "!")
	e.writeNote(w, "!")
	e.writeRuleFile(w, "!")

	line := make([]byte, width+1)
	fill := func(cells []byte, mark byte) {
		for i := range cells {
			cells[i] = mark
		}
	}
	fill(line, '.')
	line[width] = '\n'
	var row int64
	endRowsBefore := func(y int64) (err error) {
		for ; row < y && err == nil; row++ {
			_, err = w.Write(line)
			fill(line[:width], '.')
		}
		return err
	}
	err := e.runs(func(x, y, length int64, _ uint8) error {
		err := endRowsBefore(y)
		fill(line[x:x+length], 'O')
		return err
	})
	if err != nil {
		return err
	}
	return endRowsBefore(height)
}

func (e *encoder) noteGeneration() {
	if e.generation.Sign() > 0 {
		e.note = append(e.note, "generation="+e.generation.String())
	}
}

func (e *encoder) writeLife106(w *bufio.Writer) error {
	if err := cmp.Or(e.checkTwoStates("Life 1.06"), e.checkReach()); err != nil {
		return err
	}
	// A cell takes at least four bytes, and beyond a few thousand cells over eight.
	if e.world.Population().Cmp(big.NewInt(maxFile/8)) > 0 {
		return errTooLarge
	}
	left, top, width, height, err := e.box.Int64()
	if err != nil || min(left, top) < -maxReach || max(left+width, top+height) > maxReach {
		return errors.New("the pattern lies more than 2^60 cells from the origin, which Life 1.06 cannot hold; use .rle or .mc")
	}
	fmt.Fprintln(w, "#Life 1.06")
	if !e.isConway() {
		fmt.Fprintf(w, "#R %s\n", e.rule)
	}
	e.noteGeneration()
	e.writeComments(w, "#D ")
	e.writeNote(w, "#D ")
	e.writeRuleFile(w, "#")
	return e.runs(func(x, y, length int64, _ uint8) (err error) {
		for i := int64(0); i < length && err == nil; i++ {
			line := strconv.AppendInt(w.AvailableBuffer(), left+x+i, 10)
			line = strconv.AppendInt(append(line, ' '), top+y, 10)
			_, err = w.Write(append(line, '\n'))
		}
		return err
	})
}
