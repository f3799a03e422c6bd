package term

import (
	"context"
	"os"
	"syscall/js"
)

// tty is the web page's terminal driver, scripts/mkpage/page/tty.js. Under Node.js there is none.
var tty = js.Global().Get("tty")

// readable is told when input arrives.
var readable = make(chan struct{}, 1)

type settings struct{}

func isTerminal(f *os.File) bool { return tty.Truthy() && f.Fd() <= 2 }

func windowSize(*os.File) (columns, rows int, err error) {
	return tty.Get("columns").Int(), tty.Get("rows").Int(), nil
}

func makeRaw(int) (settings, error) {
	tty.Call("setRaw", true)
	return settings{}, nil
}

func restore(int, settings) error {
	tty.Call("setRaw", false)
	return nil
}

func setEcho(_ int, on bool) (was bool) {
	was = tty.Get("echo").Bool()
	tty.Set("echo", on)
	return was
}

// listen takes the page's news of input and of Ctrl-C.
func (t *Terminal) listen() {
	if !tty.Truthy() {
		return
	}
	tty.Set("onReadable", js.FuncOf(func(js.Value, []js.Value) any {
		select {
		case readable <- struct{}{}:
		default:
		}
		return nil
	}))
	tty.Set("onInterrupt", js.FuncOf(func(js.Value, []js.Value) any {
		go func() { // a callback may not wait for a lock
			t.Interrupt()
			t.NoteEcho()
		}()
		return nil
	}))
}

// cancellableReader reads only once the page has input.
type cancellableReader struct{}

func (cancellableReader) read(ctx context.Context, file *os.File, p []byte) (int, error) {
	for tty.Truthy() && !tty.Get("readable").Bool() {
		select {
		case <-readable:
		case <-ctx.Done():
			return 0, context.Cause(ctx)
		}
	}
	return file.Read(p)
}

func enableEscapes(*os.File) bool { return true }

func stopProcess() {}

func notifyContinued(chan<- os.Signal) {}
