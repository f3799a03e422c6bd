package luabot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridsh/gridsh/bindings/internal/child"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/interp/api"
)

// A File is a bot's source, read once so that edits during a run change nothing.
type File struct {
	Name   string // for error messages
	Source []byte
}

// Limits are what a bot file may use.
type Limits struct {
	Instructions int64         // for each move, and for loading
	Backstop     time.Duration // likewise, for work that instructions do not count
	Memory       int64         // in bytes
}

// A request is one line to a worker. It either begins a game or, without
// Begin, asks for a move.
type request struct {
	Begin  *beginning `json:",omitempty"`
	Digits string     // the moves that the worker has not yet heard of
}

// A beginning leaves out what is the same as in the worker's last game.
type beginning struct {
	File         *File
	Options      *duel.Options
	Seed         uint64
	Instructions int64
}

// A reply is one line from a worker.
type reply struct {
	Move  duel.Direction
	Fault *bots.Fault `json:",omitempty"`
}

// A Pool is the worker processes of one goroutine: at most one for each side
// of the game being played, kept for the next game. All its games must have the
// same options.
type Pool struct {
	family *child.Family
	limits Limits
	idle   []*worker
}

type worker struct {
	*child.Process
	file *File // that it has compiled, nil at first
}

// NewPool returns a pool that starts workers as they are needed.
func NewPool(family *child.Family, limits Limits) *Pool { return &Pool{family: family, limits: limits} }

// Close stops the workers. No game may be under way.
func (p *Pool) Close() {
	for _, w := range p.idle {
		w.Stop()
	}
	p.idle = nil
}

// take returns an idle worker, by preference one that knows the file.
func (p *Pool) take(file *File, g *duel.Game) (*worker, error) {
	for len(p.idle) > 0 {
		i := max(0, slices.IndexFunc(p.idle, func(w *worker) bool { return w.file == file }))
		w := p.idle[i]
		p.idle = slices.Delete(p.idle, i, i+1)
		if !w.Exited() {
			return w, nil
		}
		w.Stop() // killed from outside while idle, which is no bot's fault
	}
	const bytesPerSquare = 48 // the worker's own board, which is not the bot's to pay for
	cmd, err := child.Self(workerArgument, strconv.FormatInt(p.limits.Memory, 10), strconv.Itoa(g.Squares()*bytesPerSquare))
	if err != nil {
		return nil, err
	}
	process, err := p.family.Start(cmd, 0)
	if err != nil {
		return nil, fmt.Errorf("cannot start a worker for bot files: %w", err)
	}
	return &worker{Process: process}, nil
}

// Bot returns a bot that plays the file in the pool's workers.
func (p *Pool) Bot(file *File) bots.Bot { return &fileBot{pool: p, file: file} }

type fileBot struct {
	pool   *Pool
	file   *File
	worker *worker // during a game, unless it has died
	told   int     // how many moves the worker knows
}

func (b *fileBot) Begin(ctx context.Context, g *duel.Game, seed uint64) (err error) {
	if b.worker, err = b.pool.take(b.file, g); err != nil {
		return err
	}
	begin := &beginning{Seed: seed, Instructions: b.pool.limits.Instructions}
	if b.worker.file == nil {
		begin.Options = new(g.Options())
	}
	if b.worker.file != b.file {
		begin.File, b.worker.file = b.file, b.file
	}
	b.told = 0
	_, err = b.ask(ctx, request{Begin: begin})
	return err
}

func (b *fileBot) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	news := g.History()[b.told:]
	b.told += len(news)
	return b.ask(ctx, request{Digits: duel.Digits(news)})
}

func (b *fileBot) End() {
	if b.worker != nil {
		b.pool.idle = append(b.pool.idle, b.worker)
		b.worker = nil
	}
}

func (b *fileBot) ask(ctx context.Context, r request) (duel.Direction, error) {
	line, err := json.Marshal(r)
	if err == nil {
		line, err = b.worker.Ask(ctx, append(line, '\n'), b.pool.limits.Backstop)
	}
	var answer reply
	if err == nil {
		err = json.Unmarshal(line, &answer)
	}
	switch {
	case err != nil:
		b.worker.Stop()
		why := b.pool.causeOfDeath(err, b.worker.Stderr.Head())
		b.worker = nil
		return 0, &bots.Fault{Why: why}
	case answer.Fault != nil:
		return 0, answer.Fault
	}
	return answer.Move, nil
}

// causeOfDeath explains a worker's end. Its stderr holds nothing of the bot's,
// only the Go runtime's last words, which are no use to the user.
func (p *Pool) causeOfDeath(err error, stderr string) string {
	switch {
	case errors.Is(err, child.ErrSlow):
		return fmt.Sprintf("%v (the backstop is %g s for each move)", err, p.limits.Backstop.Seconds())
	case strings.Contains(stderr, "memory") || strings.Contains(stderr, "allocate"):
		return fmt.Sprintf("%v (the limit is %s)", child.ErrMemory, api.FormatBytes(p.limits.Memory))
	}
	return "crashed its worker process"
}
