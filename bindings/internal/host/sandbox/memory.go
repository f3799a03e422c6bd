package sandbox

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
)

// A memoryCap ends a worker whose live data passes a limit. Garbage does not
// count, so a file is not blamed for when the collector happened to run. The cap
// is checked before every answer and after every collection, which works on any
// system. A single allocation too large to wait for that is refused by the
// system's own limit, where there is one.
type memoryCap struct {
	leftovers uint64 // the most that may be on the heap as a file is loaded
	limit     uint64 // the file's allowance on top of that
}

const (
	heapWithGarbage = "/memory/classes/heap/objects:bytes"
	liveHeap        = "/gc/heap/live:bytes"
)

// capMemory allows a file so many bytes, besides those that the worker needs for itself.
func capMemory(bytes, overhead int64) *memoryCap {
	leftovers := overhead + bytes/16 + 4<<20
	// Address space is taken in 64 MB steps, and a growing table needs its old
	// and new arrays at once.
	supervisor.LimitGrowth(3*bytes + overhead + 256<<20)
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(bytes + 2*leftovers + 16<<20)
	m := &memoryCap{uint64(leftovers), uint64(bytes + leftovers)}
	m.checkAfterCollections()
	return m
}

func (m *memoryCap) checkAfterCollections() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		m.enforce()
		m.checkAfterCollections()
	}, struct{}{})
}

func measure(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// sweep runs between loads, when no Lua state is in use. Lua's call frames come
// from a sync.Pool without being cleared, so a new state could keep an earlier
// file's alive, and be charged for it. Two collections empty the pool.
func (m *memoryCap) sweep() {
	if measure(heapWithGarbage) > m.leftovers {
		runtime.GC()
		runtime.GC()
	}
}

func (m *memoryCap) enforce() {
	if measure(heapWithGarbage) <= m.limit {
		return
	}
	if runtime.GC(); measure(liveHeap) > m.limit {
		fmt.Fprintln(os.Stderr, supervisor.ErrMemory)
		os.Exit(1)
	}
}
