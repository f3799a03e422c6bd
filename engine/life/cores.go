package life

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

// busyCores counts the goroutines that are stepping large grids, so that when a
// sweep already has a grid on every core, none of them starts more.
var busyCores atomic.Int32

// hire returns n workers for cells of the given shape.
func (s *stepper) hire(n int, shape *bitmap) []*worker {
	for len(s.workers) < n {
		s.workers = append(s.workers, &worker{stepper: s, kernel: newKernel(s.level, s.rule, s.border, shape)})
	}
	return s.workers[:n]
}

// share hands out the parts of one pass among the idle cores. Workers take the
// next part as they come free, so one that is slow to start, or that shares its
// core, holds nobody up for longer than a part.
func (s *stepper) share(parts int, shape *bitmap, advance func(w *worker, part int) error) error {
	if parts == 1 {
		return advance(s.workers[0], 0)
	}
	extra := min(max(0, runtime.GOMAXPROCS(0)-int(busyCores.Load())), parts-1)
	busyCores.Add(int32(extra))
	defer busyCores.Add(-int32(extra))

	var failure atomic.Pointer[error]
	var taken atomic.Int32
	var unfinished sync.WaitGroup
	unfinished.Add(parts)
	attempt := func(w *worker, part int) (err error) {
		defer func() { // on another goroutine, a panic would end the whole program
			if cause := recover(); cause != nil {
				err = fmt.Errorf("internal error while stepping a grid: %v", cause)
			}
		}()
		return advance(w, part)
	}
	work := func(w *worker) {
		for part := int(taken.Add(1)) - 1; part < parts; part = int(taken.Add(1)) - 1 {
			if err := attempt(w, part); err != nil {
				failure.Store(&err)
			}
			unfinished.Done()
		}
	}
	workers := s.hire(1+extra, shape)
	for _, w := range workers[1:] {
		go work(w)
	}
	work(workers[0])
	unfinished.Wait()
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}
