package luabot

import (
	"context"
	"errors"
	"io"

	"github.com/gridsh/gridsh/bindings/internal/heaplib"
	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/interp/api"
)

// service plays bot files. A worker keeps a game of its own, and is told the
// moves as they are made.
var service = &sandbox.Service[duel.Options, turn, duel.Direction]{
	Name: "bot", Unit: "move", Parameters: "game",
	NewGuest: func() sandbox.Guest[duel.Options, turn, duel.Direction] { return new(guest) },
}

// ServeWorker plays bot files for the process that started this one and
// exits, if it was started for that. Otherwise it returns at once.
func ServeWorker() { service.Serve() }

// A turn asks for a move.
type turn struct {
	Starts *duel.Starts `json:",omitempty"` // until the worker has heard of a move
	Digits string       // the moves that it has not yet heard of; in cycles, whole rounds
	You    duel.Player
}

// A Pool plays bot files for one goroutine.
type Pool struct {
	workers *sandbox.Pool[duel.Options, turn, duel.Direction]
	terms   sandbox.Terms
	board   *duel.Game    // of the last game
	options *duel.Options // of that board
}

// NewPool returns a pool that starts workers as they are needed. What the bots
// print goes to echo, unless that is nil.
func NewPool(family *supervisor.Family, limits sandbox.Limits, echo io.Writer) *Pool {
	return &Pool{workers: service.NewPool(family), terms: sandbox.Terms{Limits: limits, Echo: echo}}
}

// Close stops the workers. No game may be under way.
func (p *Pool) Close() { p.workers.Close() }

// Bot returns a bot that plays the file in the pool's workers.
func (p *Pool) Bot(file *sandbox.File) bots.Bot { return &fileBot{pool: p, file: file} }

type fileBot struct {
	pool    *Pool
	file    *sandbox.File
	session *sandbox.Session[duel.Options, turn, duel.Direction]
	told    int // how many moves the worker knows
}

func (b *fileBot) Begin(ctx context.Context, g *duel.Game, seed uint64) (err error) {
	const bytesPerSquare = 48 // of the worker's own board
	p := b.pool
	if p.board == nil || !p.board.SameSetting(g) {
		p.board, p.options = g.Clone(), new(g.Options())
		p.options.Starts = nil
	}
	p.terms.Seed, p.terms.Overhead = seed, max(p.terms.Overhead, int64(g.Squares()*bytesPerSquare))
	b.told = 0
	b.session, err = p.workers.Load(ctx, b.file, p.options, p.terms)
	return b.forfeit(err)
}

func (b *fileBot) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	t := turn{Digits: duel.Digits(g.History()[b.told:]), You: g.Turn()}
	if b.told == 0 {
		t.Starts = g.Options().Starts
	}
	b.told = len(g.History())
	d, err := b.session.Ask(ctx, t)
	return d, b.forfeit(err)
}

// forfeit leaves out output that has been shown already.
func (b *fileBot) forfeit(err error) error {
	if fault, ok := errors.AsType[*sandbox.Fault](err); ok && b.pool.terms.Echo != nil {
		fault.Output = ""
	}
	return forfeit(err)
}

// Used returns the instructions that the last move took.
func (b *fileBot) Used() int64 { return b.session.Used }

func (b *fileBot) End() { b.session.Close() }

// guest is a worker's side of a game.
type guest struct {
	options     *duel.Options
	empty, game *duel.Game
}

func (w *guest) Prepare(r *api.Registry, options *duel.Options) error {
	if options != w.options {
		g, err := duel.New(*options)
		if err != nil {
			return err
		}
		w.options, w.empty, w.game = options, g, g.Clone()
	}
	w.game.Set(w.empty)
	heaplib.Declare(r)
	host := Declare(r)
	for _, name := range []string{"solve", "save"} {
		host.Game.Method(name, "", api.Rest("arguments")).
			Do(func(*api.Call, *duel.Game) error { return errors.New("a bot file may not use this") })
	}
	return nil
}

func (w *guest) Answer(f *sandbox.Function, t turn) (duel.Direction, error) {
	if t.Starts != nil {
		if err := w.game.Place(*t.Starts); err != nil {
			return 0, err
		}
	}
	w.game.Lead(duel.X)
	if err := w.game.PlayDigits(t.Digits); err != nil {
		return 0, err
	}
	w.game.Lead(t.You)
	return choose(context.Background(), f, w.game)
}
