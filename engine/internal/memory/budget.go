package memory

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
)

// ErrBudget is wrapped by the error of a Holder that cannot have the memory it asks for.
var ErrBudget = errors.New("out of pattern memory")

const (
	minBudget        = 1 << 20
	maxDefaultBudget = 4 << 30
)

var (
	budget atomic.Int64 // 0 until it is set
	inUse  atomic.Int64
)

// DefaultBudget is the lesser of 4 GiB and half the memory that the process may use.
var DefaultBudget = sync.OnceValue(func() int64 {
	return max(minBudget, min(maxDefaultBudget, Total()/2))
})

// Budget returns the number of bytes that all holders together may hold.
func Budget() int64 {
	if bytes := budget.Load(); bytes != 0 {
		return bytes
	}
	return DefaultBudget()
}

// SetBudget sets the budget, which must be at least 1 MiB. Holders that have
// more than that shrink when memory is next needed.
func SetBudget(bytes int64) error {
	if bytes < minBudget {
		return fmt.Errorf("a memory budget of %d bytes is too small; the least is %d (1 MiB)", bytes, minBudget)
	}
	budget.Store(bytes)
	return nil
}

// ForceBudget is SetBudget with no least, for tests. With 0 it restores the default.
func ForceBudget(bytes int64) { budget.Store(bytes) }

// InUse returns the number of bytes now counted against the budget.
func InUse() int64 { return inUse.Load() }

// OverBudget returns the error of work that does not fit the budget.
func OverBudget() error {
	return fmt.Errorf("%w: the budget is %.4g MiB", ErrBudget, float64(Budget())/(1<<20))
}
