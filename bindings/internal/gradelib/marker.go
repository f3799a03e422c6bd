package gradelib

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/bindings/internal/sandboxlib"
	"github.com/gridsh/gridsh/engine/machine"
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

// A sharedState is what the markers of a run share.
type sharedState struct {
	exclusive sync.RWMutex  // held for writing by one that needs all the memory
	saidFalse []atomic.Bool // for each case, whether its check has returned false
}

// warn tells of the checks that seem to fail a file by their result.
func (p *sharedState) warn(c *api.Call, cases []testCase) {
	for i, t := range cases {
		if p.saidFalse[i].Load() {
			c.Warnf("the check of %s returned false, which is a pass; to fail a file, raise an error with assert", api.Quote(t.Name))
		}
	}
}

// A marker runs the checks in a Lua state of its own, and the submissions in worker processes of its own.
type marker struct {
	plan    *plan
	entries []entry
	state   *joblib.State
	workers sandboxlib.Workers
	*sharedState
}

func newMarker(c *api.Call, p *plan, entries []entry, seed uint64, family *supervisor.Family, shared *sharedState) (*marker, error) {
	checks := make([]*lua.LFunction, len(p.Cases))
	for i, t := range p.Cases {
		checks[i] = t.check
	}
	state, err := joblib.NewState(c, seed, checks...)
	return &marker{plan: p, entries: entries, state: state, workers: sandboxlib.NewWorkers(family), sharedState: shared}, err
}

func (m *marker) Close() {
	m.workers.Close()
	m.state.Close()
}

// Do marks a case. If memory ran short or a worker crashed, it marks the case again while no other
// runs, since another may have been the cause.
func (m *marker) Do(ctx context.Context, unit int64) (outcome, error) {
	who, number := m.plan.split(unit)
	entry := m.entries[who]
	if entry.unreadable != nil {
		return outcome{Why: "cannot be read: " + sandbox.OneLine(entry.unreadable.Error())}, nil
	}
	a, err := m.try(ctx, entry.file, number, m.exclusive.RLocker())
	if a.shortage != nil || a.crashed {
		a, err = m.try(ctx, entry.file, number, &m.exclusive)
	}
	switch {
	case a.shortage == nil:
		return a.outcome, err
	case a.heavy:
		return outcome{Why: "gave an answer that the check had not enough memory for"}, nil
	}
	return outcome{}, fmt.Errorf("cannot mark %s on %s: %w", m.plan.Submissions[who], api.Quote(m.plan.Cases[number].Name), a.shortage)
}

// An attempt is an outcome, with the failures that may not be the submission's fault.
type attempt struct {
	outcome
	shortage error // of the grader's own memory
	heavy    bool  // the submission may have caused that
	crashed  bool  // a worker died
}

func (m *marker) try(ctx context.Context, file *sandbox.File, number int, lock sync.Locker) (a attempt, err error) {
	lock.Lock()
	defer lock.Unlock()
	err = m.state.Run(ctx, uint64(number), func(c *api.Call) error {
		lua51.GuardMemory(c.L, a.claim)
		defer lua51.GuardMemory(c.L, machine.Claim)
		return m.mark(c, file, number, &a)
	})
	return a, err
}

// claim notes a refusal of memory, which a check's pcall would hide.
func (a *attempt) claim(bytes int64) {
	defer func() {
		if refusal := recover(); refusal != nil {
			a.shortage, _ = refusal.(error)
			panic(refusal)
		}
	}()
	machine.Claim(bytes)
}

func (m *marker) mark(c *api.Call, file *sandbox.File, number int, a *attempt) error {
	t, check := m.plan.Cases[number], m.state.Functions[number]
	submission, err := m.workers.Load(c.Context(), file, t.Budgets, c.Registry.Random.Uint64N(1<<53), nil)
	if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
		a.outcome, a.crashed = failure(fault), fault.Why == sandbox.Crashed
		return nil
	}
	if err != nil {
		return err
	}
	defer submission.Close()
	// The check has a budget too, or an answer such as a circular list could keep it going for ever.
	const checkShare = 10
	instructions := checkShare * max(t.Instructions, sandboxlib.DefaultBudgets().Instructions)
	results, err := lua51.Call(lua51.WithBudget(c.Context(), instructions), c.L, check, submission.Function(c.Registry))
	if len(results) > 0 && results[0] == lua.LFalse {
		m.saidFalse[number].Store(true)
	}
	a.heavy, a.crashed = submission.Heavy, submission.Fault != nil && submission.Fault.Why == sandbox.Crashed
	if errors.Is(err, lua51.ErrBudget) {
		a.Why = fmt.Sprintf("the check of its answer did not end within %d instructions", instructions)
		return nil
	}
	raised, ok := errors.AsType[*lua51.Error](err)
	if ok && !submission.Raised(raised) && strings.Contains(raised.Cause, sandboxlib.Shortage) {
		a.shortage = errors.New(sandbox.OneLine(raised.Cause)) // an engine's refusal does not pass through claim
	}
	a.outcome, err = judge(submission, err)
	return err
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
