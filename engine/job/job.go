// Package job runs tournaments, censuses and sweeps: numbered units of work,
// each a pure function of the job's seed and its own number.
//
// Workers finish units in any order, and each result goes to the log at once,
// so a kill loses only the units in hand. Results are folded into the report
// strictly in the order of their numbers, whether they come from a worker, from
// a log being resumed or from the logs of several shards. That is why the number
// of workers, interruptions and sharding never change a report, even one that
// stops early or sums floating-point numbers. Workers may run only a bounded
// distance ahead of the fold, so memory does not grow with the job.
package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"sync"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/yield"
)

// Fold takes a unit's result into the report, and may end the job early. It is
// called in the order of the units, from one goroutine at a time.
type Fold[R any] func(unit int64, result R) (stop bool, err error)

// Worker does units, one at a time. If it has a method Close(), that is called
// when the job ends.
type Worker[R any] interface {
	Do(ctx context.Context, unit int64) (R, error)
}

// WorkerFunc is a Worker that needs no closing.
type WorkerFunc[R any] func(ctx context.Context, unit int64) (R, error)

// Do calls the function.
func (f WorkerFunc[R]) Do(ctx context.Context, unit int64) (R, error) { return f(ctx, unit) }

// Work is a job to run. An R must come back from JSON as it went in.
type Work[R any] struct {
	Header
	// Workers is how many run at once. A single one runs on the caller's goroutine.
	Workers int
	// NewWorker is called on the caller's goroutine, before any unit is done.
	NewWorker func() (Worker[R], error)
	Fold      Fold[R]

	Resume   *Log             // results that need no doing, or nil
	Log      io.Writer        // takes a line for each new result, or nil
	Progress func(done int64) // told how many units are done, or nil
}

// window is how many units the workers may be ahead of the fold.
const window = 1 << 13

// Run does the units of the work's shard. If some fail, the error is that of
// the first in order.
func Run[R any](ctx context.Context, work Work[R]) error {
	r := &run[R]{Work: work, folded: work.Shard.first(), end: work.Units, pending: map[int64]R{}}
	r.changed.L = &r.mu
	if work.Resume != nil {
		if err := r.resume(ctx); err != nil {
			return err
		}
	}
	r.next = r.folded
	left := work.Shard.Size(r.end) - r.done
	if runtime.GOOS == "js" { // a web page has one thread, and its sandbox counts on that
		work.Workers = 1
	}
	workers := make([]Worker[R], max(0, min(int64(work.Workers), left)))
	for i := range workers {
		worker, err := work.NewWorker()
		if err != nil {
			return err
		}
		if closer, ok := worker.(interface{ Close() }); ok {
			defer closer.Close()
		}
		workers[i] = worker
	}
	r.busy = make([]assignment, len(workers))
	var others sync.WaitGroup
	for i := 1; i < len(workers); i++ {
		others.Go(func() { r.serve(ctx, i, workers[i]) })
	}
	if len(workers) > 0 {
		r.serve(ctx, 0, workers[0])
	}
	others.Wait()
	if r.err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return r.err
}

type run[R any] struct {
	Work[R]

	mu      sync.Mutex
	changed sync.Cond   // the fold has advanced, or the end has come nearer
	next    int64       // the next unit to hand out
	folded  int64       // the next unit to fold
	end     int64       // units from here on are not wanted
	err     error       // why, if it was a failure
	pending map[int64]R // done, and waiting for their turn to be folded
	done    int64
	busy    []assignment
}

// assignment is the unit that a worker is on, and the way to call it off.
type assignment struct {
	unit   int64
	cancel context.CancelFunc
}

func (r *run[R]) resume(ctx context.Context) error {
	for r.folded < r.end {
		unit, result, err := readResult[R](ctx, r.Resume)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		r.accept(unit, result)
	}
	return r.err
}

func (r *run[R]) serve(ctx context.Context, id int, worker Worker[R]) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ctx = yield.Context(ctx)
	for {
		unit, ok := r.take(id, cancel)
		if !ok {
			return
		}
		result, line, err := r.do(ctx, worker, unit)
		r.finish(unit, result, line, err)
	}
}

func (r *run[R]) take(id int, cancel context.CancelFunc) (unit int64, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.next < r.end {
		if r.next-r.folded >= window*r.Shard.stride() {
			r.changed.Wait()
			continue
		}
		unit, r.next = r.next, r.next+r.Shard.stride()
		if _, resumed := r.pending[unit]; !resumed && unit >= r.folded {
			r.busy[id] = assignment{unit, cancel}
			return unit, true
		}
	}
	return 0, false
}

func (r *run[R]) do(ctx context.Context, worker Worker[R], unit int64) (result R, line []byte, err error) {
	defer catchPanic(&err)
	if err = ctx.Err(); err == nil {
		result, err = worker.Do(ctx, unit)
	}
	if err == nil {
		err = ctx.Err() // an interrupted unit may look like a bot that died
	}
	if err == nil {
		err = memory.Check(0) // for the results that wait, and the report
	}
	if err == nil && r.Log != nil {
		line, err = logLine(unit, result)
	}
	return result, line, err
}

func logLine[R any](unit int64, result R) ([]byte, error) {
	if text, ok := any(result).(json.RawMessage); ok { // the one kind of result that may be vast
		if err := memory.Check(3 * int64(len(text))); err != nil {
			return nil, err
		}
	}
	line, err := json.Marshal(entry[R]{&unit, result})
	if len(line) > longestResult {
		return nil, errTooLong("a result for the log", longestResult)
	}
	return line, err
}

func catchPanic(err *error) {
	switch fault := recover().(type) {
	case nil:
	case *machine.Shortage:
		*err = fault
	default:
		*err = fmt.Errorf("internal error: %v", fault)
	}
}

func (r *run[R]) finish(unit int64, result R, line []byte, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil {
		r.endAt(unit, err)
		return
	}
	if line != nil && unit < r.end {
		if _, err := r.Log.Write(append(line, '\n')); err != nil {
			r.endAt(math.MinInt64, err) // nothing more may follow a torn line
			return
		}
	}
	r.accept(unit, result)
}

// accept takes a result, unless it is known already, and folds all that are due.
func (r *run[R]) accept(unit int64, result R) {
	if _, known := r.pending[unit]; known || unit < r.folded || unit >= r.end {
		return
	}
	r.pending[unit] = result
	r.done++
	if r.Progress != nil {
		r.Progress(r.done)
	}
	for r.folded < r.end {
		result, ready := r.pending[r.folded]
		if !ready {
			break
		}
		delete(r.pending, r.folded)
		stop, err := r.fold(r.folded, result)
		if stop || err != nil {
			r.endAt(r.folded, err)
		}
		r.folded += r.Shard.stride()
	}
	r.changed.Broadcast()
}

func (r *run[R]) fold(unit int64, result R) (stop bool, err error) {
	defer catchPanic(&err)
	return r.Fold(unit, result)
}

// endAt calls off the units from the given one on, unless the job already ends sooner.
func (r *run[R]) endAt(unit int64, err error) {
	if unit >= r.end {
		return
	}
	r.end, r.err = unit, err
	for _, a := range r.busy {
		if a.cancel != nil && a.unit > unit {
			a.cancel()
		}
	}
	r.changed.Broadcast()
}
