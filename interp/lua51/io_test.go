package lua51

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	lua "github.com/yuin/gopher-lua"
)

func TestStdinIsNotReadAhead(t *testing.T) {
	const input = "one\n 12.5e1,abcrest"
	shared := bufio.NewReader(strings.NewReader(input))
	newSession(t, Options{Stdin: shared}).expect("return io.read(), io.read('*n')", "one 125")
	if rest, _ := io.ReadAll(shared); string(rest) != ",abcrest" {
		t.Errorf("the host was left %q", rest)
	}
	plain := iotest.OneByteReader(strings.NewReader(input + strings.Repeat("x", 300)))
	newSession(t, Options{Stdin: plain}).expect("return io.read(), io.read('*n'), io.read(0), io.read(4), #io.lines()(), io.read(0)", "one 125  ,abc 304 nil")
}

// waitingInput has nothing to give until it is interrupted.
type waitingInput struct {
	io.Reader
	interrupt func()
}

func (w waitingInput) ReadContext(ctx context.Context, _ []byte) (int, error) {
	w.interrupt()
	<-ctx.Done()
	return 0, ctx.Err()
}

func TestReadShowsThePromptAndCanBeInterrupted(t *testing.T) {
	for _, read := range []string{"io.read", "io.lines()", "dofile"} {
		ctx, cancel := context.WithCancel(t.Context())
		var screen bytes.Buffer
		s := newSession(t, Options{Stdin: waitingInput{interrupt: cancel}, Stdout: bufio.NewWriter(&screen)})
		if _, err := s.try(ctx, "io.write('name? '); pcall("+read+"); io.write('went on')"); !errors.Is(err, context.Canceled) || screen.String() != "name? " {
			t.Errorf("%s: got %v after %q", read, err, screen.String())
		}
	}
}

func TestOutputKeepsItsOrder(t *testing.T) {
	var screen bytes.Buffer
	s := newSession(t, Options{Stdout: bufio.NewWriter(&screen), Stderr: &screen})
	s.expect("print(1); io.stderr:write(2); io.write(3); io.flush(); io.stdout:setvbuf('no'); io.write(4); print(5)", "")
	sameLines(t, screen.String(), "1\n2345\n")
}

type failingOutput struct{ err error }

func (f failingOutput) Write([]byte) (int, error) { return 0, f.err }

func TestFailingOutput(t *testing.T) {
	closedPipe := failingOutput{&os.PathError{Op: "write", Err: syscall.EPIPE}}
	for _, write := range []string{"print, 1", "io.write, 1", "io.stdout.write, io.stdout, 1"} {
		for _, stdout := range []io.Writer{closedPipe, bufio.NewWriter(closedPipe)} {
			var exit *Exit
			if _, err := newSession(t, Options{Stdout: stdout}).try(t.Context(), "while true do pcall("+write+") end"); !errors.As(err, &exit) || exit.Code != 0 {
				t.Errorf("%s: got %v", write, err)
			}
		}
	}
	s := newSession(t, Options{Stdout: failingOutput{errors.New("disk full")}})
	s.expect("print(1)", "test:1: cannot write to standard output: disk full")
	s.expect("return io.write(1)", "nil disk full 0")
}

func TestCloseFlushesFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "left-open")
	s := newSession(t, Options{})
	s.L.SetGlobal("path", lua.LString(path))
	s.expect("io.open(path, 'w'):write('kept')", "")
	Close(s.L)
	if text, err := os.ReadFile(path); string(text) != "kept" {
		t.Errorf("the file holds %q, %v", text, err)
	}
	s.expect("local f = io.tmpfile(); f:write('abcdef'); f:seek('set'); f:read(2); f:write('X'); return f:read(1), f:seek('set'), f:read('*a')", "d 0 abXdef")
}

func TestProcesses(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a Unix shell")
	}
	t.Chdir(t.TempDir())
	s := newSession(t, Options{})
	s.expect("local p = io.popen('cat > copy', 'w'); p:write('a\\nb'); p:close(); p = io.popen('cat copy'); return p:read(), p:read('*a'), p:close()", "a b true")
	s.expect("return os.execute('exit 3')", "768")
	s.expect("p = io.popen('exec sleep 60'); return io.type(p)", "file")
	for _, wait := range []string{"os.execute('exec sleep 60')", "p:read()", "p:close()"} {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		if _, err := s.try(ctx, wait); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", wait, err)
		}
		cancel()
	}
}
