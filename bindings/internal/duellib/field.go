package duellib

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/duellib/luabot"
	"github.com/gridsh/gridsh/bindings/internal/duellib/programbot"
	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

// A field is the bots of one run, and whatever processes they start.
type field struct {
	entrants []*entrant
	skipped  []*entrant // left out for being broken
	budgets  budgets
	echo     io.Writer // shown what the bots print, unless nil
	human    bots.Bot  // nil where no person can play
	host     *luabot.Host
	thread   *lua.LState // on which function bots are called
	family   supervisor.Family
}

// newField names the entrants. The caller must close the field.
func (l *library) newField(c *api.Call, entrants []*entrant, b budgets) (*field, error) {
	if len(entrants) > tournament.MaxBots {
		return nil, fmt.Errorf("%d bots are past the limit of %d", len(entrants), tournament.MaxBots)
	}
	nameAll(entrants)
	return &field{entrants: entrants, budgets: b, host: l.Host, thread: c.L}, nil
}

func (f *field) close() { f.family.Close() }

// players returns a set of the bots for one goroutine, and the function that
// releases their processes.
func (f *field) players() (players []bots.Bot, release func()) {
	pool := luabot.NewPool(&f.family, f.budgets.forFiles(), f.echo)
	for _, e := range f.entrants {
		switch {
		case e.function != nil:
			players = append(players, f.host.NewFunction(f.thread, e.function, f.budgets.Instructions))
		case e.file != nil:
			players = append(players, pool.Bot(e.file))
		case e.program != nil:
			players = append(players, programbot.New(&f.family, *e.program, f.budgets.forPrograms(), f.echo))
		case e.human:
			players = append(players, f.human)
		default:
			players = append(players, bots.New(e.builtIn))
		}
	}
	return players, pool.Close
}

// hasFunction reports whether a bot needs the Lua state, which belongs to one goroutine.
func (f *field) hasFunction() bool {
	return slices.ContainsFunc(f.entrants, func(e *entrant) bool { return e.function != nil })
}

// canPlay reports whether there are two bots that are to meet.
func (f *field) canPlay() bool {
	return len(f.entrants) > 1 && slices.ContainsFunc(f.entrants, func(e *entrant) bool { return !e.opponent })
}

// reason says on one line why an entrant is broken. A program's own last line
// tells more than its exit status.
func (e *entrant) reason() string {
	reason := e.broken.Error()
	if output := e.lastOutput(); output != "" && e.program != nil {
		reason += ": " + output[strings.LastIndexByte(output, '\n')+1:]
	}
	return sandbox.OneLine(reason)
}

func (e *entrant) lastOutput() string {
	if fault, ok := errors.AsType[*bots.Fault](e.broken); ok {
		return fault.Output
	}
	return ""
}

func (e *entrant) complaint() string { return e.name + ": " + e.reason() }

// refusal lists every bot that was skipped, if any was.
func (f *field) refusal() error {
	switch len(f.skipped) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("cannot load %s%s", f.skipped[0].complaint(), indentedEnd(f.skipped[0].lastOutput()))
	}
	lines := []string{fmt.Sprintf("cannot load %d bots:", len(f.skipped))}
	for _, e := range f.skipped {
		lines = append(lines, "  "+e.complaint())
	}
	return errors.New(strings.Join(lines, "\n"))
}

// indentedEnd is the last lines of a bot's output, to follow a message.
func indentedEnd(output string) (text string) {
	const linesShown, columns = 12, 200 // the longest traceback
	lines := slices.Collect(strings.Lines(output))
	for _, line := range lines[max(0, len(lines)-linesShown):] {
		text += "\n    " + term.Truncate(term.Clean(strings.TrimRight(line, "\n")), columns)
	}
	return text
}
