package term

import (
	"bytes"
	"io"
	"os"
)

// Output is standard output or standard error. It is safe for concurrent use.
// Standard output is buffered unless it is a terminal, and is flushed before
// the program waits for input or writes to standard error.
type Output struct {
	owner    *Terminal
	writer   io.Writer
	file     *os.File // the writer, or nil if that is no file
	terminal bool
	depth    ColorDepth
	pending  []byte
	failure  error
}

const bufferSize = 32 << 10

func newOutput(owner *Terminal, file *os.File) *Output {
	terminal := isTerminal(file) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
	return &Output{owner: owner, writer: file, file: file, terminal: terminal, depth: colorDepth("auto", terminal)}
}

// IsTerminal reports whether cursor codes may be written.
func (o *Output) IsTerminal() bool { return o.terminal }

// Write implements io.Writer. After a failure, every write fails.
func (o *Output) Write(p []byte) (int, error) {
	t := o.owner
	t.screen.Lock()
	defer t.screen.Unlock()
	if o == t.Out && !o.terminal && o.file != nil && o.failure == nil && len(o.pending)+len(p) < bufferSize {
		o.pending = append(o.pending, p...)
		return len(p), nil
	}
	_ = t.Out.flush() // a failure is kept, and reported by Out
	return o.emit(p)
}

// Flush writes out what is buffered.
func (o *Output) Flush() error {
	o.owner.screen.Lock()
	defer o.owner.screen.Unlock()
	return o.flush()
}

func (o *Output) flush() error {
	_, err := o.emit(o.pending)
	o.pending = o.pending[:0]
	return err
}

func (o *Output) emit(p []byte) (int, error) {
	t, n := o.owner, len(p)
	if o.failure != nil || n == 0 {
		return 0, o.failure
	}
	if o.terminal {
		t.hideProgress()
		t.written += int64(n)
		if t.mode&FullScreen == 0 {
			t.midLine = endsMidLine(p, t.midLine)
		}
		if t.mode&Raw != 0 {
			p = bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n"))
		}
	}
	if _, o.failure = o.writer.Write(p); o.failure != nil {
		return 0, o.failure
	}
	return n, nil
}

// endsMidLine reports whether text leaves the cursor past the first column.
func endsMidLine(text []byte, was bool) bool {
	if i := bytes.LastIndexAny(text, "\r\n"); i >= 0 {
		text, was = text[i+1:], false
	}
	return was || StripEscapes(string(text)) != ""
}
