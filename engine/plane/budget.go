package plane

import "github.com/gridsh/gridsh/engine/internal/memory"

// ErrMemory is wrapped by the error of any work that does not fit the budget
// even after all garbage is collected.
var ErrMemory = memory.ErrBudget

// Budget returns the number of bytes that all patterns together may hold. It
// starts as the lesser of 4 GiB and half the memory that the process may use.
func Budget() int64 { return memory.Budget() }

// SetBudget sets the budget, which must be at least 1 MiB. Stores that hold
// more than that shrink when they next need memory.
func SetBudget(bytes int64) error { return memory.SetBudget(bytes) }

// MemoryInUse returns the number of bytes now counted against the budget.
func MemoryInUse() int64 { return memory.InUse() }

// reserve counts more bytes against the budget, if they fit or the work in hand may overdraw.
func (f *forest) reserve(bytes int64) bool {
	if f.overdraw {
		f.account.Charge(bytes)
		return true
	}
	return f.account.Reserve(bytes)
}

// free releases the forest of a store that the program has dropped.
func (f *forest) free() {
	f.nodes.free()
	f.leaves.free()
}

// fromOutside makes work fit to run on a goroutine that does not own the forest.
func (f *forest) fromOutside(work func()) func() {
	return func() {
		f.compact()
		work()
	}
}
