// Package machine tells what the computer has to offer this process.
package machine

// Memory returns the most bytes that the process can hope to get: the size of
// the machine's memory, or less under a control group or a resource limit
// (Linux). Where the system does not tell, it returns the largest int64.
func Memory() int64 { return max(0, memory()) }
