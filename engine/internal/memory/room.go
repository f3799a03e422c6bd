package memory

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
)

// A Go program cannot survive a failed allocation: the runtime dumps its stacks,
// or the kernel kills it. So the question is asked beforehand, by Check.
//
// Measuring takes system calls, so each measurement grants a credit, from which
// claims are met until it is spent or a timer cancels it. The timer catches up
// with the many small allocations that nobody claims, and a reserve is kept to
// cover them in the meantime. When room is short the claimant collects the
// garbage itself, which also keeps it from allocating until the answer is known.

const (
	firstCredit = 16 << 20
	// leastStep is the credit when it rests on idle pages alone, which may prove useless.
	leastStep = 1 << 20
	// The credit lasts from soonest to latest, the longer the more room there is.
	soonest, latest = 10 * time.Millisecond, 200 * time.Millisecond
	// After a refusal, so many small claims pass unmeasured, for a program to let go of what it holds.
	pardons, smallClaim = 64, 64 << 10
	// largestArray is the size of the largest list of pointers that is expected to grow unclaimed.
	largestArray = 1 << 30
)

var account struct {
	credit atomic.Int64

	mu      sync.Mutex
	expiry  *time.Timer
	pardons int
	// promised is what the latest claims were granted. Other goroutines may not have allocated it yet, and
	// then no measurement shows it.
	promised int64
	holes    holes
}

func shortage(wanted int64, r room) error {
	text := fmt.Sprintf("not enough memory: %d MiB are in use, of about %d", r.held>>20, (r.held+r.free)>>20)
	if wanted >= 1<<20 {
		text += fmt.Sprintf(", and this needs %d more at once", wanted>>20)
	}
	return errors.New(text)
}

// Check claims so many bytes that the caller is about to allocate, or says that
// they would not fit. Work that allocates a little at a time checks 0 as it goes,
// which costs about as much as a function call.
func Check(bytes int64) error {
	if bytes == 0 && account.credit.Load() > 0 || bytes > 0 && account.credit.Add(-bytes) > 0 {
		return nil
	}
	return settle(bytes)
}

// Grow is slices.Grow for a list that may become large. It doubles, and checks first.
func Grow[E any](list []E, n int) ([]E, error) {
	if len(list)+n <= cap(list) {
		return list, nil
	}
	size := max(len(list)+n, 2*cap(list))
	if err := Check(int64(size) * int64(reflect.TypeFor[E]().Size())); err != nil {
		return list, err
	}
	return append(make([]E, 0, size), list...), nil
}

func settle(bytes int64) error {
	account.mu.Lock()
	defer account.mu.Unlock()
	if account.expiry == nil { // a short run never measures
		account.credit.Add(firstCredit)
		account.expiry = time.AfterFunc(soonest, expire)
	}
	if account.credit.Load() > 0 {
		return nil
	}
	if bytes < smallClaim && account.pardons > 0 {
		account.pardons--
		return nil
	}
	r := measure()
	fits := r.fits(account.promised+bytes, 1)
	if !fits && bytes < r.held+r.free {
		runtime.GC() // meanwhile the other claimants take what they were promised
		account.promised = 0
		r = measure()
		fits = r.fits(bytes, 1.25) // or the next claim would collect again
	}
	if !fits {
		account.pardons = pardons
		return shortage(bytes, r)
	}
	account.promised += bytes
	spare := r.piece - account.promised
	account.credit.Store(max(min(spare/8, max(r.unmapped/4, leastStep)), 1))
	account.expiry.Reset(min(max(time.Duration(spare/32), soonest), latest)) // nothing fills 32 bytes a nanosecond
	return nil
}

func expire() {
	account.credit.Store(0)
	account.mu.Lock()
	defer account.mu.Unlock()
	account.promised = 0
}

// room is what the process has and could have, in bytes.
type room struct {
	held     int64 // garbage included
	free     int64
	piece    int64 // the largest single allocation that is likely to succeed
	pointers int64 // how much of the heap holds pointers
	unmapped int64 // the part of free that is certain under a resource limit
}

// fits reports whether an allocation leaves a reserve, times the margin. Any
// array of pointers may be a Lua table that is about to move to a larger one.
func (r room) fits(bytes int64, margin float64) bool {
	reserve, growth := float64(max((r.held+r.free)/10, 32<<20)), 1.3*float64(min(r.pointers, largestArray))
	return float64(r.free-bytes) >= margin*reserve && float64(r.piece-bytes) >= margin*growth
}

// measure is called under the account's lock.
func measure() room {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/released:bytes"}, {Name: "/gc/scan/heap:bytes"},
	}
	metrics.Read(samples)
	value := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	mapped, kept, released, system := value(0), value(1), value(2), observe()

	// The runtime does not see memory mapped by hand, nor the system what is not yet written.
	held := max(mapped-kept-released, system.resident-kept)
	// Other programs' share counts, but a passing greedy one must not end a modest job.
	most := min(installed(), max(system.resident+system.available, installed()/4))
	// The runtime never gives address space back. What it has idle may lie in several pieces.
	idle := account.holes.usable(heap{used: mapped - kept - released, idle: kept + released})
	unmapped := max(system.unmapped, 0)
	free := max(min(most-held, unmapped+idle), 0)
	return room{held: held, free: free, piece: min(free, max(unmapped, idle/2)), pointers: value(3), unmapped: unmapped}
}
