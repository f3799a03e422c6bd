package sandbox

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// A Meter lets a library charge its own work to the Function that is running.
type Meter struct{ budget *lua51.Budget }

// MeterOf returns the meter of a Lua state.
func MeterOf(r *api.Registry) *Meter { return api.Shared[Meter](r) }

// Charge spends instructions, if a Function is running. A library passes the
// error on, which ends the call.
func (m *Meter) Charge(instructions int) error {
	if m.budget == nil {
		return nil
	}
	return m.budget.Charge(int64(instructions))
}

// Left returns the instructions that remain, and whether a Function is running.
func (m *Meter) Left() (instructions int64, running bool) {
	if m.budget == nil {
		return 0, false
	}
	return m.budget.Left(), true
}

// exhaust spends all that is left, which ends a running Function in a way that it cannot catch.
func (m *Meter) exhaust() {
	if m.budget != nil {
		m.budget.Reset(0)
	}
}

// A Function is a Lua function with a budget for each call, and random numbers
// of its own. It may be called on any goroutine, but only while nothing else
// uses its Lua state.
type Function struct {
	Registry     *api.Registry
	Thread       *lua.LState // of the registry's state
	Value        lua.LValue
	Instructions int64
	Unit         string        // what a call asks for, in messages: "move"
	Random       random.Source // behind math.random
	Used         int64         // the instructions that the last call took

	request context.Context // in a worker, of the question in hand; it takes the place of the guest's
}

// Call calls the function. An error is a *Fault, unless ctx has ended.
func (f *Function) Call(ctx context.Context, args ...lua.LValue) ([]lua.LValue, error) {
	if f.request != nil {
		ctx = f.request
	}
	// The function's own stream stands in for the state's, so that no other code
	// can tell how much it drew.
	if shared, ok := f.Registry.Random.(*random.Source); ok {
		swap := func() { *shared, f.Random = f.Random, *shared }
		swap()
		defer swap()
	}
	meter := MeterOf(f.Registry)
	outer, budget := meter.budget, lua51.WithBudget(ctx, f.Instructions)
	meter.budget = budget
	defer func() { meter.budget = outer }()

	results, err := lua51.Call(budget, f.Thread, f.Value, args...)
	f.Used = f.Instructions - budget.Left()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, f.blame(err, budget)
	}
	return results, nil
}

func (f *Function) blame(err error, budget *lua51.Budget) error {
	var exit *lua51.Exit
	switch {
	case errors.Is(err, lua51.ErrBudget):
		why := fmt.Sprintf("ran out of instructions (the limit is %d for each %s)", f.Instructions, f.Unit)
		return &Fault{Why: why, Traceback: cleanTraceback(budget.Traceback())}
	case errors.As(err, &exit):
		return &Fault{Why: "called os.exit"}
	case errors.Is(err, context.Canceled):
		return err
	}
	fault := &Fault{Why: "raised an error: " + address().ReplaceAllString(OneLine(err.Error()), "0x…")}
	if raised, ok := errors.AsType[*lua51.Error](err); ok {
		fault.Traceback = cleanTraceback(raised.Traceback)
	}
	return fault
}

// cleanTraceback bounds a text in which the function's author chose the names.
func cleanTraceback(traceback string) string {
	const longest = 2000
	return term.Clean(traceback[:min(len(traceback), longest)])
}

// address matches what tostring gives for a table or a function, which would
// make a report differ from run to run.
var address = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`0x[0-9a-f]{6,}`) })
