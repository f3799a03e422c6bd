// Package patternfile reads and writes the files in which Life patterns are
// exchanged: RLE, plaintext, Life 1.05, Life 1.06, macrocell and [WxH]bits.
//
// A file is a preamble of comments, some of which carry a rule, a position or
// a generation, followed by the cells. The first line of cells tells the
// format; the file's name plays no part. A rule with bounds, such as
// B3/S23:T100,80, makes the file a grid; any other is a pattern on the plane.
// Positions are Golly's, so that the two programs can exchange files.
package patternfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/textutil"
)

// ErrNotPattern is wrapped by the error for text that is in none of the
// formats, as opposed to a damaged file in one of them.
var ErrNotPattern = errors.New("not a pattern")

// A World is what a file holds. Exactly one of Grid and Pattern is set.
type World struct {
	Grid    *life.Grid
	Pattern *plane.Pattern
	Rule    life.Rule

	// Width and Height are the W and H of [WxH]bits, whose dead margins count
	// when it is centred on a grid. They are 0 for the other formats.
	Width, Height int

	// Warnings tells, a sentence each, what of the file could not be kept.
	Warnings []string
}

// A Reader reads pattern files.
type Reader struct {
	// Store receives the patterns that are read.
	Store *plane.Store

	// ForGrid says that the cells are on their way to a grid, so that a rule
	// with B0 is no fault. World.Rule then has it, and World.Pattern has B3/S23.
	ForGrid bool
}

// Read reads a file in any of the formats, gzipped or not. A fault in the file
// is reported as a *textfile.Error.
func (r Reader) Read(ctx context.Context, file io.Reader) (World, error) {
	text, err := textfile.Read(ctx, file)
	if err != nil {
		return World{}, err
	}
	d := &decoder{Reader: r, ctx: ctx, rest: text}
	d.advance()
	// An interruption ends the text early, and so outranks any fault that follows.
	if err = d.decode(); err != nil || ctx.Err() != nil {
		return World{}, cmp.Or(ctx.Err(), err)
	}
	return d.world, nil
}

// A decoder holds the state of one Read.
type decoder struct {
	Reader
	ctx context.Context //nolint:containedctx // a decoder lasts for one call

	line   []byte // the current line, without the blanks around it
	indent int    // how many blanks came before it
	number int    // its number, from 1
	rest   []byte // the text after it
	done   bool   // there is no current line: the text has ended

	preamble
	world World
}

// advance moves to the next line, or to the end if the context has ended.
func (d *decoder) advance() {
	if len(d.rest) == 0 || d.number%4096 == 0 && d.ctx.Err() != nil {
		d.line, d.done, d.number = nil, true, max(d.number, 1)
		return
	}
	var line []byte
	line, d.rest, _ = bytes.Cut(d.rest, []byte{'\n'})
	d.line = bytes.TrimLeftFunc(line, isBlank)
	d.indent = len(line) - len(d.line)
	d.line = bytes.TrimRightFunc(d.line, isBlank)
	d.number++
}

// isBlank includes what web pages and old editors leave behind: the no-break
// space, the zero-width space and DOS's end-of-file mark.
func isBlank(r rune) bool {
	return r == ' ' || r == '\t' || r == '\f' || r == '\u00a0' || r == '\u200b' || r == 0x1a
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// errorf reports a fault on the current line.
func (d *decoder) errorf(format string, args ...any) error {
	return textfile.Errorf(d.number, 0, format, args...)
}

func (d *decoder) warnf(format string, args ...any) {
	d.world.Warnings = append(d.world.Warnings, fmt.Sprintf(format, args...))
}

// decode reads the preamble, and hands the cells to the reader of their format.
func (d *decoder) decode() error {
	if bytes.HasPrefix(d.line, []byte("PK\x03\x04")) {
		return d.errorf("zip archives are not supported; unpack it and load the pattern inside")
	}
	if err := d.readPreamble(); err != nil {
		return err
	}
	switch {
	case d.format == macrocell:
		return d.readMacrocell()
	case isRLEHeader(d.line):
		return d.readRLE()
	case d.format == life106, d.format == unstated && isPoint(d.line):
		return d.readLife106()
	case len(d.line) > 1 && d.line[0] == '[' && isDigit(d.line[1]):
		return d.readBits()
	case d.isBareRLE():
		return d.readRLE()
	case d.format == life105, d.block != nil && isPicture(d.line):
		return d.readLife105()
	case d.done:
		return d.errorf("%w: there are no cells in it", ErrNotPattern)
	case isPicture(d.line):
		return d.readPlaintext()
	case d.line[0] == '<':
		return d.errorf("%w: this looks like a web page; save the raw file instead", ErrNotPattern)
	}
	return d.errorf("%w: %s is not RLE, plaintext, Life 1.05, Life 1.06, macrocell or [WxH]bits",
		ErrNotPattern, textutil.Quote(d.line))
}
