package luabot

import (
	"context"
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/interp/api"
)

// A Function is a bot that is a Lua function. It may play on any goroutine,
// but only while nothing else uses its Lua state.
type Function struct{ function sandbox.Function }

// NewFunction returns a bot that calls fn on the given thread of the host's
// state, with a budget of instructions for each move.
func (h *Host) NewFunction(thread *lua.LState, fn lua.LValue, instructions int64) *Function {
	return &Function{sandbox.Function{Registry: h.registry, Thread: thread, Value: fn, Instructions: instructions, Unit: service.Unit}}
}

// Begin seeds the bot's math.random.
func (f *Function) Begin(_ context.Context, _ *duel.Game, seed uint64) error {
	f.function.Random.Seed(seed)
	return nil
}

// Move calls the function on a copy of the game.
func (f *Function) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	d, err := choose(ctx, &f.function, g)
	return d, forfeit(err)
}

// Used returns the instructions that the last move took.
func (f *Function) Used() int64 { return f.function.Used }

// End does nothing.
func (f *Function) End() {}

// choose asks a function for a legal move.
func choose(ctx context.Context, f *sandbox.Function, g *duel.Game) (duel.Direction, error) {
	results, err := f.Call(ctx, api.TypeOf[*duel.Game](f.Registry).New(g.Clone()))
	if err != nil {
		return 0, err
	}
	answer := lua.LNil
	if len(results) > 0 {
		answer = results[0]
	}
	name, _ := answer.(lua.LString)
	d, ok := parseDirection(name)
	if !ok {
		return 0, &sandbox.Fault{Why: fmt.Sprintf("answered %s, which is not a direction", api.Describe(answer))}
	}
	if err := bots.CheckMove(g, d); err != nil {
		return 0, &sandbox.Fault{Why: err.Error()}
	}
	return d, nil
}

// forfeit makes the sandbox's fault a bot's. The traceback ends its output, as
// it would a program's.
func forfeit(err error) error {
	fault, ok := errors.AsType[*sandbox.Fault](err)
	if !ok {
		return err
	}
	return &bots.Fault{Why: fault.Why, Output: strings.TrimSpace(fault.Output + "\n" + fault.Traceback)}
}
