// Package machine is the memory account as it is seen from outside the engines.
// It tells what memory the computer has to offer, and refuses work that would need more.
package machine

import "github.com/gridsh/gridsh/engine/internal/memory"

// Memory returns the most bytes that the process can hope to get: the size of
// the machine's memory, or less under a control group or a resource limit
// (Linux). Where the system does not tell, it returns a vast number.
func Memory() int64 { return memory.Total() }

// Claim announces that the caller is about to allocate so many bytes, and panics
// with a *Shortage if they would not fit, as bytes.Buffer does. It is for code
// that cannot return an error. Call it before changing anything. Work that
// allocates a little at a time claims 0 as it goes, which costs about as much as
// a function call.
func Claim(bytes int64) {
	if err := memory.Check(bytes); err != nil {
		panic(&Shortage{err})
	}
}

// Shortage is the error with which Claim panics.
type Shortage struct{ cause error }

func (s *Shortage) Error() string { return s.cause.Error() }

// NotEnoughMemory marks the panic for those that recover it and cannot import this package.
func (*Shortage) NotEnoughMemory() {}
