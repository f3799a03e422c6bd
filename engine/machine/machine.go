// Package machine tells what memory the computer has to offer this process,
// and refuses work that would need more.
package machine

import "math"

// Memory returns the most bytes that the process can hope to get: the size of
// the machine's memory, or less under a control group or a resource limit
// (Linux). Where the system does not tell, it returns a vast number.
func Memory() int64 { return max(0, min(installed(), observe().unmapped)) }

// plenty stands for an amount that has no known limit, and can be added to.
const plenty = math.MaxInt64 / 4

// An outlook is the system's present view of the process, in bytes.
type outlook struct {
	resident  int64 // what it holds
	available int64 // what no program holds
	unmapped  int64 // the address space that its resource limits still allow
}
