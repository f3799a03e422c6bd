package child

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"time"
)

// The ways in which Ask fails that a caller may add the limit to.
var (
	ErrSlow   = errors.New("did not answer in time")
	ErrMemory = errors.New("ran out of memory")
)

const (
	longestLine = 16 << 10
	tick        = 50 * time.Millisecond
)

// A Process is a running program, and the group of any that it starts.
type Process struct {
	Stderr Tail

	cmd                   *exec.Cmd
	stdin, stdout, stderr *os.File // our ends
	answers               *bufio.Reader
	failure               atomic.Pointer[error] // the first reason for killing it
	exited, drained       chan struct{}
}

// Start runs a command. Unless memory is 0, the process is killed if it is
// seen to hold more bytes than that. The caller must Stop it.
func (f *Family) Start(cmd *exec.Cmd, memory int64) (*Process, error) {
	var reads, writes [3]*os.File
	var err error
	for i := 0; i < 3 && err == nil; i++ {
		reads[i], writes[i], err = os.Pipe()
	}
	defer closeAll(reads[0], writes[1], writes[2])
	p := &Process{
		cmd: cmd, stdin: writes[0], stdout: reads[1], stderr: reads[2],
		answers: bufio.NewReaderSize(reads[1], longestLine),
		exited:  make(chan struct{}), drained: make(chan struct{}),
	}
	var killGroup func()
	if err == nil {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = reads[0], writes[1], writes[2]
		killGroup, err = f.launch(cmd)
	}
	if err != nil {
		closeAll(p.stdin, p.stdout, p.stderr)
		return nil, err
	}
	go func() {
		defer close(p.exited)
		_ = cmd.Wait()
		killGroup()
	}()
	go func() {
		defer close(p.drained)
		if _, err := io.Copy(&p.Stderr, p.stderr); errors.Is(err, ErrFlood) {
			p.kill(ErrFlood)
		}
	}()
	if memory > 0 {
		go p.watchMemory(memory)
	}
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// kill ends the process, and with it any wait for an answer.
func (p *Process) kill(reason error) {
	p.failure.CompareAndSwap(nil, &reason)
	_ = p.cmd.Process.Kill()
	closeAll(p.stdin, p.stdout)
}

func (p *Process) watchMemory(limit int64) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-p.exited:
			return
		case <-ticker.C:
			if memoryInUse(p.cmd.Process.Pid) > limit {
				p.kill(ErrMemory)
			}
		}
	}
}

// Ask sends a line, which must end in a newline, and returns the next line
// of output, which is valid until the next call. After an error the process is dead.
func (p *Process) Ask(ctx context.Context, line []byte, patience time.Duration) ([]byte, error) {
	defer context.AfterFunc(ctx, func() { p.kill(context.Canceled) })()
	defer countDown(p.cmd.Process.Pid, patience, func() { p.kill(ErrSlow) })()
	p.Stderr.Renew()
	_, _ = p.stdin.Write(line) // one that has stopped reading may still have answered
	answer, err := p.answers.ReadSlice('\n')
	switch {
	case errors.Is(err, bufio.ErrBufferFull):
		p.kill(errors.New("flooded its output with an endless line"))
	case err != nil && len(answer) == 0:
		<-p.exited
		p.kill(errors.New("ended without an answer (" + p.cmd.ProcessState.String() + ")"))
	}
	if failure := p.failure.Load(); failure != nil {
		return nil, *failure
	}
	return bytes.TrimSpace(answer), nil
}

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Stop kills the process and its group, and waits until Stderr is complete.
// It may be called more than once.
func (p *Process) Stop() {
	p.kill(os.ErrProcessDone)
	<-p.exited
	// A descendant that left the group may hold the pipe open for ever.
	abandon := time.AfterFunc(2*tick, func() { closeAll(p.stderr) })
	<-p.drained
	abandon.Stop()
	closeAll(p.stderr)
}
