package luabot

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// A Function is a bot that is a Lua function. It may play on any goroutine,
// but only while nothing else uses its Lua state.
type Function struct {
	host         *Host
	thread       *lua.LState
	fn           lua.LValue
	instructions int64
	chance       random.Source
}

// NewFunction returns a bot that calls fn on the given thread of the host's
// state, with a budget of instructions for each move.
func (h *Host) NewFunction(thread *lua.LState, fn lua.LValue, instructions int64) *Function {
	return &Function{host: h, thread: thread, fn: fn, instructions: instructions}
}

// Begin seeds the bot's math.random.
func (f *Function) Begin(_ context.Context, _ *duel.Game, seed uint64) error {
	f.chance.Seed(seed)
	return nil
}

// End does nothing.
func (f *Function) End() {}

// Move calls the function on a copy of the game.
func (f *Function) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	answer, err := f.call(ctx, f.host.Game.New(g.Clone()))
	if err != nil {
		return 0, err
	}
	name, _ := answer.(lua.LString)
	d, ok := parseDirection(name)
	if !ok {
		return 0, &bots.Fault{Why: fmt.Sprintf("answered %s, which is not a direction", api.Describe(answer))}
	}
	return d, bots.CheckMove(g, d)
}

// call runs the function within its budget, and returns its first result.
func (f *Function) call(ctx context.Context, args ...lua.LValue) (lua.LValue, error) {
	// The bot's own stream stands in for the state's, so that neither the other
	// bot nor the script that runs the match can tell how much it drew.
	if shared, ok := f.host.registry.Random.(*random.Source); ok {
		swap := func() { *shared, f.chance = f.chance, *shared }
		swap()
		defer swap()
	}
	outer := f.host.budget
	defer func() { f.host.budget = outer }()
	f.host.budget = lua51.WithBudget(ctx, f.instructions)

	results, err := lua51.Call(f.host.budget, f.thread, f.fn, args...)
	var exit *lua51.Exit
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, lua51.ErrBudget):
		return nil, &bots.Fault{Why: fmt.Sprintf("ran out of instructions (the limit is %d for each move)", f.instructions)}
	case errors.As(err, &exit):
		return nil, &bots.Fault{Why: "called os.exit"}
	case errors.Is(err, context.Canceled):
		return nil, err
	case err != nil:
		return nil, &bots.Fault{Why: "raised an error: " + address().ReplaceAllString(OneLine(err.Error()), "0x…")}
	case len(results) == 0:
		return lua.LNil, nil
	}
	return results[0], nil
}

// address matches what tostring gives for a table or a function, which would
// make a report differ from run to run.
var address = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`0x[0-9a-f]{6,}`) })

func (h *Host) instructionsLeft() lua.LValue {
	if h.budget == nil {
		return lua.LNumber(math.Inf(1))
	}
	return api.Int(h.budget.Left())
}

// OneLine makes a bot's message fit for a line of a report.
func OneLine(message string) string {
	const columns = 300
	if message == "" {
		return ""
	}
	message = message[:min(len(message), 4*columns)]
	return term.Truncate(term.Clean(strings.Join(strings.Fields(message), " ")), columns)
}
