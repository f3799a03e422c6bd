//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/hinshun/vt10x"
	xterm "golang.org/x/term"
)

// console is a program on a real pseudo-terminal, watched through a terminal emulator.
type console struct {
	t          *testing.T
	dir        string // the working folder, and GRIDSH_HOME
	command    *exec.Cmd
	pty, tty   *os.File
	emulator   vt10x.Terminal
	cooked     xterm.State
	exited     chan struct{}
	mu         sync.Mutex
	everything []byte
}

// patience is how long a test waits for the screen. It bounds a hang, and measures nothing.
const patience = 30 * time.Second

// openConsole runs gridsh with the arguments on an 80x24 terminal, in an empty folder.
func openConsole(t *testing.T, args ...string) *console {
	t.Helper()
	return startConsole(t, t.TempDir(), 80, 24, exec.Command("gridsh", args...))
}

func startConsole(t *testing.T, dir string, columns, rows int, command *exec.Cmd) *console {
	t.Helper()
	c := &console{t: t, dir: dir, command: command, exited: make(chan struct{}), emulator: vt10x.New(vt10x.WithSize(max(columns, 1), max(rows, 1)))}
	var err error
	if c.pty, c.tty, err = pty.Open(); err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	c.resize(columns, rows)
	c.cooked = c.settings()
	command.Dir, command.Stdin, command.Stdout, command.Stderr = dir, c.tty, c.tty, c.tty
	command.Env = append(append(os.Environ(), "TERM=xterm-256color", "COLORTERM=", "NO_COLOR=", "GRIDSH_HOME="+dir), command.Env...)
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	go c.watch()
	go func() {
		_ = command.Wait()
		close(c.exited)
	}()
	t.Cleanup(func() {
		_ = command.Process.Kill()
		<-c.exited
		_, _ = c.tty.Close(), c.pty.Close()
	})
	return c
}

// watch feeds the emulator whole characters.
func (c *console) watch() {
	for in := bufio.NewReader(c.pty); ; {
		var chunk []byte
		for ok := true; ok; ok = in.Buffered() > 0 {
			r, _, err := in.ReadRune()
			if err != nil {
				return
			}
			chunk = append(chunk, string(r)...)
		}
		_, _ = c.emulator.Write(chunk)
		c.mu.Lock()
		c.everything = append(c.everything, chunk...)
		c.mu.Unlock()
	}
}

func (c *console) settings() xterm.State {
	state, err := xterm.GetState(int(c.pty.Fd()))
	if err != nil {
		c.t.Fatal(err)
	}
	return *state
}

func (c *console) resize(columns, rows int) {
	if columns == 0 { // a terminal that does not know its size
		c.emulator.Resize(80, 24)
	} else {
		c.emulator.Resize(columns, rows)
	}
	if err := pty.Setsize(c.pty, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)}); err != nil {
		c.t.Fatal(err)
	}
}

// press types the keys.
func (c *console) press(keys string) {
	if _, err := c.pty.WriteString(keys); err != nil {
		c.t.Fatal(err)
	}
}

// screen is the text on the screen, without trailing blanks.
func (c *console) screen() string {
	lines := strings.Split(c.emulator.String(), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// output is all that the program has written, control codes included.
func (c *console) output() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return string(c.everything)
}

// until waits for a condition to hold.
func (c *console) until(what string, holds func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.t.Fatalf("waited in vain for %q; the screen is:\n%s", what, c.screen())
		}
	}
}

// see waits for text to be anywhere on the screen.
func (c *console) see(text string) {
	c.t.Helper()
	c.until(text, func() bool { return strings.Contains(c.screen(), text) })
}

// seeLast waits for the screen to end with text.
func (c *console) seeLast(text string) {
	c.t.Helper()
	c.until(text, func() bool { return strings.HasSuffix(c.screen(), text) })
}

// waitForKeys waits until the program has put the terminal in raw mode.
func (c *console) waitForKeys() {
	c.t.Helper()
	c.until("raw mode", func() bool { return c.settings() != c.cooked })
}

// expectExit waits for the program to end with a status, and with the terminal as it found it.
func (c *console) expectExit(status int) {
	c.t.Helper()
	select {
	case <-c.exited:
	case <-time.After(patience):
		c.t.Fatalf("the program is still running; the screen is:\n%s", c.screen())
	}
	if got := c.command.ProcessState.ExitCode(); got != status {
		c.t.Errorf("exit status %d, want %d; the screen is:\n%s", got, status, c.screen())
	}
	if c.settings() != c.cooked {
		c.t.Error("the terminal's settings were not restored")
	}
	c.until("the ordinary screen and cursor", func() bool {
		c.emulator.Lock()
		defer c.emulator.Unlock()
		return c.emulator.CursorVisible() && c.emulator.Mode()&(vt10x.ModeAltScreen|vt10x.ModeMouseMask) == 0
	})
}
