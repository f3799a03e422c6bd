package lua51

import (
	"context"
	"errors"
	"time"
)

// ErrBudget is the cause of a Call's error when its Budget runs out.
var ErrBudget = errors.New("instruction budget exhausted")

// Budget is a context that also limits how many instructions the Calls under it may run.
// The count is exact and the same on every machine; the work inside a built-in function is not
// counted. As a context it is its parent, and running out does not cancel it. Only one goroutine
// at a time may spend it.
type Budget struct {
	context.Context
	left      int64
	traceback string
}

type budgetKey struct{}

// WithBudget makes a Budget of the given number of instructions.
func WithBudget(ctx context.Context, instructions int64) *Budget {
	return &Budget{Context: ctx, left: max(instructions, 0)}
}

// Value lets Call find the budget through contexts derived from it.
func (b *Budget) Value(key any) any {
	if key == (budgetKey{}) {
		return b
	}
	return b.Context.Value(key)
}

// Left gives the number of instructions that remain.
func (b *Budget) Left() int64 { return b.left }

// Traceback lists the Lua functions that were running when the budget last ran out, as that of an Error does.
func (b *Budget) Traceback() string { return b.traceback }

// Reset replaces what is left with n instructions.
func (b *Budget) Reset(n int64) { b.left = max(n, 0) }

// Charge spends n instructions on work done in Go. If fewer remain, it spends them all and gives ErrBudget.
func (b *Budget) Charge(n int64) error {
	if n > b.left {
		b.left = 0
		return ErrBudget
	}
	b.left -= max(n, 0)
	return nil
}

// tickEvery is how many instructions a thread runs between two ticks. Its first instruction has one too.
const tickEvery = 48

func (t *thread) spend(instructions int64) {
	t.shared.budget.left -= instructions
	t.untilTick -= instructions
}

// count spends one instruction, and reports whether a tick must come before it.
func (t *thread) count() bool {
	t.spend(1)
	return t.shared.budget.left|t.untilTick < 0
}

// tick keeps the stacks ahead of the program, consults the memory guard, and stops the machine if it must.
func (t *thread) tick() {
	t.untilTick = tickEvery
	t.PlanGrowth()
	if t.Options.CallStackSize < maxCallDepth && t.Frame().Idx > t.Options.CallStackSize/4 {
		t.Deepen(maxCallDepth)
	}
	s := t.shared
	if s.budget.left < 0 {
		s.budget.left = 0
		t.stop(ErrBudget)
	}
	t.poll()
	s.claim(0)
}

// noteOverrun tells the budget where it ran out.
func (t *thread) noteOverrun() {
	threads := []*thread{t}
	for L := t.Parent; L != nil; L = L.Parent {
		threads = append(threads, threadOf(L))
	}
	t.shared.budget.traceback = traceback(0, threads...)
}

// ticker is the context of a *lua.LState, and leads from it to its thread.
// gopher-lua's own main loop asks for the Done channel before every instruction, and so is counted too.
type ticker struct{ thread *thread }

func (k ticker) Done() <-chan struct{} {
	if k.thread.count() {
		k.thread.tick()
	}
	return nil
}

func (k ticker) Err() error                { return k.thread.shared.halt }
func (ticker) Deadline() (time.Time, bool) { return time.Time{}, false }
func (ticker) Value(any) any               { return nil }

// poll raises the interruption, if there is one. Slow built-in functions call it as they work.
func (t *thread) poll() {
	if err := interruptionOf(t.shared.ctx); err != nil {
		t.stop(err)
	}
}

// pollAt is poll for the ith turn of a quick loop.
func (t *thread) pollAt(i int) {
	if i&0xfff == 0xfff {
		t.poll()
	}
}
