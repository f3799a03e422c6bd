package lua51

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"syscall"

	lua "github.com/yuin/gopher-lua"
)

// file is the Go value of a Lua file: one on disk, a pipe to a process, or a standard stream.
type file struct {
	name   string
	reader byteReader // nil unless open for reading
	writer io.Writer  // nil unless open for writing

	handle      *os.File     // nil for a standard stream
	afterClose  func() error // waits for the process, or removes the temporary file
	flushAlways bool
	closed      bool
}

type byteReader interface {
	io.Reader
	io.ByteScanner
}

// adopt makes a Lua file of an open one. One that is only read is closed by the collector if Lua forgets it.
func (s *state) adopt(handle *os.File, reads, writes bool) *file {
	f := &file{name: handle.Name(), handle: handle}
	if reads {
		f.reader = bufio.NewReader(interruptible{handle, s})
	}
	if writes {
		f.writer = bufio.NewWriter(interruptible{handle, s})
		s.streams.writable = append(s.streams.writable, f)
	}
	return f
}

func (f *file) flush() error {
	if buffered, ok := f.writer.(flusher); ok {
		return buffered.Flush()
	}
	return nil
}

// dropReadAhead moves the system's position back to where Lua has read to.
func (f *file) dropReadAhead() error {
	buffer, ok := f.reader.(*bufio.Reader)
	if !ok || buffer.Buffered() == 0 {
		return nil
	}
	if _, err := f.handle.Seek(-int64(buffer.Buffered()), io.SeekCurrent); err != nil {
		return err
	}
	_, err := buffer.Discard(buffer.Buffered())
	return err
}

func (f *file) write(text string) error {
	if f.writer == nil {
		return syscall.EBADF
	}
	if err := f.dropReadAhead(); err != nil {
		return err
	}
	if _, err := io.WriteString(f.writer, text); err != nil || !f.flushAlways {
		return err
	}
	return f.flush()
}

func (f *file) seek(offset int64, whence int) (int64, error) {
	if f.handle == nil {
		return 0, syscall.ESPIPE
	}
	if err := cmp.Or(f.flush(), f.dropReadAhead()); err != nil {
		return 0, err
	}
	return f.handle.Seek(offset, whence)
}

func (s *state) close(f *file) error {
	if f.handle == nil {
		return errors.New("cannot close standard file")
	}
	f.closed = true
	s.streams.writable = slices.DeleteFunc(s.streams.writable, func(other *file) bool { return other == f })
	err := cmp.Or(f.flush(), f.handle.Close())
	if f.afterClose != nil {
		err = cmp.Or(err, f.afterClose())
	}
	return err
}

// flushFiles ignores errors, since a buffer keeps its error for the next write or close.
func (s *state) flushFiles() {
	for _, f := range s.streams.writable {
		_ = f.flush()
	}
}

func (s *state) closeFiles() {
	_ = s.showOutput()
	for _, f := range slices.Clone(s.streams.writable) {
		if err := s.close(f); err != nil {
			fmt.Fprintln(s.options.Stderr, &fileError{"cannot write " + f.name, err})
		}
	}
	s.halt = nil
}

func (t *thread) wrapFile(f *file) *lua.LUserData {
	return &lua.LUserData{Value: f, Env: t.Env, Metatable: t.shared.streams.metatable}
}

func fileOf(v lua.LValue) *file {
	if data, ok := v.(*lua.LUserData); ok {
		f, _ := data.Value.(*file)
		return f
	}
	return nil
}

// checkFile gives argument 1, which must be an open file.
func (t *thread) checkFile() *file {
	f := fileOf(t.Get(1))
	if f == nil {
		t.failType(1, "FILE*")
	} else if f.closed {
		t.fail("attempt to use a closed file")
	}
	return f
}

// writeArguments writes the arguments from first on. handle is the file as Lua knows it.
func (t *thread) writeArguments(f *file, handle lua.LValue, first int) int {
	var err error
	for n := first; n <= t.GetTop() && err == nil; n++ {
		err = f.write(t.checkString(n))
	}
	if err == nil && t.shared.prefers54 {
		return t.give(handle)
	}
	return t.giveStatus("", err)
}

func fileSeek(t *thread) int {
	f, whence := t.checkFile(), t.checkChoice(2, "cur", "set", "cur", "end")
	position, err := f.seek(int64(t.optionalInt(3, 0)), whence)
	if err != nil {
		return t.giveStatus("", err)
	}
	return t.giveNumber(float64(position))
}

func fileSetvbuf(t *thread) int {
	f := t.checkFile()
	t.checkString(2)
	f.flushAlways = t.checkChoice(2, "", "full", "line", "no") > 0
	return t.giveStatus("", f.flush())
}

func fileTostring(t *thread) int {
	if f := fileOf(t.Get(1)); f != nil && f.closed {
		return t.giveString("file (closed)")
	}
	return t.giveString(fmt.Sprintf("file (%p)", t.checkFile()))
}
