package term

import (
	"context"
	"os"

	"golang.org/x/sys/windows"
)

// cancellableReader cannot cancel a read on Windows, so it leaves an abandoned
// one running and gives its result to the next caller.
type cancellableReader struct{ running chan readResult }

type readResult struct {
	data []byte
	err  error
}

func (r *cancellableReader) read(ctx context.Context, file *os.File, p []byte) (int, error) {
	if r.running == nil {
		r.running = make(chan readResult, 1)
		go func(done chan<- readResult, data []byte) {
			n, err := file.Read(data)
			done <- readResult{data[:n], err}
		}(r.running, make([]byte, len(p)))
	}
	var result readResult
	select {
	case result = <-r.running:
	case <-ctx.Done():
		if len(r.running) == 0 {
			return 0, context.Cause(ctx)
		}
		result = <-r.running
	}
	r.running = nil
	return copy(p, result.data), result.err
}

func enableEscapes(file *os.File) bool {
	var mode uint32
	console := windows.Handle(file.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// stopProcess does nothing: Windows has no job control.
func stopProcess() {}

func notifyContinued(chan<- os.Signal) {}
