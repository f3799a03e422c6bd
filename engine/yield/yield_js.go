package yield

import (
	"context"
	"runtime"
	"syscall/js"
	"time"
)

// slice is how long work runs between two turns of the browser's event loop.
const slice = 40 * time.Millisecond

var (
	lastTurn = time.Now()
	nextTurn chan struct{} // closed by the event loop; nil unless someone is waiting
	endWait  = js.FuncOf(func(js.Value, []js.Value) any {
		close(nextTurn)
		lastTurn, nextTurn = time.Now(), nil
		return nil
	})
)

type yielding struct{ context.Context }

// Context returns ctx with an Err that now and then waits for keys, timers and other goroutines.
func Context(ctx context.Context) context.Context { return yielding{ctx} }

// Err waits for a timer of the browser's and not one of Go's, which could end
// while another goroutine still kept the event loop from running.
func (y yielding) Err() error {
	if time.Since(lastTurn) > slice {
		if nextTurn == nil {
			nextTurn = make(chan struct{})
			js.Global().Call("setTimeout", endWait, 0)
		}
		<-nextTurn
	}
	return y.Context.Err()
}

var levels uint

// Stack keeps a recursion off the browser's stack, which holds only a few
// thousand calls. Go keeps its own stack in linear memory: a switch of goroutine
// empties the browser's, and only the innermost call is entered again.
func Stack() {
	const levelsAtOnce = 64
	if levels++; levels%levelsAtOnce == 0 {
		runtime.Gosched()
	}
}
