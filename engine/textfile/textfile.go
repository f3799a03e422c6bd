// Package textfile turns a file as people save it into the clean text that the
// engines' readers parse, and is how those readers say where a file is wrong.
package textfile

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/textutil"
)

// limit is the size of the largest input, after decompression.
const limit = 1 << 30

// stride is how much is read or copied between two looks at the context.
const stride = 1 << 22

var errTooLarge = &Error{Line: 1, Err: errors.New("the file is larger than the limit of 1 GiB, after any decompression")}

// Read returns the whole of r as tidy text: ReadRaw, then Tidy.
func Read(ctx context.Context, r io.Reader) ([]byte, error) {
	data, err := ReadRaw(ctx, r)
	return Tidy(data), err
}

// ReadRaw returns the whole of r, decompressed if it is gzip. It refuses more
// than 1 GiB.
func ReadRaw(ctx context.Context, r io.Reader) ([]byte, error) {
	var size int64
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
	}
	data, err := readAll(ctx, r, size)
	if err != nil || !bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		return data, err
	}
	data, err = gunzip(ctx, data)
	if err != nil && ctx.Err() == nil && !errors.Is(err, errTooLarge) {
		return nil, Errorf(1, 0, "the gzip data is cut short or damaged (%v)", err)
	}
	return data, err
}

// readAll reads r, whose size is a guess. It gathers pieces instead of growing
// one buffer, so that refusing an endless input takes no more than the limit.
func readAll(ctx context.Context, r io.Reader, size int64) ([]byte, error) {
	if size > limit {
		return nil, errTooLarge
	}
	var pieces [][]byte
	for total, want := 0, int(size)+512; ; want = min(max(total, 4096), stride) {
		piece := allocate(want)
		n, err := fill(ctx, r, piece)
		pieces = append(pieces, piece[:n])
		switch total += n; {
		case total > limit:
			return nil, errTooLarge
		case err == nil && total == n && len(bytes.TrimLeft(piece, "\x00")) == 0:
			return nil, Errorf(1, 0, "the file begins with nothing but zero bytes")
		case err == nil:
		case !errors.Is(err, io.EOF):
			return nil, err
		case len(pieces) == 1:
			return pieces[0], nil
		default:
			return join(ctx, pieces, total)
		}
	}
}

func allocate(size int) []byte {
	machine.Claim(int64(size))
	return make([]byte, size)
}

func join(ctx context.Context, pieces [][]byte, size int) ([]byte, error) {
	whole := allocate(size)[:0]
	for _, piece := range pieces {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		whole = append(whole, piece...)
	}
	return whole, nil
}

// fill is io.ReadFull, except that it tells the end of r from r's own
// io.ErrUnexpectedEOF, which means damage.
func fill(ctx context.Context, r io.Reader, p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		if err := ctx.Err(); err != nil {
			return n, err
		}
		var more int
		more, err = r.Read(p[n:min(n+stride, len(p))])
		n += more
	}
	return n, err
}

// deflateRatio is the most that deflate can expand its input.
const deflateRatio = 1032

func gunzip(ctx context.Context, packed []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	// The last four bytes give the size modulo 2^32, which refuses most bombs
	// unread. In a damaged file they are noise, so believe only a possible size.
	size := int64(binary.LittleEndian.Uint32(packed[len(packed)-4:]))
	if size > deflateRatio*int64(len(packed)) {
		size = 0
	}
	if size > limit {
		return nil, errTooLarge
	}
	data := allocate(int(size) + 1)
	n, err := fill(ctx, r, data)
	if errors.Is(err, io.EOF) {
		return data[:n], nil
	}
	if err != nil {
		return nil, err
	}
	// There are several members, or the size has wrapped. Counting the rest
	// before keeping it refuses a bomb sooner, and in no memory.
	for scratch := make([]byte, 32<<10); err == nil && n <= limit; {
		var more int
		more, err = fill(ctx, r, scratch)
		n += more
	}
	if n > limit {
		return nil, errTooLarge
	}
	if errors.Is(err, io.EOF) {
		err = r.Reset(bytes.NewReader(packed))
	}
	if err != nil {
		return nil, err
	}
	return readAll(ctx, r, int64(n))
}

// Tidy drops a byte order mark, decodes UTF-16 that has one, and makes every
// line end "\n". It may overwrite data. Bytes that are not UTF-8 are kept.
func Tidy(data []byte) []byte {
	if textutil.HasMark(data) {
		machine.Claim(3 * int64(len(data)))
		data = textutil.Decode(data)
	}
	if bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	tidy := data[:0]
	for {
		line, rest, found := bytes.Cut(data, []byte{'\r'})
		tidy = append(tidy, line...)
		if !found {
			return tidy
		}
		tidy = append(tidy, '\n')
		// CR CR LF is what converting a file to CRLF twice leaves.
		if bytes.HasPrefix(rest, []byte("\r\n")) {
			rest = rest[1:]
		}
		data = bytes.TrimPrefix(rest, []byte{'\n'})
	}
}

// Error is a fault at a place in a file. Lines and columns count from 1; a
// Column of 0 means the line as a whole.
type Error struct {
	Line, Column int
	Err          error
}

// Errorf returns an *Error whose cause is formatted as by fmt.Errorf.
func Errorf(line, column int, format string, args ...any) error {
	return &Error{line, column, fmt.Errorf(format, args...)}
}

// Error reads "line:column: cause", ready for a file's name and a colon in front.
func (e *Error) Error() string { return fmt.Sprintf("%s: %v", e.Position(), e.Err) }

// Position is "line:column", or "line" alone.
func (e *Error) Position() string {
	if e.Column == 0 {
		return fmt.Sprint(e.Line)
	}
	return fmt.Sprintf("%d:%d", e.Line, e.Column)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
