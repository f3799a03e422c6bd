//go:build !js

// Package yield lets long work share a browser's one thread, where nothing is
// preempted and the stack is small. On every other system it does nothing.
package yield

import "context"

// Context returns ctx with an Err that now and then waits for keys, timers and
// other goroutines. A context that is derived from it with a cancel function of
// its own has another Err, so it must be passed through Context again.
func Context(ctx context.Context) context.Context { return ctx }

// Stack keeps a recursion off the browser's stack. Call it at each level of one that may go thousands deep.
func Stack() {}
