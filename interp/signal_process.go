//go:build !js

package interp

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gridsh/gridsh/interp/lua51"
)

func (w *watch) takeSignals() {
	signals := make(chan os.Signal, 4)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if s != syscall.SIGHUP || !signal.Ignored(s) { // nohup keeps its meaning
			signal.Notify(signals, s)
		}
	}
	// With a listener, a write to a closed pipe fails instead of killing the
	// process with its terminal unrestored.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		for s := range signals {
			if s == os.Interrupt {
				w.terminal.NoteEcho()
				w.interrupt()
			} else {
				w.quit(s.(syscall.Signal))
			}
		}
	}()
}

// quit lets the work unwind, so that it ends its child processes and closes its logs.
func (w *watch) quit(s syscall.Signal) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.running) == 0 {
		w.exit(s)
	}
	for _, cancel := range w.running {
		cancel(&lua51.Exit{Code: status(s)})
	}
	time.AfterFunc(grace, func() { w.exit(s) })
}
