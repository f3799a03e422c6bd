package term

import (
	"context"
	"errors"
	"io"
	"os"
	"sync/atomic"
)

// Input is the one reader of standard input. It reads only while someone is
// waiting for it, so the prompt, io.read, the viewer and child processes never
// take each other's keys. One goroutine may use it at a time.
type Input struct {
	file       *os.File
	host       io.Reader // in place of a file
	terminal   bool
	beforeWait func()
	buffer     []byte
	next       int // buffer[next:] is unread
	reader     cancellableReader

	// ctrlZEndsRead is set while keys are read from a Windows console, where Go reports Ctrl-Z as the end of the file.
	ctrlZEndsRead atomic.Bool

	waiting Key // decoded together with the key before it
	button  int // the last one pressed, which the old mouse report leaves out of a release
}

// IsTerminal reports whether input comes from a keyboard.
func (in *Input) IsTerminal() bool { return in.terminal }

// fill waits until there is something unread.
func (in *Input) fill(ctx context.Context) error {
	if in.Buffered() > 0 {
		return nil
	}
	if cap(in.buffer) < bufferSize {
		in.buffer = make([]byte, bufferSize)
	}
	in.beforeWait()
	n, err := in.read(ctx, in.buffer[:bufferSize])
	in.buffer, in.next = in.buffer[:n], 0
	if n > 0 {
		return nil
	}
	return err
}

func (in *Input) read(ctx context.Context, p []byte) (int, error) {
	if in.host != nil {
		return io.ReadAtLeast(in.host, p, 1)
	}
	n, err := in.reader.read(ctx, in.file, p)
	if errors.Is(err, io.EOF) && in.ctrlZEndsRead.Load() {
		return copy(p, "\x1a"), nil
	}
	return n, err
}

// ReadContext is Read, but gives up with the context's cause when it ends.
func (in *Input) ReadContext(ctx context.Context, p []byte) (int, error) {
	if err := in.fill(ctx); err != nil {
		return 0, err
	}
	n := copy(p, in.buffer[in.next:])
	in.next += n
	return n, nil
}

// Read implements io.Reader.
func (in *Input) Read(p []byte) (int, error) { return in.ReadContext(context.Background(), p) }

// ReadByte implements io.ByteReader.
func (in *Input) ReadByte() (byte, error) { return in.readByte(context.Background()) }

func (in *Input) readByte(ctx context.Context) (byte, error) {
	if err := in.fill(ctx); err != nil {
		return 0, err
	}
	in.next++
	return in.buffer[in.next-1], nil
}

// UnreadByte implements io.ByteScanner.
func (in *Input) UnreadByte() error {
	if in.next == 0 {
		return errors.New("no byte to unread")
	}
	in.next--
	return nil
}

// Until returns a reader of the input that gives up when the context ends.
func (in *Input) Until(ctx context.Context) io.Reader {
	return readerFunc(func(p []byte) (int, error) { return in.ReadContext(ctx, p) })
}

type readerFunc func([]byte) (int, error)

func (read readerFunc) Read(p []byte) (int, error) { return read(p) }

// Buffered is the number of bytes that can be read without waiting.
func (in *Input) Buffered() int { return len(in.buffer) - in.next }

// longestLine keeps endless input from taking all memory. It is the size of the largest script.
const longestLine = 32 << 20

// ReadLine returns the next line with its end, or what there is of it with an error.
func (in *Input) ReadLine(ctx context.Context) (string, error) {
	var line []byte
	for {
		b, err := in.readByte(ctx)
		if err != nil {
			return string(line), err
		}
		if line = append(line, b); b == '\n' {
			return string(line), nil
		}
		if len(line) > longestLine {
			return "", errors.New("a line of input is longer than the limit of 32 MiB")
		}
	}
}
