package gradelib

import (
	"context"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/bindings/internal/sandboxlib"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/snapshot"
)

// An outcome is the result of one case on one submission.
type outcome struct {
	Passed    bool   `json:"passed"`
	Why       string `json:"why,omitempty"`
	Traceback string `json:"traceback,omitempty"`
}

func failure(fault *sandbox.Fault) outcome {
	return outcome{Why: fault.Why, Traceback: fault.Traceback}
}

// A marker runs the checks in a Lua state of its own, which starts each from the
// same snapshot, and the submissions in worker processes of its own.
type marker struct {
	plan    *plan
	entries []entry
	seed    uint64

	registry *api.Registry
	random   *random.Source
	checks   []lua.LValue
	start    *snapshot.Snapshot
	workers  sandboxlib.Workers
}

func newMarker(c *api.Call, p *plan, entries []entry, seed uint64, family *supervisor.Family) (*marker, error) {
	m := &marker{plan: p, entries: entries, seed: seed, random: random.New(seed), workers: sandboxlib.NewWorkers(family)}
	m.registry = c.Registry.Spawn(m.random)
	// The checks are copied behind one function, so that they still share what they shared.
	chunk, err := lua51.Compile([]byte("local checks = {...} return function() return unpack(checks) end"), "grade")
	if err != nil {
		return nil, err
	}
	checks := make([]lua.LValue, len(p.Cases))
	for i, t := range p.Cases {
		checks[i] = t.check
	}
	holder, err := c.Invoke(c.L.NewFunctionFromProto(chunk), checks...)
	if err != nil {
		return nil, err
	}
	return m, m.registry.Run(c.Context(), func(own *api.Call) error {
		copied, err := snapshot.Import(own, c.Registry, holder[0].(*lua.LFunction))
		if err == nil {
			m.checks, err = own.Invoke(copied)
		}
		if err == nil {
			m.start, err = snapshot.Take(own, m.checks...)
		}
		return err
	})
}

func (m *marker) Close() {
	m.workers.Close()
	lua51.Close(m.registry.L)
}

func (m *marker) Do(ctx context.Context, unit int64) (outcome, error) {
	who, number := m.plan.split(unit)
	entry, t := m.entries[who], m.plan.Cases[number]
	if entry.unreadable != nil {
		return outcome{Why: "cannot be read: " + sandbox.OneLine(entry.unreadable.Error())}, nil
	}
	*m.random = *random.Stream(m.seed, uint64(number))
	submission, err := m.workers.Load(ctx, entry.file, t.Budgets, m.random.Uint64(), nil)
	if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
		return failure(fault), nil
	}
	if err != nil {
		return outcome{}, err
	}
	defer submission.Close()
	if err := m.registry.Run(ctx, m.start.Restore); err != nil {
		return outcome{}, err
	}
	// The check has a budget too, or an answer such as a circular list could keep it going for ever.
	const checkShare = 10
	instructions := checkShare * max(t.Instructions, sandboxlib.DefaultBudgets().Instructions)
	budget := lua51.WithBudget(ctx, instructions)
	_, err = lua51.Call(budget, m.registry.L, m.checks[number], submission.Function(m.registry))
	if errors.Is(err, lua51.ErrBudget) {
		return outcome{Why: fmt.Sprintf("the check of its answer did not end within %d instructions", instructions)}, nil
	}
	return judge(submission, err)
}

// judge turns the way in which a check ended into an outcome. An error ends the job.
func judge(submission *sandboxlib.Submission, err error) (outcome, error) {
	if err == nil {
		return outcome{Passed: true}, nil
	}
	raised, ok := errors.AsType[*lua51.Error](err)
	if !ok {
		return outcome{}, err
	}
	if submission.Raised(raised) {
		return failure(submission.Fault), nil
	}
	why := raised.Cause
	if raised.Function != "" {
		why = raised.Function + ": " + why
	}
	why = sandbox.OneLine(why)
	if submission.Silent {
		why += "; the function returned nothing"
	}
	if submission.Altered {
		why += "; it changed its maze, but is marked on the original"
	}
	return outcome{Why: why, Traceback: raised.Traceback}, nil
}
