// Package programbot plays duels through external programs, in any language.
//
// A program is started once for each game. On each of its turns it is sent one
// line of JSON, and answers with a line that holds a direction.
package programbot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/interp/api"
)

// A Command is how a program is started.
type Command struct {
	Words []string
	Dir   string // the current folder if empty
}

// Limits are what a program may use.
type Limits struct {
	Time   time.Duration // for each move
	Memory int64         // in bytes
}

// startUp is the extra time allowed for a game's first answer.
const startUp = 3 * time.Second

const longestAnswer = 16 << 10

// A Bot is one seat's use of a program.
type Bot struct {
	family  *supervisor.Family
	command Command
	echo    io.Writer
	limits  Limits
	process *supervisor.Process
	seed    uint32
	grace   time.Duration
}

// New returns a bot that runs the given command line, without a shell. Its
// stderr goes to echo, or if that is nil its end is kept for a fault.
func New(family *supervisor.Family, command Command, limits Limits, echo io.Writer) *Bot {
	return &Bot{family: family, command: command, limits: limits, echo: echo}
}

// Begin starts the program.
func (b *Bot) Begin(_ context.Context, _ *duel.Game, seed uint64) (err error) {
	b.seed, b.grace = uint32(seed>>33), startUp // 31 bits suit every language's generator
	cmd := exec.Command(b.command.Words[0], b.command.Words[1:]...)
	cmd.Dir = b.command.Dir
	b.process, err = b.family.Start(cmd, supervisor.Options{Memory: b.limits.Memory, LongestLine: longestAnswer, Echo: b.echo})
	// Any other failure, such as a full process table, is not the bot's.
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOEXEC) {
		return &bots.Fault{Why: fmt.Sprintf("could not be started: %v", errors.Unwrap(err))}
	}
	return err
}

type point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

type turn struct {
	You       string           `json:"you"`
	Board     []string         `json:"board"`
	Moves     []string         `json:"moves"`
	Positions map[string]point `json:"positions"`
	Options   duel.Options     `json:"options"`
	Played    int              `json:"played"`
	Seed      uint32           `json:"seed"`
}

func (b *Bot) describe(g *duel.Game) ([]byte, error) {
	t := turn{
		You: g.Turn().String(), Board: g.Rows(), Moves: g.Moves().Names(), Positions: map[string]point{},
		Options: g.Options(), Played: len(g.History()), Seed: b.seed,
	}
	t.Options.Arena = nil // the board shows it
	for p := range duel.Player(2) {
		x, y := g.Position(p)
		t.Positions[p.String()] = point{x, y}
	}
	line, err := json.Marshal(t)
	return append(line, '\n'), err
}

// Move asks the program for its move.
func (b *Bot) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	line, err := b.describe(g)
	if err != nil {
		return 0, err
	}
	answer, err := b.process.Ask(ctx, line, b.limits.Time+b.grace)
	first := b.grace > 0
	b.grace = 0
	d, understood := duel.ParseDirection(strings.Trim(string(answer), `"`))
	switch {
	case errors.Is(err, supervisor.ErrSlow) && first:
		err = fmt.Errorf("%w (the limit is %g s for the first move); it may not flush its output", err, (b.limits.Time + startUp).Seconds())
	case errors.Is(err, supervisor.ErrSlow):
		err = fmt.Errorf("%w (the limit is %g s for each move)", err, b.limits.Time.Seconds())
	case errors.Is(err, supervisor.ErrMemory):
		err = fmt.Errorf("%w (the limit is %s)", err, api.FormatBytes(b.limits.Memory))
	case errors.Is(err, supervisor.ErrFlood):
		err = fmt.Errorf("%w (the limit is 1 MiB for each move)", err)
	case err != nil:
	case !understood:
		err = fmt.Errorf("answered %s, which is not a direction", api.Quote(string(answer)))
	default:
		err = bots.CheckMove(g, d)
	}
	if err == nil {
		return d, nil
	}
	b.process.Stop()
	fault := &bots.Fault{Why: err.Error()}
	if b.echo == nil {
		fault.Output = b.process.Stderr.String()
	}
	return 0, fault
}

// End kills the program and whatever it started.
func (b *Bot) End() {
	if b.process != nil {
		b.process.Stop()
		b.process = nil
	}
}
