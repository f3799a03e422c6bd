package sandbox

import (
	"runtime"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A memoryCap stops a file that shares the heap with the rest of the program.
// The file has passed the limit once it has allocated that much itself, and the
// live data has grown by as much since it was loaded.
type memoryCap struct {
	limit     uint64
	base      uint64 // the heap as the file was loaded
	allocated uint64 // by the file, in its earlier requests
	mark      uint64 // the program's allocations as this request began
	passed    bool
}

const allAllocations = "/gc/heap/allocs:bytes"

func capMemory(bytes, overhead int64) *memoryCap {
	return &memoryCap{limit: uint64(bytes + baselineFor(bytes, overhead))}
}

func (m *memoryCap) resume() { m.mark = measure(allAllocations) }

func (m *memoryCap) pause() { m.allocated += measure(allAllocations) - m.mark }

// sweep starts the count for another file.
func (m *memoryCap) sweep() { m.base, m.allocated = measure(heapWithGarbage), 0 }

func (m *memoryCap) isPassed() bool {
	if !m.passed && measure(heapWithGarbage) > m.base+m.limit && m.allocated+measure(allAllocations)-m.mark > m.limit {
		runtime.GC()
		m.passed = measure(liveHeap) > m.base+m.limit
	}
	return m.passed
}

// guard has a state's code stop once the limit is passed, or the page's own memory is short.
func (m *memoryCap) guard(r *api.Registry) {
	const ticksPerCheck = 256
	meter, ticks := MeterOf(r), 0
	lua51.GuardMemory(r.L, func(bytes int64) {
		ticks++
		if m.passed || (bytes > 0 || ticks%ticksPerCheck == 0) && m.isPassed() {
			meter.exhaust()
		}
		machine.Claim(bytes)
	})
}

// die unwinds as far as process.Ask.
func die(traceback string) { panic(outOfMemoryHeading + traceback) }
