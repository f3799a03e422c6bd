package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"syscall/js"
	"time"

	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/yield"
	"github.com/gridsh/gridsh/interp/api"
)

// A process stands in for a worker process, which a web page cannot start. It
// serves each request on the asker's goroutine. Jobs have a single worker there,
// so what a real worker changes for good can be changed for one request.
type process struct {
	Stderr supervisor.Tail

	serve  func(ctx context.Context, in io.Reader, out io.Writer) error // nil once stopped
	memory *memoryCap
	budget int64 // for patterns, which a guest may set
}

func (p *Pool[S, Q, A]) start(terms Terms) (*process, error) {
	server := &server[S, Q, A]{service: p.service, guest: p.service.NewGuest(), memory: capMemory(terms.Memory, terms.Overhead)}
	return &process{serve: server.serve, memory: server.memory, budget: plane.Budget()}, nil
}

// Ask is supervisor.Process.Ask.
func (p *process) Ask(ctx context.Context, line []byte, timeout time.Duration) (_ []byte, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, supervisor.ErrSlow)
	defer cancel()
	defer p.enter()()
	defer func() {
		if fault := recover(); fault != nil {
			fmt.Fprint(&p.Stderr, fault)
			err = errors.New("ended without an answer")
		}
	}()
	var answer bytes.Buffer
	err = p.serve(yield.Context(ctx), bytes.NewReader(line), &answer)
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case !errors.Is(err, io.EOF):
		return nil, err
	}
	return answer.Bytes(), nil
}

// enter puts the program on a worker's terms, until leave is called.
func (p *process) enter() (leave func()) {
	files, budget, allowFiles := js.Global().Get("fs"), plane.Budget(), api.ForbidFiles()
	files.Set("forbidden", true)
	_ = plane.SetBudget(p.budget) // it has been the budget before
	p.memory.resume()
	return func() {
		p.memory.pause()
		p.budget = plane.Budget()
		_ = plane.SetBudget(budget)
		files.Set("forbidden", false)
		allowFiles()
	}
}

// Exited reports whether Stop has been called.
func (p *process) Exited() bool { return p.serve == nil }

// Stop lets go of the worker's Lua state.
func (p *process) Stop() { p.serve = nil }
