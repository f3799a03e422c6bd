package plane

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
)

// ErrMemory is wrapped by the error of any work that does not fit the budget
// even after all garbage is collected.
var ErrMemory = errors.New("out of pattern memory")

const (
	minBudget        = 1 << 20
	maxDefaultBudget = 4 << 30
)

// The ledger is all that stores share. They touch it only to grow or shrink.
var ledger struct {
	budget atomic.Int64 // 0 until it is set
	inUse  atomic.Int64

	mu      sync.Mutex
	forests map[*forest]struct{}
}

var defaultBudget = sync.OnceValue(func() int64 {
	return max(minBudget, min(maxDefaultBudget, machineMemory()/2))
})

// Budget returns the number of bytes that all patterns together may hold. It
// starts as the lesser of 4 GiB and half the memory that the process may use.
func Budget() int64 {
	if bytes := ledger.budget.Load(); bytes != 0 {
		return bytes
	}
	return defaultBudget()
}

// SetBudget sets the budget, which must be at least 1 MiB. Stores that hold
// more than that shrink when they next need memory.
func SetBudget(bytes int64) error {
	if bytes < minBudget {
		return fmt.Errorf("a memory budget of %d bytes is too small; the least is %d (1 MiB)", bytes, minBudget)
	}
	ledger.budget.Store(bytes)
	return nil
}

// MemoryInUse returns the number of bytes now counted against the budget.
func MemoryInUse() int64 { return ledger.inUse.Load() }

func outOfMemory() error {
	return fmt.Errorf("%w: the budget is %.4g MiB", ErrMemory, float64(Budget())/(1<<20))
}

// reserve counts more bytes against the budget, if they fit.
func (f *forest) reserve(bytes int64) bool {
	f.charge(bytes)
	if bytes > 0 && !f.overdraw && ledger.inUse.Load() > Budget() {
		f.charge(-bytes)
		return false
	}
	return true
}

// charge counts bytes against the budget whether or not they fit. A negative
// number gives them back.
func (f *forest) charge(bytes int64) {
	f.charged.Add(bytes)
	ledger.inUse.Add(bytes)
}

func enrol(f *forest) {
	ledger.mu.Lock()
	defer ledger.mu.Unlock()
	if ledger.forests == nil {
		ledger.forests = map[*forest]struct{}{}
	}
	ledger.forests[f] = struct{}{}
}

// retire frees the forest of a store that the program has dropped.
func retire(f *forest) {
	ledger.mu.Lock()
	delete(ledger.forests, f)
	ledger.mu.Unlock()

	f.mu.Lock()
	defer f.mu.Unlock()
	f.retired = true
	f.nodes.free()
	f.leaves.free()
	f.charge(-f.charged.Load())
}

// squeezeOthers makes the other stores give up what they can spare. Idle ones
// are collected on the spot. Busy ones that hold more than f are asked to
// collect themselves, and the result says whether there were any.
func (f *forest) squeezeOthers() (asked bool) {
	ledger.mu.Lock()
	others := slices.Collect(maps.Keys(ledger.forests))
	ledger.mu.Unlock()
	for _, other := range others {
		switch {
		case other == f:
		case other.mu.TryLock():
			other.trim()
			other.mu.Unlock()
		case other.charged.Load() > f.charged.Load():
			other.squeezed.Store(true)
			asked = true
		}
	}
	return asked
}
