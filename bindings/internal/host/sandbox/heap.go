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

// leftoversFor is the most that may be on the heap as a file with this allowance is loaded.
func leftoversFor(bytes, overhead int64) int64 { return overhead + bytes/16 + 4<<20 }

// lastWords begins what a worker writes on stderr as it dies of its cap. A traceback may follow.
const lastWords = "out of memory at:\n"
