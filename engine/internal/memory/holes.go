package memory

// Under a resource limit the heap's idle pages count as room, since the runtime
// never gives them back. But they may lie in holes too small for what is asked,
// and the runtime does not say. What shows it is a heap that grows although it
// has idle pages. Those are then taken to be stranded, until they are used or
// the objects between them are freed.

// A heap is what the runtime has mapped, in bytes.
type heap struct{ used, idle int64 }

func (h heap) size() int64 { return h.used + h.idle }

// heapStep is the least by which the heap grows. Less is only the runtime's own tables.
const heapStep = 4 << 20

// holes follows the heap from one measurement to the next.
type holes struct {
	last     heap
	stranded int64
	between  int64 // the bytes in use that strand them
}

// usable returns how much of a heap's idle memory is likely to serve.
func (h *holes) usable(now heap) int64 {
	if now.size() >= h.last.size()+heapStep {
		h.stranded, h.between = h.last.idle, min(h.last.used, now.used)
	}
	if now.used < h.between/2 { // more than a collection's usual yield
		h.stranded, h.between = int64(float64(h.stranded)*float64(now.used)/float64(h.between)), now.used
	}
	h.stranded, h.last = min(h.stranded, now.idle), now
	return now.idle - h.stranded
}
