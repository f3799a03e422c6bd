package memory

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"weak"
)

// A Holder is one owner's part of the budget. An owner that keeps no cache needs
// only Take before it grows, and Charge after it shrinks.
//
// One that can shrink, as HashLife can, gives NewHolder a way to trim it, and
// holds the lock while it works. Another holder that is short of memory then
// trims it on the spot if it is idle, and otherwise asks: the owner sees Asked,
// frees what it can, and calls Answer.
type Holder struct {
	trim, free func()
	dropped    func() bool

	mu     sync.Mutex
	closed bool

	held     atomic.Int64
	asked    atomic.Bool
	shortage error // why the last Reserve failed, if it was not for the budget
}

var holders = struct {
	mu   sync.Mutex
	all  map[*Holder]struct{}
	news atomic.Pointer[chan struct{}] // nil unless someone has waited for news
}{all: map[*Holder]struct{}{}}

// NewHolder opens a part of the budget for as long as the owner is reachable.
// Trim shrinks the owner, and free releases what Go's collector will not once it
// is gone. Either may be nil, and neither may refer to the owner. They run under
// the lock, on any goroutine.
func NewHolder[T any](owner *T, trim, free func()) *Holder {
	pointer := weak.Make(owner)
	h := &Holder{trim: trim, free: free, dropped: func() bool { return pointer.Value() == nil }}
	holders.mu.Lock()
	holders.all[h] = struct{}{}
	holders.mu.Unlock()
	runtime.AddCleanup(owner, func(h *Holder) {
		h.Lock()
		defer h.Unlock()
		h.close()
	}, h)
	return h
}

func (h *Holder) close() {
	if h.closed {
		return
	}
	h.closed = true
	if h.free != nil {
		h.free()
	}
	h.Charge(-h.Held())
	holders.mu.Lock()
	delete(holders.all, h)
	holders.mu.Unlock()
}

// Held returns the bytes that h is charged for.
func (h *Holder) Held() int64 { return h.held.Load() }

// Charge counts bytes whether or not they fit. A negative number gives them back.
func (h *Holder) Charge(bytes int64) {
	h.held.Add(bytes)
	inUse.Add(bytes)
	if bytes < 0 {
		announce()
	}
}

// Reserve counts more bytes if they fit both the budget and the machine as things stand.
func (h *Holder) Reserve(bytes int64) bool {
	h.Charge(bytes)
	if bytes <= 0 {
		return true
	}
	h.shortage = nil
	fits := InUse() <= Budget()
	if fits {
		h.shortage = Check(bytes)
		fits = h.shortage == nil
	}
	if !fits {
		h.held.Add(-bytes)
		inUse.Add(-bytes)
	}
	return fits
}

// Refusal says why the last Reserve failed. It wraps ErrBudget.
func (h *Holder) Refusal() error {
	if h.shortage != nil {
		return fmt.Errorf("%w: %w", ErrBudget, h.shortage)
	}
	return OverBudget()
}

// Take is Reserve that first has the other holders give up what they can spare, if it must.
func (h *Holder) Take(ctx context.Context, bytes int64) error {
	if h.Reserve(bytes) {
		return nil
	}
	runtime.GC() // finds the owners and patterns that are gone
	for gained := h.Held()+bytes <= Budget(); gained; {
		gained = h.AwaitOthers(ctx)
		if h.Reserve(bytes) {
			return nil
		}
	}
	return cmp.Or(ctx.Err(), h.Refusal())
}

// Lock keeps other holders from trimming the owner.
func (h *Holder) Lock() { h.mu.Lock() }

// Unlock lets them again.
func (h *Holder) Unlock() {
	h.mu.Unlock()
	if h.Asked() {
		announce()
	}
}

// IfIdle runs work under the lock, unless the owner has it or is gone.
func (h *Holder) IfIdle(work func()) (idle bool) {
	if !h.mu.TryLock() {
		return false
	}
	defer h.Unlock()
	if !h.closed {
		work()
	}
	return true
}

// Asked reports whether another holder wants this one to shrink.
func (h *Holder) Asked() bool { return h.asked.Load() }

// Answer says that the owner has given up what it can.
func (h *Holder) Answer() {
	if h.asked.Swap(false) {
		announce()
	}
}

// shrink runs under the lock, on another holder's goroutine.
func (h *Holder) shrink() {
	if h.dropped() {
		h.close()
	} else if h.trim != nil {
		h.trim()
	}
	h.Answer()
}

// AskOthers shrinks the other holders that are idle. Of the busy ones it asks,
// and returns, those that hold more than the given bytes.
func (h *Holder) AskOthers(bytes int64) (asked []*Holder) {
	holders.mu.Lock()
	all := slices.Collect(maps.Keys(holders.all))
	holders.mu.Unlock()
	for _, other := range all {
		if other == h || other.IfIdle(other.shrink) {
			continue
		}
		// A dropped holder is busy while it closes, which is worth waiting for too.
		if (other.trim != nil || other.dropped()) && other.Held() > bytes {
			other.asked.Store(true)
			announce() // it may itself be waiting
			asked = append(asked, other)
		}
	}
	return asked
}

// AwaitOthers is AskOthers that waits for the answers. It reports whether the
// others gave up a fair part of the budget.
func (h *Holder) AwaitOthers(ctx context.Context) bool {
	const longestWait = 5 * time.Second
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	heldByOthers := func() int64 { return InUse() - h.Held() }
	goal := heldByOthers() - Budget()/16 - 1
	asked := h.AskOthers(Budget() / 256)
	for {
		news := nextNews()
		h.Answer() // it has nothing more to give, and others may be waiting too
		asked = slices.DeleteFunc(asked, func(other *Holder) bool { return !other.Asked() || other.IfIdle(other.shrink) })
		if heldByOthers() <= goal {
			return true
		}
		if len(asked) == 0 {
			return false
		}
		select {
		case <-news:
		case <-ctx.Done():
			return false
		}
	}
}

// nextNews returns a channel that closes when a holder next gives memory back,
// is asked, answers, or falls idle having been asked.
func nextNews() <-chan struct{} {
	for {
		fresh := make(chan struct{})
		holders.news.CompareAndSwap(nil, &fresh)
		if news := holders.news.Load(); news != nil {
			return *news
		}
	}
}

func announce() {
	if holders.news.Load() == nil {
		return
	}
	if news := holders.news.Swap(nil); news != nil {
		close(*news)
	}
}
