package plane

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gridsh/gridsh/engine/machine"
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
	return max(minBudget, min(maxDefaultBudget, machine.Memory()/2))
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

// squeezeOthers makes the other stores give up what they can spare. Idle ones are
// collected on the spot. Busy ones that hold more than the given bytes are asked
// to collect themselves, and are returned.
func (f *forest) squeezeOthers(bytes int64) (asked []*forest) {
	ledger.mu.Lock()
	others := slices.Collect(maps.Keys(ledger.forests))
	ledger.mu.Unlock()
	for _, other := range others {
		if other != f && !other.ifIdle(other.trim) && other.charged.Load() > bytes {
			other.squeezed.Store(true)
			asked = append(asked, other)
		}
	}
	return asked
}

// awaitOthers squeezes all other stores, and reports whether they give up a fair
// part of the budget.
func (f *forest) awaitOthers(ctx context.Context) bool {
	const patience, pause = 5 * time.Second, time.Millisecond
	held := func() int64 { return MemoryInUse() - f.charged.Load() }
	enough, start := held()-Budget()/16-1, time.Now()
	for asked := f.squeezeOthers(Budget() / 256); held() > enough; time.Sleep(pause) {
		if len(asked) == 0 || ctx.Err() != nil || time.Since(start) > patience {
			return false
		}
		f.squeezed.Store(false) // it has nothing more to give, and others may be waiting too
		asked = slices.DeleteFunc(asked, func(other *forest) bool {
			return !other.squeezed.Load() || other.ifIdle(other.trim)
		})
	}
	return true
}

// ifIdle runs work on a forest from outside the goroutine that owns it, unless
// the owner is using it.
func (f *forest) ifIdle(work func()) (idle bool) {
	if !f.mu.TryLock() {
		return false
	}
	defer f.mu.Unlock()
	if !f.retired {
		f.compact()
		work()
	}
	return true
}
