package supervisor

import (
	"errors"
	"strings"
	"sync"

	"github.com/gridsh/gridsh/interp/term"
)

const (
	headSize   = 200
	tailSize   = 2000
	floodLimit = 1 << 20
)

// ErrFlood is the failure of writing more than 1 MiB for one answer.
var ErrFlood = errors.New("flooded its output")

// A Tail is a writer that keeps only the end of what it is given, and its first
// few words. It is safe for concurrent use.
type Tail struct {
	mutex     sync.Mutex
	head, end []byte
	written   int
}

// Write keeps the end of p. It fails with ErrFlood once too much has been
// written since the last Renew.
func (t *Tail) Write(p []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.head = append(t.head, p[:min(len(p), headSize-len(t.head))]...)
	t.end = append(t.end, p[max(0, len(p)-tailSize):]...)
	if len(t.end) > 4*tailSize {
		t.end = append(t.end[:0], t.end[len(t.end)-tailSize:]...)
	}
	if t.written += len(p); t.written > floodLimit {
		return len(p), ErrFlood
	}
	return len(p), nil
}

// Renew starts the count towards a flood again.
func (t *Tail) Renew() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.written = 0
}

// Head returns the first few words, as they came.
func (t *Tail) Head() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return string(t.head)
}

// String returns the end of the text, made safe to print.
func (t *Tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	text := string(t.end[max(0, len(t.end)-tailSize):])
	return term.Clean(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")))
}
