package supervisor

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gridsh/gridsh/engine/machine"
)

// The ways in which Ask fails that a caller may add the limit to.
var (
	ErrSlow     = errors.New("did not answer in time")
	ErrMemory   = errors.New("ran out of memory")
	ErrLongLine = errors.New("flooded its output with an endless line")
)

const tick = 50 * time.Millisecond

// Options are how a process is watched.
type Options struct {
	Memory      int64 // it is killed if it is seen to hold more bytes, unless this is 0
	LongestLine int   // of an answer, in bytes
	// Echo, unless nil, is given the process's stderr. What was written before
	// an answer arrives before Ask returns.
	Echo io.Writer
}

// A Process is a running program, and the group of any that it starts.
type Process struct {
	Stderr Tail

	cmd                   *exec.Cmd
	stdin, stdout, stderr *os.File // our ends
	answers               *bufio.Reader
	longestLine           int
	echo                  *echo                 // nil without Options.Echo
	failure               atomic.Pointer[error] // the first reason for killing it
	exited, drained       chan struct{}
}

// Start runs a command. The caller must Stop it.
func (f *Family) Start(cmd *exec.Cmd, options Options) (*Process, error) {
	var reads, writes [3]*os.File
	var err error
	for i := 0; i < 3 && err == nil; i++ {
		reads[i], writes[i], err = os.Pipe()
	}
	defer closeAll(reads[0], writes[1])
	p := &Process{
		cmd: cmd, stdin: writes[0], stdout: reads[1], stderr: reads[2],
		answers: bufio.NewReader(reads[1]), longestLine: options.LongestLine,
		exited: make(chan struct{}), drained: make(chan struct{}),
	}
	var killGroup func()
	if err == nil {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = reads[0], writes[1], writes[2]
		killGroup, err = f.launch(cmd)
	}
	if err != nil {
		closeAll(p.stdin, p.stdout, p.stderr, writes[2])
		return nil, err
	}
	var stderr io.Writer = &p.Stderr
	if options.Echo == nil {
		closeAll(writes[2])
	} else {
		p.echo = &echo{to: io.MultiWriter(&p.Stderr, options.Echo), pipe: writes[2], marked: make(chan struct{}, 1)}
		stderr = p.echo
	}
	go func() {
		defer close(p.exited)
		_ = cmd.Wait()
		killGroup()
	}()
	go func() {
		defer close(p.drained)
		if _, err := io.Copy(stderr, p.stderr); errors.Is(err, ErrFlood) {
			p.kill(ErrFlood)
		}
	}()
	if options.Memory > 0 {
		go p.watchMemory(options.Memory)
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
// of output. After an error the process is dead.
func (p *Process) Ask(ctx context.Context, line []byte, timeout time.Duration) ([]byte, error) {
	defer context.AfterFunc(ctx, func() { p.kill(context.Canceled) })()
	defer countDown(p.cmd.Process.Pid, timeout, func() { p.kill(ErrSlow) })()
	p.Stderr.Renew()
	_, _ = p.stdin.Write(line) // one that has stopped reading may still have answered
	answer, err := p.readLine()
	switch {
	case errors.Is(err, ErrLongLine):
		p.kill(err)
	case err != nil && len(answer) == 0:
		<-p.exited
		p.kill(errors.New("ended without an answer (" + p.cmd.ProcessState.String() + ")"))
	}
	if failure := p.failure.Load(); failure != nil {
		return nil, *failure
	}
	if p.echo != nil {
		p.echo.catchUp(p.drained)
	}
	return bytes.TrimSpace(answer), nil
}

func (p *Process) readLine() ([]byte, error) {
	var line []byte
	for {
		part, err := p.answers.ReadSlice('\n')
		if size := len(line) + len(part); size > cap(line) && size > 1<<20 {
			p.claim(2 * size)
			line = slices.Grow(line, size)
		}
		line = append(line, part...)
		if len(line) > p.longestLine {
			return nil, ErrLongLine
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// claim is machine.Claim in the middle of an answer. A refusal ends the process, whose answer is then lost.
func (p *Process) claim(bytes int) {
	granted := false
	defer func() {
		if !granted {
			p.kill(ErrLongLine)
		}
	}()
	machine.Claim(int64(bytes))
	granted = true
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
	if p.echo != nil {
		closeAll(p.echo.pipe)
	}
	// A descendant that left the group may hold the pipe open for ever.
	abandon := time.AfterFunc(2*tick, func() { closeAll(p.stderr) })
	<-p.drained
	abandon.Stop()
	closeAll(p.stderr)
}
