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
func guardMemory(r *api.Registry) {
	lua51.GuardMemory(r.L, machine.Claim)
	lua51.GuardTables(machine.Claim)
}

// The collector by default runs whenever the heap has doubled, which for a small
// script is every few milliseconds. A program that has shown itself to lose much
// time to that gets more headroom from then on; any other keeps its small footprint.
const (
	headroom         = 32 << 20
	busyCollections  = 8
	busyShare        = 0.1     // of the program's own processor time
	smallestHeapGoal = 4 << 20 // the runtime's, which it multiplies by the same percentage
)

var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		paceAfterCollection(0)
	}
})

// paceAfterCollection sets the collector's percentage anew after the next
// collection, and so on. It is 0 for as long as the default will do.
func paceAfterCollection(percent int) {
	runtime.AddCleanup(new(*byte), func(percent int) {
		samples := []metrics.Sample{
			{Name: "/gc/cycles/automatic:gc-cycles"}, {Name: "/gc/heap/live:bytes"},
			{Name: "/cpu/classes/gc/total:cpu-seconds"}, {Name: "/cpu/classes/user:cpu-seconds"},
		}
		metrics.Read(samples)
		collections, live := samples[0].Value.Uint64(), samples[1].Value.Uint64()
		collecting, working := samples[2].Value.Float64(), samples[3].Value.Float64()
		busy := percent > 0 || collections >= busyCollections && collecting > busyShare*working
		if wanted := int(max(100, 100*headroom/max(live, smallestHeapGoal))); busy && wanted != percent {
			debug.SetGCPercent(wanted)
			percent = wanted
		}
		paceAfterCollection(percent)
	}, percent)
}
