package datalib

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51"
)

// maxText bounds the output, which shared subtables can make exponentially long.
const maxText = 1 << 28

var errTooLong = errors.New("the text is longer than the limit of 256 MiB")

// longText is the length from which a value's text is remembered, in case the value comes again.
const longText = 256

// A jsonText is the encoder's output. A long value that comes again is noted instead of written, so
// finding out that the text would be too long costs no more than the value's own size.
type jsonText struct {
	L        *lua.LState
	written  []byte // all but the repeats
	repeats  []repeat
	repeated int // their total length
	seen     map[occurrence]span
}

// An occurrence is a value at a depth, which decides its indentation.
type occurrence struct {
	value lua.LValue
	depth int
}

// A span is a part of the whole text.
type span struct{ start, end int }

// A repeat puts an earlier span after so many of the written bytes.
type repeat struct {
	after int
	span
}

func (t *jsonText) size() int { return len(t.written) + t.repeated }

func (t *jsonText) write(text string) {
	size := len(t.written) + len(text)
	if size > cap(t.written) && size > 1<<12 {
		room := max(size, 2*len(t.written))
		lua51.Claim(t.L, room)
		t.written = append(make([]byte, 0, room), t.written...)
	}
	t.written = append(t.written, text...)
}

// once calls encode, unless it already has for this occurrence.
func (t *jsonText) once(o occurrence, encode func() error) error {
	earlier, known := t.seen[o]
	if known {
		t.repeats = append(t.repeats, repeat{len(t.written), earlier})
		t.repeated += earlier.end - earlier.start
		return nil
	}
	start := t.size()
	err := encode()
	if t.size()-start >= longText {
		if t.seen == nil {
			t.seen = map[occurrence]span{}
		}
		t.seen[o] = span{start, t.size()}
	}
	return err
}

// expand returns the whole text.
func (t *jsonText) expand() ([]byte, error) {
	if t.size() > maxText {
		return nil, errTooLong
	}
	if t.repeats == nil {
		return t.written, nil
	}
	lua51.Claim(t.L, t.size())
	whole, taken := make([]byte, 0, t.size()), 0
	for _, r := range t.repeats {
		whole = append(whole, t.written[taken:r.after]...)
		whole = append(whole, whole[r.start:r.end]...)
		taken = r.after
	}
	return append(whole, t.written[taken:]...), nil
}
