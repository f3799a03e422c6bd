//go:build !js

package sandbox

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A memoryCap ends a worker whose live data passes a limit. Garbage does not
// count, so a file is not blamed for when the collector happened to run. The cap
// is checked before every answer and after every collection, which works on any
// system. A single allocation too large to wait for that is refused by the
// system's own limit, where there is one.
type memoryCap struct {
	baseline uint64 // the most that may be on the heap as a file is loaded
	limit    uint64 // the file's allowance on top of that
	passed   atomic.Bool
}

// capMemory allows a file so many bytes, besides those that the worker needs for itself.
func capMemory(bytes, overhead int64) *memoryCap {
	baseline := baselineFor(bytes, overhead)
	// Address space is taken in 64 MB steps, and a growing table needs its old
	// and new arrays at once.
	supervisor.LimitGrowth(3*bytes + overhead + 256<<20)
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(bytes + 2*baseline + 16<<20)
	m := &memoryCap{baseline: uint64(baseline), limit: uint64(bytes + baseline)}
	m.checkAfterCollections()
	return m
}

func (m *memoryCap) checkAfterCollections() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		if m.isPassed() {
			const grace = 200 * time.Millisecond // in which running Lua stops, and tells where
			time.Sleep(grace)
			die("")
		}
		m.checkAfterCollections()
	}, struct{}{})
}

// sweep runs between loads, when no Lua state is in use. Lua's call frames come
// from a sync.Pool without being cleared, so a new state could keep an earlier
// file's alive, and be charged for it. Two collections empty the pool.
func (m *memoryCap) sweep() {
	if measure(heapWithGarbage) > m.baseline {
		runtime.GC()
		runtime.GC()
	}
}

// isPassed reports whether the live data is, or has been, past the limit.
func (m *memoryCap) isPassed() bool {
	if !m.passed.Load() && measure(heapWithGarbage) > m.limit {
		runtime.GC()
		if measure(liveHeap) > m.limit {
			m.passed.Store(true)
		}
	}
	return m.passed.Load()
}

// guard has a state's code stop once the limit is passed.
func (m *memoryCap) guard(r *api.Registry) {
	meter := MeterOf(r)
	lua51.GuardMemory(r.L, func(int64) {
		if m.passed.Load() {
			meter.exhaust()
		}
	})
}

func die(traceback string) {
	fmt.Fprint(os.Stderr, outOfMemoryHeading, traceback)
	os.Exit(1)
}
