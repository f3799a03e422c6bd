package bindings

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// guardMemory makes a Lua state raise an error rather than exhaust the machine.
func guardMemory(r *api.Registry) { lua51.GuardMemory(r.L, machine.Claim) }

// The collector by default runs whenever the heap has doubled, which for a small
// script is every few milliseconds. A program that has shown itself to make much
// garbage gets more headroom; one that makes little keeps its small footprint.
const (
	headroom         = 32 << 20
	busyCollections  = 8
	smallestHeapGoal = 4 << 20 // the runtime's, which it multiplies by the same percentage
)

var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		paceAfterCollection(100)
	}
})

// paceAfterCollection sets the collector's percentage anew after the next collection, and so on.
func paceAfterCollection(percent int) {
	runtime.AddCleanup(new(*byte), func(percent int) {
		samples := []metrics.Sample{{Name: "/gc/cycles/automatic:gc-cycles"}, {Name: "/gc/heap/live:bytes"}}
		metrics.Read(samples)
		wanted := int(max(100, 100*headroom/max(samples[1].Value.Uint64(), smallestHeapGoal)))
		if samples[0].Value.Uint64() >= busyCollections && wanted != percent {
			debug.SetGCPercent(wanted)
			percent = wanted
		}
		paceAfterCollection(percent)
	}, percent)
}
