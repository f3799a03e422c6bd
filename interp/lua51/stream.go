package lua51

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// streams is what print and the io library keep for a state.
type streams struct {
	stdin         *standardInput
	stdout        *file
	input, output *lua.LUserData // the default files
	metatable     *lua.LTable
	writable      []*file // open, and so to be flushed at the end
}

// fileError words an error of the system as C does, after what was being done.
type fileError struct {
	subject string
	err     error
}

func (e *fileError) Unwrap() error { return e.err }

func (e *fileError) Error() string {
	cause := e.err.Error()
	if code := errno(e.err); code != 0 {
		cause = code.Error()
		cause = strings.ToUpper(cause[:1]) + cause[1:]
	}
	if e.subject == "" {
		return cause
	}
	return e.subject + ": " + cause
}

func errno(err error) (code syscall.Errno) {
	errors.As(err, &code)
	return code
}

// giveStatus gives true, or else nil, a message and the system's number for err.
func (t *thread) giveStatus(subject string, err error) int {
	if err == nil {
		return t.give(lua.LTrue)
	}
	t.passHalt()
	t.poll()
	return t.give(lua.LNil, lua.LString((&fileError{subject, err}).Error()), t.boxInt(int(errno(err))))
}

// standardOutput turns a closed pipe into a quiet exit, which its user passes on with passHalt.
type standardOutput struct{ *state }

func (o standardOutput) Write(p []byte) (int, error) {
	n, err := o.options.Stdout.Write(p)
	return n, o.notice(err)
}

func (o standardOutput) Flush() error {
	if buffered, ok := o.options.Stdout.(flusher); ok {
		return o.notice(buffered.Flush())
	}
	return nil
}

func (o standardOutput) notice(err error) error {
	if err != nil && isBrokenPipe(err) {
		o.halt = &Exit{Code: 0}
	}
	return err
}

type flusher interface{ Flush() error }

// showOutput flushes standard output so that it appears before what happens next. The error
// is that of a closed pipe; any other is left for the next write to report.
func (s *state) showOutput() error {
	_ = standardOutput{s}.Flush()
	return s.halt
}

type standardError struct{ *state }

func (e standardError) Write(p []byte) (int, error) {
	if err := e.showOutput(); err != nil {
		return 0, err
	}
	return e.options.Stderr.Write(p)
}

// standardInput reads no further than it is asked to, because the host reads the same stream.
type standardInput struct {
	*state
	buffer bufferedInput // nil if the stream is not one
	last   [1]byte
	unread bool // last is still to be read, as the stream could not take it back
}

type bufferedInput interface {
	io.ByteReader
	Buffered() int
}

func newStandardInput(s *state) *standardInput {
	buffer, _ := s.options.Stdin.(bufferedInput)
	return &standardInput{state: s, buffer: buffer}
}

// ready reports whether a byte can be had without waiting.
func (in *standardInput) ready() bool { return in.buffer != nil && in.buffer.Buffered() > 0 }

func (in *standardInput) Read(p []byte) (int, error) {
	if in.unread && len(p) > 0 {
		in.unread = false
		return copy(p, in.last[:]), nil
	}
	if err := in.ctx.Err(); err != nil {
		return 0, err
	}
	if !in.ready() {
		if err := in.showOutput(); err != nil {
			return 0, err
		}
	}
	if source, ok := in.options.Stdin.(contextReader); ok {
		return source.ReadContext(in.ctx, p)
	}
	return in.options.Stdin.Read(p)
}

type contextReader interface {
	ReadContext(ctx context.Context, p []byte) (int, error)
}

func (in *standardInput) ReadByte() (c byte, err error) {
	if !in.unread && in.ready() {
		in.last[0], err = in.buffer.ReadByte()
	} else {
		_, err = io.ReadFull(in, in.last[:])
	}
	return in.last[0], err
}

func (in *standardInput) UnreadByte() error {
	scanner, ok := in.options.Stdin.(io.ByteScanner)
	in.unread = !ok || scanner.UnreadByte() != nil
	return nil
}

// interruptible is a file whose reads and writes end with the running Call's context, even if it is a pipe.
type interruptible struct {
	handle *os.File
	*state
}

func (f interruptible) Read(p []byte) (int, error) {
	if err := f.ctx.Err(); err != nil {
		return 0, err
	}
	return f.transfer(f.handle.Read, p)
}

// Write is not refused just because the context has ended, for that would lose what Lua has already written.
func (f interruptible) Write(p []byte) (int, error) { return f.transfer(f.handle.Write, p) }

func (f interruptible) transfer(move func([]byte) (int, error), p []byte) (int, error) {
	if f.handle.SetDeadline(time.Time{}) != nil { // an ordinary file, which never waits long
		return move(p)
	}
	expired := make(chan struct{})
	stop := context.AfterFunc(f.ctx, func() {
		_ = f.handle.SetDeadline(time.Now())
		close(expired)
	})
	n, err := move(p)
	if !stop() {
		<-expired // or it could cut the next transfer short
	}
	return n, err
}
