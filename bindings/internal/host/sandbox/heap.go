package sandbox

import "runtime/metrics"

const (
	heapWithGarbage = "/memory/classes/heap/objects:bytes"
	liveHeap        = "/gc/heap/live:bytes"
)

func measure(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// baselineFor is the most that may be on the heap as a file with this allowance is loaded.
func baselineFor(bytes, overhead int64) int64 { return overhead + bytes/16 + 4<<20 }

// outOfMemoryHeading begins what a worker writes on stderr when it exits for passing its cap. A traceback may follow.
const outOfMemoryHeading = "out of memory at:\n"
