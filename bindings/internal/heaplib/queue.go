package heaplib

import (
	"fmt"
	"slices"

	"github.com/gridsh/gridsh/engine/machine"
)

// A queue is a binary heap of numbered slots. It holds no pointers, so the collector never scans it.
type queue struct {
	entries  []entry
	free     []int // the slots whose items have left
	arrivals int
}

type entry struct {
	priority float64
	arrival  int
	slot     int
}

const entryBytes = 24

func (e *entry) before(other *entry) bool {
	return e.priority < other.priority || e.priority == other.priority && e.arrival < other.arrival
}

// push returns the slot, from 1, in which to keep the new item.
func (q *queue) push(priority float64) int {
	i := len(q.entries)
	if i == cap(q.entries) {
		machine.Claim(2 * entryBytes * int64(i))
	}
	e := entry{priority, q.arrivals, i + 1}
	if last := len(q.free) - 1; last >= 0 {
		e.slot, q.free = q.free[last], q.free[:last]
	}
	q.arrivals++
	q.entries = append(q.entries, e)
	q.raise(i, e)
	return e.slot
}

// raise puts e in the hole at i, or as far above it as it belongs.
func (q *queue) raise(i int, e entry) {
	for i > 0 && e.before(&q.entries[(i-1)/2]) {
		q.entries[i] = q.entries[(i-1)/2]
		i = (i - 1) / 2
	}
	q.entries[i] = e
}

// pop removes the first entry. The hole sinks to a leaf, and the last entry rises from there, which takes half the
// comparisons of sinking that entry from the top.
func (q *queue) pop() entry {
	size := len(q.entries) - 1
	entries := q.entries
	first, hole := entries[0], 0
	for child := 1; child < size; child = 2*hole + 1 {
		if child+1 < size && entries[child+1].before(&entries[child]) {
			child++
		}
		entries[hole], hole = entries[child], child
	}
	q.raise(hole, entries[size])
	q.entries, q.free = entries[:size], append(q.free, first.slot)
	return first
}

func (q *queue) clone() queue {
	machine.Claim(entryBytes * int64(len(q.entries)))
	return queue{slices.Clone(q.entries), slices.Clone(q.free), q.arrivals}
}

// Caption describes the queue in one line.
func (q *queue) Caption() string {
	switch len(q.entries) {
	case 0:
		return "empty heap"
	case 1:
		return fmt.Sprintf("heap of 1 item, of priority %.14g", q.entries[0].priority)
	}
	return fmt.Sprintf("heap of %d items, the first of priority %.14g", len(q.entries), q.entries[0].priority)
}
