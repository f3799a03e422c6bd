package job

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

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
}

const longestLine = 1 << 26

// Open reads a log's header. The log may be gzipped, or saved again by an
// editor. Errors about it begin with its name.
func Open(name string, r io.Reader) (*Log, error) {
	log := &Log{name: name}
	buffered := bufio.NewReader(r)
	r = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, log.errorf("%w", err)
		}
	}
	log.lines = bufio.NewScanner(textutil.NewReader(r))
	log.lines.Buffer(make([]byte, 64<<10), longestLine)
	log.lines.Split(log.split)
	text, err := log.nextLine()
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var first headerLine
	switch err := json.Unmarshal(text, &first); {
	case first.Format != formatName:
		return nil, log.errorf("this is not the log of a gridsh job")
	case first.Version > formatVersion:
		return nil, log.errorf("the log has version %d, and needs a newer gridsh", first.Version)
	case err != nil || first.Version < 1 || first.Units < 0 || first.Units > 1<<53:
		return nil, log.errorf("the log's first line is damaged")
	}
	log.Header = first.Header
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
	if !found && (!atEOF || end == 0) {
		l.searched = max(end-1, 0) // a last CR may or may not be followed by LF
		return 0, nil, nil
	}
	l.searched, l.unfinished = 0, !found && data[end-1] != '\r'
	return min(end+1, len(data)), data[:end], nil
}

// IsTornHeader reports whether a file's whole content is what a kill can leave
// of a log's first line, which may be nothing.
func IsTornHeader(content []byte) bool {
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
	if err := l.lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, l.errorf("a line is longer than the limit of %d MiB", longestLine>>20)
	} else if err != nil {
		return nil, l.errorf("%w", err)
	}
	return nil, io.EOF
}

// readResult returns the next result in the order written, or io.EOF.
func readResult[R any](ctx context.Context, l *Log) (unit int64, result R, err error) {
	if ctx.Err() != nil {
		return 0, result, context.Cause(ctx)
	}
	text, err := l.nextLine()
	if err != nil {
		return 0, result, err
	}
	var e entry[R]
	switch err := json.Unmarshal(text, &e); {
	case err != nil && l.unfinished:
		return 0, result, io.EOF
	case err != nil:
		return 0, result, l.errorf("the line is damaged: %w", err)
	case e.Unit == nil || *e.Unit < 0 || *e.Unit >= l.Units || *e.Unit%l.Shard.stride() != l.Shard.first():
		return 0, result, l.errorf("the line is not a result of this job")
	}
	return *e.Unit, e.Result, nil
}

// sorter reads a log's results in the order of their units.
type sorter[R any] struct {
	log   *Log
	ahead map[int64]R
}

// find reads on to a unit, and returns io.EOF if the log lacks it. Units are
// asked for in rising order.
func (s *sorter[R]) find(ctx context.Context, wanted int64) (R, error) {
	if result, ok := s.ahead[wanted]; ok {
		delete(s.ahead, wanted)
		return result, nil
	}
	for {
		unit, result, err := readResult[R](ctx, s.log)
		if err != nil || unit == wanted {
			return result, err
		}
		if unit > wanted {
			s.ahead[unit] = result
		}
	}
}

// Replay folds whatever results one log holds, in order. Its job may be
// unfinished, or a shard.
func Replay[R any](ctx context.Context, log *Log, fold Fold[R]) error {
	s := sorter[R]{log, map[int64]R{}}
	for unit := log.Shard.first(); ; unit += log.Shard.stride() {
		result, err := s.find(ctx, unit)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if stop, err := fold(unit, result); stop || err != nil {
			return err
		}
	}
	for _, unit := range slices.Sorted(maps.Keys(s.ahead)) { // those past a gap
		if stop, err := fold(unit, s.ahead[unit]); stop || err != nil {
			return err
		}
	}
	return nil
}
