package job

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/textutil"
)

// entry is a line of a log after the first.
type entry[R any] struct {
	Unit   *int64 `json:"unit"`
	Result R      `json:"result"`
}

// Log is a job's log, open for reading once through.
type Log struct {
	Header
	name       string
	lines      *bufio.Scanner
	line       int
	searched   int  // bytes of the next line known to hold no line end
	unfinished bool // the current line has no end: a kill may have torn it
	longest    int  // the limit on the next line

	damaged, firstDamaged int // how many lines held zero bytes, and the number of the first
}

// The limits on a line, in bytes. What is past them is refused when it is written too.
const longestHeader, longestResult = 1 << 26, 1 << 30

func errTooLong(what string, limit int) error {
	return fmt.Errorf("%s is longer than the limit of %d MiB", what, limit>>20)
}

// Open reads a log's header. The log may be gzipped, or saved again by an
// editor. Errors about it begin with its name.
func Open(name string, r io.Reader) (*Log, error) {
	log := &Log{name: name, longest: longestHeader}
	buffered := bufio.NewReader(r)
	r = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, log.errorf("%w", err)
		}
	}
	log.lines = bufio.NewScanner(textutil.NewReader(r))
	log.lines.Buffer(make([]byte, 64<<10), longestResult+2)
	log.lines.Split(log.split)
	text, err := log.nextLine()
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var first headerLine
	err = json.Unmarshal(text, &first)
	switch {
	case first.Format != formatName:
		return nil, log.errorf("this is not the log of a gridsh job")
	case first.Version > formatVersion:
		return nil, log.errorf("the log has version %d, and needs a newer gridsh", first.Version)
	case err != nil || first.Version < 1 || first.Units < 0 || first.Units > 1<<53:
		return nil, log.errorf("the log's first line is damaged")
	}
	log.Header, log.longest = first.Header, longestResult
	return log, nil
}

// split is bufio.ScanLines for lines that CR alone may end too. It searches each
// byte once, however slowly a long line arrives.
func (l *Log) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	rest, _, found := bytes.Cut(data[l.searched:], []byte{'\n'})
	if cr := bytes.IndexByte(rest, '\r'); cr >= 0 && cr < len(rest)-1 {
		rest, found = rest[:cr], true
	}
	end := l.searched + len(rest)
	if end > l.longest {
		return 0, nil, errTooLong("a line", l.longest)
	}
	if !found && (!atEOF || end == 0) {
		l.searched = max(end-1, 0)  // a last CR may or may not be followed by LF
		if len(data) == cap(data) { // the scanner may double its buffer
			err = memory.Check(2 * int64(len(data)))
		}
		return 0, nil, err
	}
	l.searched, l.unfinished = 0, !found && data[end-1] != '\r'
	return min(end+1, len(data)), data[:end], nil
}

// IsTornHeader reports whether a file's whole content is what a kill or a crash
// can leave of a log's first line, which may be nothing, or end in zero bytes.
func IsTornHeader(content []byte) bool {
	content = bytes.TrimRight(content, "\x00")
	start := []byte(`{"format":"` + formatName + `"`)
	return !bytes.ContainsAny(content, "\r\n") && (bytes.HasPrefix(content, start) || bytes.HasPrefix(start, content))
}

func (l *Log) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", l.name, max(l.line, 1), fmt.Errorf(format, args...))
}

func (l *Log) nextLine() ([]byte, error) {
	for l.lines.Scan() {
		l.line++
		if text := bytes.TrimSpace(l.lines.Bytes()); len(text) > 0 {
			return text, nil
		}
	}
	if err := l.lines.Err(); err != nil {
		return nil, l.errorf("%w", err)
	}
	return nil, io.EOF
}

// nextIntactLine passes over lines that hold zero bytes. A machine that crashes
// leaves those where it had not yet written its blocks, and JSON never has one.
func (l *Log) nextIntactLine() ([]byte, error) {
	for {
		text, err := l.nextLine()
		if err != nil || bytes.IndexByte(text, 0) < 0 {
			return text, err
		}
		l.damaged++
		l.firstDamaged = cmp.Or(l.firstDamaged, l.line)
	}
}

// Damage describes the lines that were passed over so far, or is nil if none were.
func (l *Log) Damage() error {
	if l.damaged == 0 {
		return nil
	}
	where := "this line"
	if l.damaged > 1 {
		where = fmt.Sprintf("this line and %d more", l.damaged-1)
	}
	return fmt.Errorf("%s:%d: zero bytes, as a crashed machine leaves, have damaged %s", l.name, l.firstDamaged, where)
}

// readResult returns the next result in the order written, or io.EOF.
func readResult[R any](ctx context.Context, l *Log) (unit int64, result R, err error) {
	if ctx.Err() != nil {
		return 0, result, context.Cause(ctx)
	}
	text, err := l.nextIntactLine()
	if err == nil {
		err = memory.Check(2 * int64(len(text)))
	}
	if err != nil {
		return 0, result, err
	}
	var e entry[R]
	err = json.Unmarshal(text, &e)
	switch {
	case err != nil && l.unfinished:
		return 0, result, io.EOF
	case err != nil:
		return 0, result, l.errorf("the line is damaged: %w", err)
	case e.Unit == nil || *e.Unit < 0 || *e.Unit >= l.Units || *e.Unit%l.Shard.stride() != l.Shard.first():
		return 0, result, l.errorf("the line is not a result of this job")
	}
	return *e.Unit, e.Result, nil
}
