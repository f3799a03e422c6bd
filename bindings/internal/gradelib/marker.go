package gradelib

import (
	"context"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/bindings/internal/sandboxlib"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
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

// A marker runs the checks in a Lua state of its own, and the submissions in worker processes of its own.
type marker struct {
	plan    *plan
	entries []entry
	state   *joblib.State
	workers sandboxlib.Workers
}

func newMarker(c *api.Call, p *plan, entries []entry, seed uint64, family *supervisor.Family) (*marker, error) {
	checks := make([]*lua.LFunction, len(p.Cases))
	for i, t := range p.Cases {
		checks[i] = t.check
	}
	state, err := joblib.NewState(c, seed, checks...)
	return &marker{plan: p, entries: entries, state: state, workers: sandboxlib.NewWorkers(family)}, err
}

func (m *marker) Close() {
	m.workers.Close()
	m.state.Close()
}

func (m *marker) Do(ctx context.Context, unit int64) (result outcome, err error) {
	who, number := m.plan.split(unit)
	entry := m.entries[who]
	if entry.unreadable != nil {
		return outcome{Why: "cannot be read: " + sandbox.OneLine(entry.unreadable.Error())}, nil
	}
	err = m.state.Run(ctx, uint64(number), func(c *api.Call) (err error) {
		result, err = m.mark(c, entry.file, number)
		return err
	})
	return result, err
}

func (m *marker) mark(c *api.Call, file *sandbox.File, number int) (outcome, error) {
	t := m.plan.Cases[number]
	submission, err := m.workers.Load(c.Context(), file, t.Budgets, c.Registry.Random.Uint64N(1<<53), nil)
	if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
		return failure(fault), nil
	}
	if err != nil {
		return outcome{}, err
	}
	defer submission.Close()
	// The check has a budget too, or an answer such as a circular list could keep it going for ever.
	const checkShare = 10
	instructions := checkShare * max(t.Instructions, sandboxlib.DefaultBudgets().Instructions)
	budget := lua51.WithBudget(c.Context(), instructions)
	_, err = lua51.Call(budget, c.L, m.state.Functions[number], submission.Function(c.Registry))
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
