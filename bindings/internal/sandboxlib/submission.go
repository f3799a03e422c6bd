package sandboxlib

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// Workers is the worker processes of one goroutine.
type Workers struct {
	pool *sandbox.Pool[setup, []byte, answer]
}

// NewWorkers returns workers that are started as they are needed.
func NewWorkers(family *supervisor.Family) Workers { return Workers{service.NewPool(family)} }

// Close stops the workers. Every submission must have been closed.
func (w Workers) Close() { w.pool.Close() }

// A Submission is a file that has been loaded in a worker. Its variables last from call to call.
type Submission struct {
	// Fault is why the last call failed, if it did and that was the file's doing.
	Fault *sandbox.Fault
	// Altered says that some call changed its copy of a maze.
	Altered bool
	// Silent says that the last call returned nothing, or nil.
	Silent bool
	// Heavy says that it may be to blame if its caller finds memory short: an answer was large, or itself spoke of a shortage.
	Heavy bool

	workers Workers
	file    *sandbox.File
	setup   *setup
	terms   sandbox.Terms
	session *sandbox.Session[setup, []byte, answer]
}

// Load runs a file that returns a function. What it prints goes to echo, unless
// that is nil. If the file is to blame, the error is a *sandbox.Fault.
func (w Workers) Load(ctx context.Context, file *sandbox.File, b Budgets, seed uint64, echo io.Writer) (*Submission, error) {
	s := &Submission{
		workers: w, file: file, setup: &setup{Allow: b.Allow, Memory: b.Memory},
		terms: sandbox.Terms{
			Limits: sandbox.Limits{Instructions: b.Instructions, Seconds: b.Seconds, Memory: b.Memory},
			Timed:  true, Seed: seed, Echo: echo,
		},
	}
	return s, s.load(ctx)
}

func (s *Submission) load(ctx context.Context) (err error) {
	s.session, err = s.workers.pool.Load(ctx, s.file, s.setup, s.terms)
	return err
}

// Close gives the worker back.
func (s *Submission) Close() { s.session.Close() }

// Function returns the Lua function that calls the submission.
func (s *Submission) Function(r *api.Registry) *lua.LFunction {
	return r.L.NewFunction(func(L *lua.LState) int {
		args := make([]lua.LValue, L.GetTop())
		for i := range args {
			args[i] = L.Get(i + 1)
		}
		results, err := s.call(&api.Call{L: L, Registry: r}, args)
		s.Fault, _ = errors.AsType[*sandbox.Fault](err)
		s.Silent = err == nil && (len(results) == 0 || results[0] == lua.LNil)
		if err != nil {
			lua51.Raise(L, explain(s.file, err))
		}
		for _, v := range results {
			L.Push(v)
		}
		return len(results)
	})
}

// Raised reports whether an error is the one that the last call raised for its Fault.
func (s *Submission) Raised(err *lua51.Error) bool {
	return s.Fault != nil && strings.HasSuffix(err.Message, explain(s.file, s.Fault).Error())
}

// explain puts a fault behind the file's name, and before its traceback.
func explain(file *sandbox.File, err error) error {
	fault, ok := errors.AsType[*sandbox.Fault](err)
	if !ok {
		return err
	}
	text := sandbox.OneLine(file.Name) + " " + fault.Why
	if fault.Traceback != "" {
		text += "\nthe submission's " + fault.Traceback
	}
	return errors.New(text)
}

func (s *Submission) call(c *api.Call, args []lua.LValue) ([]lua.LValue, error) {
	question, objects, err := pack(c, args, nil)
	if err != nil {
		return nil, fmt.Errorf("an argument cannot enter the sandbox: %w", err)
	}
	if !s.session.Open() { // an overrun or an interruption has ended its worker
		if err := s.load(c.Context()); err != nil {
			return nil, err
		}
	}
	lua51.Claim(c.L, 6*len(question)) // as JSON, and then as a line
	a, fault := s.ask(c.Context(), question)
	s.Altered = s.Altered || a.Altered
	for number, o := range objects {
		update, packed := codecs[o.kind].update, a.Updates[number]
		if update == nil || packed == nil {
			continue
		}
		if err := update(o.value, packed); err != nil {
			return nil, err
		}
	}
	if fault != nil {
		return nil, fault
	}
	results, _, err := unpack(c, a.Results, objects)
	if err == nil && len(results) > mostResults {
		return nil, &sandbox.Fault{Why: fmt.Sprintf("returned more than %d values", mostResults)}
	}
	return results, err
}

func (s *Submission) ask(ctx context.Context, question []byte) (answer, error) {
	const lightAnswer = 1 << 20
	wasHeavy := s.Heavy
	s.Heavy = true // Ask panics if a long answer does not fit
	a, fault := s.session.Ask(ctx, question)
	size := len(a.Results)
	for _, packed := range a.Updates {
		size += len(packed)
	}
	s.Heavy = wasHeavy || size > lightAnswer || bytes.Contains(a.Results, []byte(Shortage)) ||
		fault != nil && strings.Contains(fault.Error(), Shortage)
	return a, fault
}

// Shortage begins the message of every refusal by the memory account.
const Shortage = "not enough memory: "

// mostResults is as many as any Lua stack has room for.
const mostResults = 8000
