package patternfile

import (
	"bufio"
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

// An rleWriter breaks lines between runs.
type rleWriter struct {
	*bufio.Writer
	column int
}

func (w *rleWriter) put(count int64, tag byte) error {
	if count == 0 {
		return nil
	}
	var room [24]byte
	run := room[:0]
	if count > 1 {
		run = strconv.AppendInt(run, count, 10)
	}
	line := w.AvailableBuffer()
	if w.column += len(run) + 1; w.column > rleLineLength {
		line, w.column = append(line, '\n'), len(run)+1
	}
	_, err := w.Write(append(append(line, run...), tag))
	return err
}

func (s subject) writeRLE(w *bufio.Writer) error {
	if s.population.Cmp(big.NewInt(maxRLECells)) > 0 {
		return errors.New("the pattern has more than 2^32 live cells, which only macrocell (.mc) can hold")
	}
	// Golly looks for #CXRLE only on the first line.
	if s.generation.Sign() > 0 {
		fmt.Fprintf(w, "#CXRLE Pos=%d,%d Gen=%d\n", s.box.X, s.box.Y, s.generation)
	} else if !s.atOrigin() {
		fmt.Fprintf(w, "#CXRLE Pos=%d,%d\n", s.box.X, s.box.Y)
	}
	s.writeNote(w, "#C ")
	fmt.Fprintf(w, "x = %d, y = %d, rule = %s\n", s.box.Width, s.box.Height, s.rule)
	out := rleWriter{Writer: w}
	var column, row int64
	err := s.runs(func(x, y, length int64) error {
		if y > row {
			_ = out.put(y-row, '$')
			column, row = 0, y
		}
		_ = out.put(x-column, 'b')
		column = x + length
		return out.put(length, 'o')
	})
	if err != nil {
		return err
	}
	_ = out.put(1, '!')
	return w.WriteByte('\n')
}

// writePlaintext writes every row in full, since Golly skips an empty line.
func (s subject) writePlaintext(w *bufio.Writer) error {
	width, height := max(s.box.Width.Int64(), 1), max(s.box.Height.Int64(), 1)
	if width > maxPlaintextWidth || height > maxFile/(width+1) {
		return fmt.Errorf("%dx%d cells are too many for plaintext, whose limits are %d columns and 1 GiB; use .rle or .mc",
			width, height, maxPlaintextWidth)
	}
	if !s.isConway() {
		s.note = append(s.note, "rule="+s.rule)
	}
	if !s.atOrigin() {
		s.note = append(s.note, fmt.Sprintf("position=%d,%d", s.box.X, s.box.Y))
	}
	s.noteGeneration()
	s.writeNote(w, "!")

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
	err := s.runs(func(x, y, length int64) error {
		err := endRowsBefore(y)
		fill(line[x:x+length], 'O')
		return err
	})
	if err != nil {
		return err
	}
	return endRowsBefore(height)
}

func (s *subject) noteGeneration() {
	if s.generation.Sign() > 0 {
		s.note = append(s.note, "generation="+s.generation.String())
	}
}

func (s subject) writeLife106(w *bufio.Writer) error {
	// A cell takes at least four bytes, and beyond a few thousand cells over eight.
	if s.population.Cmp(big.NewInt(maxFile/8)) > 0 {
		return errTooLarge
	}
	left, top, width, height, err := s.box.Int64()
	if err != nil || min(left, top) < -maxReach || max(left+width, top+height) > maxReach {
		return errors.New("the pattern lies more than 2^60 cells from the origin, which Life 1.06 cannot hold; use .rle or .mc")
	}
	fmt.Fprintln(w, "#Life 1.06")
	if !s.isConway() {
		fmt.Fprintf(w, "#R %s\n", s.rule)
	}
	s.noteGeneration()
	s.writeNote(w, "#D ")
	return s.runs(func(x, y, length int64) (err error) {
		for i := int64(0); i < length && err == nil; i++ {
			line := strconv.AppendInt(w.AvailableBuffer(), left+x+i, 10)
			line = strconv.AppendInt(append(line, ' '), top+y, 10)
			_, err = w.Write(append(line, '\n'))
		}
		return err
	})
}
