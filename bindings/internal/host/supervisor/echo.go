package supervisor

import (
	"bytes"
	"io"
	"os"
)

// An echo passes a process's stderr on. To learn that all of it so far has
// come through, it sends a zero byte down the same pipe and waits for that.
type echo struct {
	to     io.Writer
	pipe   *os.File // the end that the process writes to
	marked chan struct{}
}

func (e *echo) Write(p []byte) (int, error) {
	text := bytes.ReplaceAll(p, []byte{0}, nil)
	_, err := e.to.Write(text)
	if len(text) < len(p) {
		select {
		case e.marked <- struct{}{}:
		default:
		}
	}
	return len(p), err
}

// catchUp waits for what has been written, unless the reader has stopped.
func (e *echo) catchUp(stopped <-chan struct{}) {
	go func() { _, _ = e.pipe.Write([]byte{0}) }() // the pipe may be full
	select {
	case <-e.marked:
	case <-stopped:
	}
}
