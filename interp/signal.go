package interp

import (
	"context"
	"errors"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/gridsh/gridsh/engine/yield"
	"github.com/gridsh/gridsh/interp/term"
)

// ErrInterrupted is how work ends when the user presses Ctrl-C.
var ErrInterrupted = errors.New("interrupted")

// grace is how long work may take to stop before the process gives up on it:
// after a second Ctrl-C, or after any signal to quit.
const grace = 2 * time.Second

// watch turns signals into the end of the innermost running work.
type watch struct {
	terminal *term.Terminal

	mu          sync.Mutex
	running     []context.CancelCauseFunc
	interrupted time.Time // of the innermost work, if it has been
}

func watchSignals(t *term.Terminal) *watch {
	w := &watch{terminal: t}
	t.Interrupt = w.interrupt
	if !t.Embedded {
		w.takeSignals()
	}
	return w
}

// begin starts a piece of work. Work nests when a lesson's player runs the
// presenter's code; Ctrl-C then stops only that code.
func (w *watch) begin() (ctx context.Context, done func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	w.mu.Lock()
	defer w.mu.Unlock()
	w.running, w.interrupted = append(w.running, cancel), time.Time{}
	return yield.Context(ctx), func() {
		cancel(nil)
		w.mu.Lock()
		defer w.mu.Unlock()
		w.running, w.interrupted = w.running[:len(w.running)-1], time.Time{}
	}
}

func (w *watch) interrupt() {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case len(w.running) == 0:
	case w.interrupted.IsZero():
		w.interrupted = time.Now()
		w.running[len(w.running)-1](ErrInterrupted)
	case time.Since(w.interrupted) > grace && !w.terminal.Embedded && runtime.GOOS != "js":
		w.exit(syscall.SIGINT)
	}
}

func (w *watch) exit(s syscall.Signal) {
	time.AfterFunc(grace/4, func() { os.Exit(status(s)) }) // Close waits for a write that may be blocked
	_ = w.terminal.Close()
	os.Exit(status(s))
}

// status is how shells report a death by signal.
func status(s syscall.Signal) int { return 128 + int(s) }
