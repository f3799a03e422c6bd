// Package memory is the process's one account of memory. It refuses, with an
// error, work that would not fit.
//
// Check comes before any large allocation. A world that grows as it runs has a
// Holder instead, which counts it against the budget that life.memory sets as
// well, and gets room from the others' caches when it is short.
package memory

import "math"

// Total returns the most bytes that the process can hope to get.
func Total() int64 { return max(0, min(installed(), observe().unmapped)) }

// plenty stands for an amount that has no known limit, and can be added to.
const plenty = math.MaxInt64 / 4

// An outlook is the system's present view of the process, in bytes.
type outlook struct {
	resident  int64 // what it holds
	available int64 // what no program holds
	unmapped  int64 // the address space that its resource limits still allow
}
