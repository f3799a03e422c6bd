package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/interp/api"
)

// Terms are how one load of a file is to be run.
type Terms struct {
	Limits
	Overhead int64     // bytes that the guest holds for itself, and the file need not pay for
	Seed     uint64    // of math.random
	Echo     io.Writer // is given all that the file prints, after each question; may be nil
	// Timed makes Seconds the limit on a question's time, and not an addition to the backstop, unless it is 0.
	Timed bool
}

func (t Terms) timeout(loading bool) time.Duration {
	if !t.Timed || t.Seconds == 0 {
		return t.backstop()
	}
	timeout := time.Duration(t.Seconds * float64(time.Second))
	if loading {
		timeout += time.Second // for the worker to start
	}
	return timeout
}

// A Pool is the worker processes of one goroutine. It starts one for each
// session that is open at once, and keeps them for later sessions.
type Pool[S, Q, A any] struct {
	service *Service[S, Q, A]
	family  *supervisor.Family
	idle    []*worker[S]
}

type worker[S any] struct {
	*process
	memory, overhead int64
	file             *File // that it has compiled
	setup            *S    // that it was last sent
}

// NewPool returns a pool whose workers belong to the family.
func (s *Service[S, Q, A]) NewPool(family *supervisor.Family) *Pool[S, Q, A] {
	return &Pool[S, Q, A]{service: s, family: family}
}

// Close stops the workers. Every session must have been closed.
func (p *Pool[S, Q, A]) Close() {
	for _, w := range p.idle {
		w.Stop()
	}
	p.idle = nil
}

// longestReply bounds an answer in JSON, with whatever was printed.
const longestReply = 256 << 20

// take returns an idle worker with the right cap, by preference one that knows the file.
func (p *Pool[S, Q, A]) take(file *File, terms Terms) (*worker[S], error) {
	for len(p.idle) > 0 {
		i := max(0, slices.IndexFunc(p.idle, func(w *worker[S]) bool { return w.file == file }))
		w := p.idle[i]
		p.idle = slices.Delete(p.idle, i, i+1)
		// One that was killed from outside while idle is no file's fault.
		if !w.Exited() && w.memory == terms.Memory && w.overhead == terms.Overhead {
			return w, nil
		}
		w.Stop()
	}
	process, err := p.start(terms)
	if err != nil {
		return nil, fmt.Errorf("cannot start a worker for %s files: %w", p.service.Name, err)
	}
	return &worker[S]{process: process, memory: terms.Memory, overhead: terms.Overhead}, nil
}

// A Session is a file that has been loaded in a fresh Lua state. Its variables
// last from one question to the next.
type Session[S, Q, A any] struct {
	Used int64 // the instructions that the last question took

	pool   *Pool[S, Q, A]
	terms  Terms
	worker *worker[S] // nil once it has died or the session is closed
}

// Load runs a file, which must return a function. If the file is to blame, the
// error is a *Fault. Neither the file nor the setup may be changed afterwards,
// since a worker that has seen them is not sent them again.
func (p *Pool[S, Q, A]) Load(ctx context.Context, file *File, setup *S, terms Terms) (*Session[S, Q, A], error) {
	w, err := p.take(file, terms)
	if err != nil {
		return nil, err
	}
	order := &load[S]{Seed: terms.Seed, Instructions: terms.Instructions, Echo: terms.Echo != nil}
	if w.file != file {
		order.File, w.file = file, file
	}
	if w.setup != setup {
		order.Setup, w.setup = setup, setup
	}
	s := &Session[S, Q, A]{pool: p, terms: terms, worker: w}
	if _, err := s.exchange(ctx, request[S, Q]{Load: order}); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Ask has the guest call the function. If the file is to blame, the error is a *Fault.
func (s *Session[S, Q, A]) Ask(ctx context.Context, question Q) (A, error) {
	return s.exchange(ctx, request[S, Q]{Question: &question})
}

// Open reports whether the session can still be asked. A fault that ends the
// worker, such as running out of memory, closes it.
func (s *Session[S, Q, A]) Open() bool { return s != nil && s.worker != nil }

// Close gives the worker back to the pool. The session may be nil.
func (s *Session[S, Q, A]) Close() {
	if s.Open() {
		s.pool.idle = append(s.pool.idle, s.worker)
		s.worker = nil
	}
}

func (s *Session[S, Q, A]) exchange(ctx context.Context, r request[S, Q]) (A, error) {
	var got reply[A]
	line, err := json.Marshal(r)
	if err != nil {
		return got.Answer, err
	}
	line, err = s.worker.Ask(ctx, append(line, '\n'), s.terms.timeout(r.Load != nil))
	if err == nil {
		if len(line) > 1<<20 {
			machine.Claim(2 * int64(len(line)))
		}
		err = json.Unmarshal(line, &got)
	}
	if err != nil {
		s.worker.Stop()
		fault := &Fault{Why: s.causeOfDeath(err, s.worker.Stderr.Head())}
		if strings.HasPrefix(s.worker.Stderr.Head(), outOfMemoryHeading) {
			fault.Traceback = strings.TrimSpace(strings.TrimPrefix(s.worker.Stderr.String(), strings.TrimSpace(outOfMemoryHeading)))
		}
		s.worker = nil
		if ctx.Err() != nil {
			return got.Answer, ctx.Err()
		}
		return got.Answer, fault
	}
	s.Used = got.Used
	if len(got.Printed) > 0 {
		_, _ = s.terms.Echo.Write(got.Printed)
	}
	if got.Fault != nil {
		return got.Answer, got.Fault
	}
	return got.Answer, nil
}

// causeOfDeath explains a worker's end. Its stderr holds nothing of the file's,
// only the Go runtime's crash report, which is no use to the user.
func (s *Session[S, Q, A]) causeOfDeath(err error, stderr string) string {
	switch {
	case errors.Is(err, supervisor.ErrSlow) && s.terms.Timed:
		return fmt.Sprintf("%v (the limit is %g s for each %s)", err, s.terms.timeout(false).Seconds(), s.pool.service.Unit)
	case errors.Is(err, supervisor.ErrSlow):
		return fmt.Sprintf("%v (the backstop is %g s for each %s)", err, s.terms.backstop().Seconds(), s.pool.service.Unit)
	case errors.Is(err, supervisor.ErrLongLine):
		return fmt.Sprintf("gave too large an answer (the limit is %s)", api.FormatBytes(longestReply))
	case strings.Contains(stderr, "memory"), strings.Contains(stderr, "allocate"), strings.Contains(stderr, "address space"):
		return fmt.Sprintf("%v (the limit is %s)", supervisor.ErrMemory, api.FormatBytes(s.terms.Memory))
	}
	return Crashed
}
