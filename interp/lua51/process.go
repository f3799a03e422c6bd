package lua51

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// command prepares a line for the system's shell, on the program's own standard streams.
func (t *thread) command(line string) *exec.Cmd {
	_ = t.shared.showOutput()
	t.passHalt()
	t.shared.flushFiles()
	cmd := shellCommand(line)
	if cmd == nil {
		t.fail("os.execute and io.popen need a process, which a web page cannot start")
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd
}

// await waits for a process, and kills it if the running Call is interrupted first.
// How the process ended is in cmd.ProcessState.
func (s *state) await(cmd *exec.Cmd) error {
	defer context.AfterFunc(s.ctx, func() { _ = cmd.Process.Kill() })()
	if err := cmd.Wait(); cmd.ProcessState == nil {
		return err
	}
	return s.ctx.Err()
}

func osExecute(t *thread) int {
	if t.absent(1) {
		if runtime.GOOS == "js" {
			return t.giveNumber(0)
		}
		return t.giveNumber(1) // there is a shell
	}
	cmd := t.command(t.checkString(1))
	if cmd.Start() != nil || t.shared.await(cmd) != nil {
		t.poll()
		return t.giveNumber(-1)
	}
	return t.give(t.boxInt(waitStatus(cmd.ProcessState)))
}

func ioPopen(t *thread) int {
	line, mode := t.checkString(1), t.optionalString(2, "r")
	if mode != "r" && mode != "w" {
		return t.giveStatus(line, syscall.EINVAL)
	}
	cmd := t.command(line)
	ours, theirs, err := os.Pipe()
	if err != nil {
		return t.giveStatus(line, err)
	}
	if mode == "r" {
		cmd.Stdout = theirs
	} else {
		ours, theirs = theirs, ours
		cmd.Stdin = theirs
	}
	defer theirs.Close()
	if err := cmd.Start(); err != nil {
		ours.Close()
		return t.giveStatus(line, err)
	}
	shared := t.shared
	f := shared.adopt(ours, mode == "r", mode == "w")
	f.name, f.afterClose = line, func() error { return shared.await(cmd) }
	return t.give(t.wrapFile(f))
}
