// Package term is the program's one owner of standard input, output and error:
// it reads keys, switches terminal modes, paints text and shows progress, and
// keeps all of that out of pipes.
package term

import (
	"io"
	"os"
	"strings"
	"sync"
)

// Terminal is the three standard streams, whether or not they are terminals.
type Terminal struct {
	In       *Input
	Out, Err *Output

	// Interrupt stops the running code as the signal would. Whoever reads
	// Ctrl-C as a key calls it; the shell sets it.
	Interrupt func()

	// Embedded is set if the streams are a host program's, which then keeps the process's signals too.
	Embedded bool

	// screen guards what follows, and both outputs: they share one cursor.
	screen   sync.Mutex
	mode     Mode
	cooked   settings // the settings to go back to, while in Raw mode
	echoed   bool     // typing was shown before Unechoed mode
	midLine  bool     // the cursor is not known to be in the first column
	written  int64    // bytes, to either output, if it is a terminal
	progress *Progress
	reserved int // rows that pictures leave free

	columns, rows int // the size that ReadKey last reported
}

// New takes charge of the three streams.
func New(stdin, stdout, stderr *os.File) *Terminal {
	t := &Terminal{Interrupt: func() {}}
	t.In = &Input{file: stdin, terminal: isTerminal(stdin), beforeWait: func() { _ = t.Out.Flush() }}
	t.Out, t.Err = newOutput(t, stdout), newOutput(t, stderr)
	t.listen()
	return t
}

// Embed is New for a Go program that runs the shell on streams of its own, none of
// them a terminal. A nil stdin is empty. What is printed reaches stdout at once.
func Embed(stdin io.Reader, stdout, stderr io.Writer) *Terminal {
	if stdin == nil {
		stdin = strings.NewReader("")
	}
	t := &Terminal{Interrupt: func() {}, Embedded: true}
	t.In = &Input{host: stdin, beforeWait: func() {}}
	t.Out, t.Err = &Output{owner: t, writer: stdout}, &Output{owner: t, writer: stderr}
	return t
}

// Interactive reports whether a person is at both ends: keys can be read and
// the cursor moved.
func (t *Terminal) Interactive() bool { return t.In.terminal && t.Out.terminal }

// Size is the window's size in characters, or 80 by 24 if it has none.
func (t *Terminal) Size() (columns, rows int) {
	for _, out := range []*Output{t.Out, t.Err} {
		if !out.terminal {
			continue
		}
		if columns, rows, err := windowSize(out.file); err == nil && columns > 0 && rows > 0 {
			return columns, rows
		}
	}
	return 80, 24
}

// Room is the part of the window that a picture may take: all but a row for the prompt, or the reserved rows.
func (t *Terminal) Room() (columns, rows int) {
	columns, rows = t.Size()
	t.screen.Lock()
	defer t.screen.Unlock()
	return columns, max(1, rows-max(1, t.reserved))
}

// Reserve keeps rows out of the Room, until release is called.
func (t *Terminal) Reserve(rows int) (release func()) {
	t.screen.Lock()
	defer t.screen.Unlock()
	before := t.reserved
	t.reserved = rows
	return func() { t.Reserve(before) }
}

// Written counts the bytes that have gone to the screen. Code that redraws in
// place can tell by it whether something else has moved the cursor.
func (t *Terminal) Written() int64 {
	t.screen.Lock()
	defer t.screen.Unlock()
	return t.written
}

// FreshLine ends the line that the terminal's cursor is on, if anything stands there.
func (t *Terminal) FreshLine() {
	t.screen.Lock()
	defer t.screen.Unlock()
	if t.midLine {
		out := t.Out
		if !out.terminal {
			out = t.Err
		}
		_, _ = out.emit([]byte{'\n'})
	}
}

// NoteEcho records that the terminal itself has written on the cursor's line,
// as it does with "^C".
func (t *Terminal) NoteEcho() {
	t.screen.Lock()
	defer t.screen.Unlock()
	t.midLine = t.In.terminal && t.Err.terminal
}

// Close restores the terminal and flushes the output. It may be called from
// any goroutine, and reports the first failure to write to Out.
func (t *Terminal) Close() error {
	t.screen.Lock()
	defer t.screen.Unlock()
	t.hideProgress()
	t.progress = nil
	_ = t.setMode(0)
	return t.Out.flush()
}
