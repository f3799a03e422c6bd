package luabot

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/gridsh/gridsh/bindings/internal/child"
)

// A memoryCap ends a worker whose live data passes a limit. Garbage does not
// count, so a bot is not blamed for the worker's earlier games, nor for when the
// collector happened to run. The cap is checked before every answer and after
// every collection, which works on any system. A single allocation too large
// to wait for that is refused by the system's own limit, where there is one.
type memoryCap struct{ bytes uint64 }

// overhead is what the runtime and the empty sandbox may take on top of the cap.
const overhead = 4 << 20

func capMemory(bytes int64) *memoryCap {
	// Address space is taken in 64 MB steps, and a growing table needs its old
	// and new arrays at once.
	child.LimitGrowth(3*bytes + 256<<20)
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(bytes + bytes/8 + 4*overhead)
	m := &memoryCap{uint64(bytes + overhead)}
	m.checkAfterCollections()
	return m
}

func (m *memoryCap) checkAfterCollections() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		m.enforce()
		m.checkAfterCollections()
	}, struct{}{})
}

func (m *memoryCap) exceededBy(metric string) bool {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64() > m.bytes
}

func (m *memoryCap) enforce() {
	if !m.exceededBy("/memory/classes/heap/objects:bytes") {
		return
	}
	if runtime.GC(); m.exceededBy("/gc/heap/live:bytes") {
		fmt.Fprintln(os.Stderr, child.ErrMemory)
		os.Exit(1)
	}
}
