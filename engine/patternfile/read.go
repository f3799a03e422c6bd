// Package patternfile reads and writes the files in which Life patterns are
// exchanged, and finds the rules that they name. formats.go lists the formats.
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
	"image"
	"io"
	"io/fs"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/imagefile"
	"github.com/gridsh/gridsh/engine/internal/npy"
	"github.com/gridsh/gridsh/engine/internal/rulefile"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/engine/world"
)

// ErrNotPattern is wrapped by the error for text that is in none of the
// formats, as opposed to a damaged file in one of them.
var ErrNotPattern = errors.New("not a pattern")

// A File is what a pattern file holds.
type File struct {
	World world.World

	// Rule is the world's, unless Reader.ForGrid has let in one that the plane cannot run.
	Rule *world.Rule

	// Size is the W and H of [WxH]bits, whose dead margins count when it is
	// centred on a grid. It is zero for the other formats.
	Size image.Point

	// Warnings tells, a sentence each, what of the file was doubtful or could not be kept.
	Warnings []string
}

// A Reader reads pattern files.
type Reader struct {
	// Store receives the patterns that are read.
	Store *plane.Store

	// ForGrid says that the cells are on their way to a grid, so that a rule
	// that cannot run on the plane is no fault.
	ForGrid bool

	// Rule, if set, replaces the file's own.
	Rule *world.Rule

	// History keeps the seven states of a History rule, which is otherwise read as the two-state rule underneath.
	History bool

	// Library finds the rule that a file names.
	Library Library

	// Entry chooses among the patterns of a zip archive.
	Entry string

	// Scale is the side of a cell in a PNG, in pixels. Alive is the tone of its live cells: "light" or "dark".
	// If they are zero, the picture decides.
	Scale int
	Alive string
}

// Load reads a file in any of the formats, gzipped or not. beside is the folder
// that holds it, or nil. A fault in the file is reported as a *textfile.Error.
func (r Reader) Load(ctx context.Context, file io.Reader, beside fs.FS) (File, error) {
	data, err := textfile.ReadRaw(ctx, file)
	if err != nil {
		return File{}, err
	}
	d := &decoder{Reader: r, ctx: ctx, beside: beside}
	switch {
	case (r.Scale != 0 || r.Alive != "") && !imagefile.IsPNG(data):
		err = errors.New("scale and alive are only for a PNG picture, and this is not one")
	case isZip(data):
		err = d.decodeZip(data)
	case r.Entry != "":
		err = fmt.Errorf("it is not a zip archive, so it has no entry %s", textutil.Quote(r.Entry))
	default:
		err = d.decode(data)
	}
	// An interruption ends the text early, and so outranks any fault that follows.
	if err != nil || ctx.Err() != nil {
		return File{}, cmp.Or(ctx.Err(), err)
	}
	return d.file, nil
}

// A decoder holds the state of one Load.
type decoder struct {
	Reader
	ctx context.Context //nolint:containedctx // a decoder lasts for one call

	ownRules []rulefile.File // those written in the file
	archive  fs.FS           // the rule files of the zip archive that holds it, or nil
	beside   fs.FS

	cursor
	preamble
	comments []string
	file     File
}

// errorf reports a fault on the current line.
func (d *decoder) errorf(format string, args ...any) error {
	return textfile.Errorf(d.number, 0, format, args...)
}

// warnf adds a warning, unless it has been given.
func (d *decoder) warnf(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(d.file.Warnings, warning) {
		d.file.Warnings = append(d.file.Warnings, warning)
	}
}

// decode reads any file but an archive.
func (d *decoder) decode(data []byte) error {
	_, isPicture := imagefile.FormatOf(data)
	switch {
	case npy.Is(data):
		return d.decodeNumPy(data)
	case imagefile.IsPNG(data):
		return d.decodePNG(data)
	case isPicture || bytes.HasPrefix(data, []byte("\xff\xd8\xff")): // or a JPEG
		return errors.New("this picture is not a PNG, which is the only kind that is read as cells")
	}
	return d.decodeText(textfile.Tidy(data))
}

// decodeText reads the preamble, and hands the cells to the reader of their format.
func (d *decoder) decodeText(text []byte) error {
	d.rest = d.cutRules(unwrap(text))
	d.advance()
	d.firstHashRow = d.findHashRows()
	if err := d.readPreamble(); err != nil {
		return err
	}
	read := d.recognise()
	if read == nil && d.skipToRLEHeader() {
		read = (*decoder).readRLE
	}
	if read == nil {
		return d.explainUnknown()
	}
	if err := read(d); err != nil {
		return err
	}
	d.file.World.SetComments(d.comments)
	return nil
}

// cutRules takes the @RULE sections off the end of a file.
func (d *decoder) cutRules(text []byte) []byte {
	for from := 0; ; {
		at := bytes.IndexByte(text[from:], '@')
		if at < 0 {
			return text
		}
		at += from
		before := bytes.TrimRight(text[:at], " \t")
		if (len(before) == 0 || before[len(before)-1] == '\n') && opensRule(text[at:]) {
			d.ownRules = rulefile.Split(string(text[at:]), 1+bytes.Count(before, []byte{'\n'}))
			return before
		}
		from = at + 1
	}
}

// opensRule reports whether text begins with an @RULE line, in any of the spellings that a rule file may have.
func opensRule(text []byte) bool {
	return hasPrefixFold(text, "@RULE ") || hasPrefixFold(text, "@RULE\t")
}

func (d *decoder) explainUnknown() error {
	switch {
	case d.done && d.ownRules != nil:
		return d.errorf("%w: this is the rule file of %s; a pattern uses it by giving that name as its rule",
			ErrNotPattern, textutil.Quote(d.ownRules[0].Name))
	case d.done:
		return d.errorf("%w: there are no cells in it", ErrNotPattern)
	case d.line[0] == '<':
		return d.errorf("%w: this looks like a web page; save the raw file instead", ErrNotPattern)
	}
	return d.errorf("%w: %s is not %s", ErrNotPattern, textutil.Quote(d.line), formatNames())
}
