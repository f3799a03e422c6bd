package term

import (
	"fmt"
	"os"
	"os/signal"
	"runtime"
)

// Mode is a set of departures from the terminal's ordinary behaviour.
type Mode uint8

// The modes. In Raw mode keys arrive at once and unechoed, Ctrl-C and Ctrl-Z
// among them; "\n" still starts a new line.
const (
	Raw Mode = 1 << iota
	Paste
	FullScreen
	Mouse
	HiddenCursor
	Unechoed // typing is not shown, but waits to be read, and Ctrl-C still signals
	Hover    // with Mouse, moves are reported even when no button is down
)

var modeCodes = [...]struct {
	mode    Mode
	on, off string
}{
	{Paste, "\x1b[?2004h", "\x1b[?2004l"},
	{FullScreen, "\x1b[?1049h\x1b[H\x1b[2J", "\x1b[0m\x1b[?1049l"},
	{Mouse, "\x1b[?1002h\x1b[?1006h", "\x1b[?1006l\x1b[?1002l"},
	{Hover, "\x1b[?1003h", "\x1b[?1003l"},
	{HiddenCursor, "\x1b[?25l", "\x1b[?25h"},
}

// Enter adds to the modes in force, until leave is called. Close undoes them
// too, so a signal cannot leave the terminal in one.
func (t *Terminal) Enter(mode Mode) (leave func(), err error) {
	t.screen.Lock()
	defer t.screen.Unlock()
	before := t.mode
	if err := t.setMode(before | mode); err != nil {
		return nil, err
	}
	return func() {
		t.screen.Lock()
		defer t.screen.Unlock()
		_ = t.setMode(before)
	}, nil
}

// Suspend does what Ctrl-Z does outside Raw mode, and returns when the program
// is in the foreground again. The caller then redraws.
func (t *Terminal) Suspend() {
	t.screen.Lock()
	defer t.screen.Unlock()
	before := t.mode
	_ = t.setMode(0)
	stopProcess()
	_ = t.setMode(before)
}

func (t *Terminal) setMode(mode Mode) error {
	changed, fd := t.mode^mode, int(t.In.file.Fd())
	if changed&mode&Unechoed != 0 {
		t.echoed = setEcho(fd, false)
	} else if changed&Unechoed != 0 && t.echoed {
		defer setEcho(fd, true) // after Raw mode has put back the settings that it found
	}
	if changed&mode&Raw != 0 {
		cooked, err := makeRaw(fd)
		if err != nil {
			return fmt.Errorf("cannot read keys from the terminal: %w", err)
		}
		t.cooked = cooked
		t.columns, t.rows = t.Size()
	}
	t.hideProgress()
	for _, codes := range modeCodes {
		switch {
		case changed&codes.mode == 0 || !t.Out.terminal:
		case mode&codes.mode != 0:
			_, _ = t.Out.file.WriteString(codes.on)
		default:
			_, _ = t.Out.file.WriteString(codes.off)
		}
	}
	t.mode = mode
	t.In.ctrlZEndsRead.Store(runtime.GOOS == "windows" && mode&Raw != 0)
	if changed&^mode&Raw != 0 {
		return restore(fd, t.cooked)
	}
	return nil
}

// WatchResume notices when the program is continued after a Ctrl-Z outside Raw
// mode. resumed reports whether it has been since the last call: the cursor has
// then moved. It also puts back the Unechoed mode, which the user's shell undid.
func (t *Terminal) WatchResume() (resumed func() bool, stop func()) {
	continued := make(chan os.Signal, 1)
	notifyContinued(continued)
	return func() bool {
		select {
		case <-continued:
		default:
			return false
		}
		t.screen.Lock()
		defer t.screen.Unlock()
		if t.mode&Unechoed != 0 {
			setEcho(int(t.In.file.Fd()), false)
		}
		return true
	}, func() { signal.Stop(continued) }
}
