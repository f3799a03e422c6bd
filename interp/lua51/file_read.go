package lua51

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"syscall"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/number"
)

// readArguments reads what each argument from first on asks for, and stops after one that cannot be met.
func (t *thread) readArguments(f *file, first int) int {
	if t.GetTop() < first {
		t.Push(lua.LString("*l"))
	}
	last := t.GetTop()
	for n := first; n <= last; n++ {
		value, err := t.read(f, t.checkFormat(n))
		if err != nil {
			return t.giveStatus("", err)
		}
		t.Push(value)
		if isNil(value) {
			break
		}
	}
	return t.GetTop() - last
}

// readFormat reads one value. At the end of the file it gives nil, or the error io.EOF.
type readFormat func(t *thread, r byteReader) (lua.LValue, error)

func (t *thread) read(f *file, format readFormat) (lua.LValue, error) {
	if f.reader == nil {
		return nil, syscall.EBADF
	}
	if err := f.flush(); err != nil {
		return nil, err
	}
	value, err := format(t, f.reader)
	if errors.Is(err, io.EOF) {
		return lua.LNil, nil
	}
	return value, err
}

func (t *thread) checkFormat(n int) readFormat {
	if count, ok := t.Get(n).(lua.LNumber); ok {
		return readCount(truncate(float64(count)))
	}
	text, _ := t.Get(n).(lua.LString)
	switch format := string(text); {
	case strings.HasPrefix(format, "*l"), format == "l":
		return readLine
	case format == "*L", format == "L":
		return readWholeLine
	case strings.HasPrefix(format, "*n"), format == "n":
		return readNumber
	case strings.HasPrefix(format, "*a"), format == "a":
		return readAll
	case strings.HasPrefix(format, "*"):
		t.failArgument(n, "invalid format")
	}
	t.failArgument(n, "invalid option")
	return nil
}

func readAll(t *thread, r byteReader) (lua.LValue, error) {
	text, err := t.readUpTo(r, maxString+1)
	return lua.LString(text), err
}

func readCount(count int) readFormat {
	return func(t *thread, r byteReader) (lua.LValue, error) {
		if _, err := r.ReadByte(); err != nil {
			return nil, err
		}
		if err := r.UnreadByte(); err != nil {
			return nil, err
		}
		if count < 0 || count > maxString {
			return readAll(t, r)
		}
		text, err := t.readUpTo(r, count)
		return lua.LString(text), err
	}
}

func readLine(t *thread, r byteReader) (lua.LValue, error) {
	line, err := t.nextLine(r)
	return lua.LString(strings.TrimSuffix(line, "\n")), err
}

func readWholeLine(t *thread, r byteReader) (lua.LValue, error) {
	line, err := t.nextLine(r)
	return lua.LString(line), err
}

// nextLine reads a line with its end.
func (t *thread) nextLine(r byteReader) (string, error) {
	var line strings.Builder
	var room [128]byte
	for {
		piece, err := readToLineEnd(r, room[:0])
		t.makeRoom(&line, len(piece))
		line.Write(piece)
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case errors.Is(err, io.EOF) && line.Len() > 0:
			return line.String(), nil
		default:
			return line.String(), err
		}
	}
}

// readToLineEnd is bufio's ReadSlice, also for a reader that has no buffer to look into and must fill piece.
func readToLineEnd(r byteReader, piece []byte) ([]byte, error) {
	if buffer, ok := r.(*bufio.Reader); ok {
		return buffer.ReadSlice('\n')
	}
	for len(piece) < cap(piece) {
		c, err := r.ReadByte()
		if err != nil {
			return piece, err
		}
		piece = append(piece, c)
		if c == '\n' {
			return piece, nil
		}
	}
	return piece, bufio.ErrBufferFull
}

// readNumber takes bytes for as long as they could belong to a number.
func readNumber(_ *thread, r byteReader) (lua.LValue, error) {
	const longest, decimal = 500, "0123456789"
	c, err := r.ReadByte()
	for err == nil && strings.IndexByte(number.Blanks, c) >= 0 {
		c, err = r.ReadByte()
	}
	var text []byte
	take := func(allowed string, most int) (count int) {
		for ; count < most && err == nil && strings.IndexByte(allowed, c) >= 0; count++ {
			text = append(text, c)
			c, err = r.ReadByte()
		}
		return count
	}
	digits, exponent := decimal, "eE"
	take("+-", 1)
	seen := take("0", 1)
	if seen > 0 && take("xX", 1) > 0 {
		digits, exponent = decimal+"abcdefABCDEF", "pP"
	}
	seen += take(digits, longest)
	take(".", 1)
	seen += take(digits, longest)
	if seen > 0 && take(exponent, 1) > 0 {
		take("+-", 1)
		take(decimal, longest)
	}
	if err == nil {
		err = r.UnreadByte()
	}
	if x, ok := number.Parse(string(text)); ok && (err == nil || errors.Is(err, io.EOF)) {
		return lua.LNumber(x), nil
	}
	return lua.LNil, err
}

// giveLines gives an iterator over the lines of f.
func (t *thread) giveLines(f *file, closeAtEnd bool) int {
	return t.give(t.function(func(t *thread) int {
		if f.closed {
			t.fail("file is already closed")
		}
		line, err := t.read(f, readLine)
		if err == nil && isNil(line) && closeAtEnd {
			err = t.shared.close(f)
		}
		if err != nil {
			t.passHalt()
			t.poll()
			t.fail("%v", &fileError{"", err})
		}
		if isNil(line) {
			return 0
		}
		return t.give(line)
	}))
}
