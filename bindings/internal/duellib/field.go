package duellib

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/duellib/luabot"
	"github.com/gridsh/gridsh/bindings/internal/duellib/programbot"
	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/interp/api"
)

// A field is the bots of one run, and whatever processes they start.
type field struct {
	entrants []*entrant
	skipped  []*entrant // left out for being broken
	budgets  budgets
	host     *luabot.Host
	thread   *lua.LState // on which function bots are called
	family   supervisor.Family
}

// newField names the entrants, and tries each on the game. The caller must
// deal with those that are skipped, and close the field.
func (l *library) newField(c *api.Call, entrants []*entrant, g *duel.Game) (*field, error) {
	if len(entrants) > tournament.MaxBots {
		return nil, fmt.Errorf("%d bots are past the limit of %d", len(entrants), tournament.MaxBots)
	}
	nameAll(entrants)
	f := &field{entrants: entrants, budgets: budgetsOf(c), host: l.Host, thread: c.L}
	defer c.Progress("loading bots", 0).End()
	if err := f.audition(c.Context(), g); err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *field) close() { f.family.Close() }

// players returns a set of the bots for one goroutine, and the function that
// releases their processes.
func (f *field) players() (players []bots.Bot, release func()) {
	pool := luabot.NewPool(&f.family, f.budgets.forFiles(), nil)
	for _, e := range f.entrants {
		switch {
		case e.function != nil:
			players = append(players, f.host.NewFunction(f.thread, e.function, f.budgets.Instructions))
		case e.file != nil:
			players = append(players, pool.Bot(e.file))
		case e.words != nil:
			players = append(players, programbot.New(&f.family, e.words, f.budgets.forPrograms()))
		default:
			players = append(players, bots.New(e.builtIn))
		}
	}
	return players, pool.Close
}

// audition loads each bot once, and moves those that fail to skipped. Programs
// are not started, since a program shows nothing until it is asked for a move.
func (f *field) audition(ctx context.Context, g *duel.Game) error {
	players, release := f.players()
	defer release()
	for i, e := range f.entrants {
		if e.broken == nil && e.words == nil {
			e.broken = players[i].Begin(ctx, g, 0)
			players[i].End()
			if _, isFault := errors.AsType[*bots.Fault](e.broken); e.broken != nil && e.file != nil && !isFault {
				return e.broken
			}
		}
		if e.broken != nil {
			f.skipped = append(f.skipped, e)
		}
	}
	f.entrants = slices.DeleteFunc(f.entrants, func(e *entrant) bool { return e.broken != nil })
	return ctx.Err()
}

func (e *entrant) complaint() string { return e.name + ": " + sandbox.OneLine(e.broken.Error()) }

// refusal lists every bot that was skipped, if any was.
func (f *field) refusal() error {
	switch len(f.skipped) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("cannot load %s", f.skipped[0].complaint())
	}
	lines := []string{fmt.Sprintf("cannot load %d bots:", len(f.skipped))}
	for _, e := range f.skipped {
		lines = append(lines, "  "+e.complaint())
	}
	return errors.New(strings.Join(lines, "\n"))
}
