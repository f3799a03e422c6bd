package joblib

import (
	"cmp"
	"sync"
	"time"
)

// syncDelay is the longest that a result waits to be put on disk, and so about
// the most work that a crash of the machine loses.
const syncDelay = 3 * time.Second

// A syncer puts a file on disk a little after each write, without holding up the writer.
type syncer struct {
	sync func() error

	flushing sync.Mutex // held for the whole of a flush
	mu       sync.Mutex
	timer    *time.Timer // nil unless something waits
	failure  error       // kept, since the system tells of it only once
}

// written notes a write, and returns the failure of any earlier flush.
func (s *syncer) written() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer == nil {
		s.timer = time.AfterFunc(syncDelay, func() { _ = s.flush() })
	}
	return s.failure
}

// flush puts on disk whatever waits.
func (s *syncer) flush() error {
	s.flushing.Lock()
	defer s.flushing.Unlock()
	s.mu.Lock()
	timer := s.timer
	s.timer = nil
	s.mu.Unlock()

	var err error
	if timer != nil {
		timer.Stop()
		err = s.sync()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failure = cmp.Or(s.failure, err)
	return s.failure
}
