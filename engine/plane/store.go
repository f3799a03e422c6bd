package plane

import (
	"context"
	"errors"
	"math/big"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/slab"
)

// A Store holds the nodes of any number of patterns, which share what they have
// in common. It and its patterns may be used by one goroutine at a time.
type Store struct {
	// The forest does not point back to the store, so a dropped store is noticed.
	f *forest
}

// NewStore returns an empty store, which takes a few kilobytes.
func NewStore() *Store {
	f := &forest{nextReview: firstReview, overdraw: true}
	s := &Store{f}
	f.account = memory.NewHolder(s, f.fromOutside(f.trim), f.free)
	f.account.Lock()
	defer f.account.Unlock()
	f.vectors = simd.Chosen()
	f.nodes.used, f.leaves.used = 1, 1
	f.nodes.setCapacity(f, minPoolItems)
	f.leaves.setCapacity(f, minPoolItems)
	f.overdraw = false
	return s
}

// A forest is the inside of a store.
//
// Every operation on it is a pure function from old roots to a new root. It runs
// under try, and when memory runs out or it is cancelled it is abandoned by a
// panic, which leaves behind only garbage. So the recursive algorithms check no
// errors and protect no temporaries, and the collector is free to renumber the
// nodes before the operation is started again.
type forest struct {
	nodes  pool[node]
	leaves pool[leaf]
	hashLife
	bodies     []*body
	compacting *marking // the collection in hand
	runners    []*runner

	// Scratch, so that a short step allocates nothing.
	left, turn big.Int
	blocks     [16]block

	// The owner holds the account's lock during each call, and so never waits for it unless
	// another store that is short of memory is collecting this one.
	account *memory.Holder
	depth   int // calls in progress; above 1 inside a callback, when ids must not change

	ctx   context.Context // of the work in hand; nil if it cannot be cancelled
	ticks int

	overdraw   bool  // the work in hand may exceed the budget
	borrowed   int64 // charged for the temporaries of the work in hand
	nextReview int64 // the charge at which to look for garbage
	pruneAt    int   // the number of bodies at which to look for dropped ones

	collectedTo int64 // the size after the last collection
	keptFutures bool  // in that collection
}

func (f *forest) lock() {
	f.account.Lock()
	f.compact()
}

func (f *forest) enter() *forest {
	if f.depth == 0 {
		f.lock()
	}
	f.depth++
	return f
}

func (f *forest) leave() {
	if f.depth--; f.depth == 0 {
		f.account.Unlock()
	}
}

// size returns the bytes that nodes and leaves take, garbage included.
func (f *forest) size() int64 {
	return int64(f.nodes.used*slab.SizeOf[node]() + f.leaves.used*slab.SizeOf[leaf]())
}

// abandon is the panic that unwinds an operation.
type abandon struct{ err error }

var errFull = errors.New("the store is full")

// tick marks a small amount of work done, at most some microseconds' worth.
func (f *forest) tick() {
	if f.ticks--; f.ticks < 0 {
		f.poll()
	}
}

func (f *forest) poll() {
	f.ticks = 128
	if f.ctx == nil {
		return
	}
	if err := f.ctx.Err(); err != nil {
		panic(abandon{err})
	}
	if f.leaping && !f.overdraw && f.account.Asked() {
		panic(abandon{errFull})
	}
}

// borrow counts temporaries against the budget until the work in hand ends.
func (f *forest) borrow(bytes int64) {
	if !f.reserve(bytes) {
		panic(abandon{errFull})
	}
	f.borrowed += bytes
}

// attempt runs work once, and returns the reason if it is abandoned.
func (f *forest) attempt(ctx context.Context, work func()) (err error) {
	outerCtx, outerBorrowed := f.ctx, f.borrowed
	f.ctx = ctx
	defer func() {
		if f.borrowed != outerBorrowed {
			f.account.Charge(outerBorrowed - f.borrowed)
		}
		f.ctx, f.borrowed = outerCtx, outerBorrowed
		switch r := recover().(type) {
		case nil:
		case abandon:
			err = r.err
		default:
			panic(r)
		}
	}()
	f.index()
	work()
	return nil
}

// try runs work, and runs it again after collecting if memory runs out. Work
// must read its roots afresh each time, and publish its result last.
func (f *forest) try(ctx context.Context, work func()) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for failures := 0; ; failures++ {
		err := f.attempt(ctx, work)
		if !errors.Is(err, errFull) {
			return err
		}
		if err := f.makeRoom(ctx, failures); err != nil {
			return err
		}
	}
}

// A memo remembers the answers within one operation, inside the budget.
type memo[K comparable] map[K]id

func (m memo[K]) put(f *forest, key K, answer id) id {
	const batch, entryBytes = 1024, 48
	if m[key] = answer; len(m)%batch == 0 {
		f.borrow(batch * entryBytes)
	}
	f.tick()
	return answer
}

// Store returns the store that holds p.
func (p *Pattern) Store() *Store { return p.store }
