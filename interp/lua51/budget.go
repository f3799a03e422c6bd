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
	left int64
}

type budgetKey struct{}

// WithBudget makes a Budget of the given number of instructions.
func WithBudget(ctx context.Context, instructions int64) *Budget {
	return &Budget{ctx, max(instructions, 0)}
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

// ticker is the context that the virtual machine sees. The machine asks for its Done channel
// before every instruction, which is where instructions are counted. A nil channel is by far the
// cheapest answer, so the real context is consulted only now and then.
type ticker struct{ thread *thread }

// tickEvery is how many instructions a thread runs between two ticks. Its first instruction has one too.
const tickEvery = 48

func (k ticker) Done() <-chan struct{} {
	t := k.thread
	budget := t.shared.budget
	budget.left--
	if t.untilTick--; budget.left|t.untilTick >= 0 {
		return nil
	}
	return t.tick()
}

func (k ticker) Err() error                { return k.thread.shared.halt }
func (ticker) Deadline() (time.Time, bool) { return time.Time{}, false }
func (ticker) Value(any) any               { return nil }

// tick keeps the stacks ahead of the program, and gives a closed channel if the machine must stop.
func (t *thread) tick() <-chan struct{} {
	t.untilTick = tickEvery
	t.PlanGrowth()
	if t.Options.CallStackSize < maxCallDepth && t.Frame().Idx > t.Options.CallStackSize/4 {
		t.Deepen(maxCallDepth)
	}
	s := t.shared
	if s.budget.left < 0 {
		s.budget.left, s.halt = 0, ErrBudget
	} else if s.halt = interruptionOf(s.ctx); s.halt == nil {
		s.claim(0)
		return nil
	}
	closed := make(chan struct{})
	close(closed)
	return closed
}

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
