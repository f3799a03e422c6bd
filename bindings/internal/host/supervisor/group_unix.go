//go:build unix

package supervisor

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"sync/atomic"
	"syscall"
)

// A janitor is one more copy of gridsh, which is told of each process group
// as it starts (+id) and ends (-id). The system closes the janitor's input
// however gridsh dies, and the janitor then kills the groups that remain.
//
// That misses a program's children if they left its group, or if gridsh died
// before it could write the note. So programs also inherit a mark in their
// environment, and where the system shows environments, whatever still bears
// the mark at the end is killed too.
type janitor struct {
	cmd    *exec.Cmd
	notes  io.WriteCloser
	mark   string      // NAME=VALUE, unique to the family
	marked atomic.Bool // whether any process was given it
}

const janitorArgument = "--internal-janitor"

func markOf(run string) string { return "GRIDSH_RUN_" + run + "=1" }

// ServeJanitor does the janitor's work and exits, if this process was started
// for that. Otherwise it returns at once.
func ServeJanitor() {
	if len(os.Args) != 3 || os.Args[1] != janitorArgument {
		return
	}
	groups := map[int]bool{}
	for notes := bufio.NewScanner(os.Stdin); notes.Scan(); {
		if id, _ := strconv.Atoi(notes.Text()); id > 1 {
			groups[id] = true
		} else {
			delete(groups, -id)
		}
	}
	for id := range groups {
		_ = syscall.Kill(-id, syscall.SIGKILL)
	}
	killMarked(markOf(os.Args[2]))
	os.Exit(0)
}

// ownGroup keeps the terminal's signals from a process, whose end is ours to decide.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func (j *janitor) hire() error {
	if j.cmd != nil {
		return nil
	}
	run := fmt.Sprintf("%016X", rand.Uint64())
	j.mark = markOf(run)
	cmd, err := Self(janitorArgument, run)
	if err != nil {
		return err
	}
	if j.notes, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("cannot start a second gridsh process: %s", err.Error())
	}
	j.cmd = cmd
	return nil
}

func (j *janitor) dismiss() {
	if j.marked.Swap(false) {
		killMarked(j.mark)
	}
	if j.cmd != nil {
		_ = j.cmd.Process.Kill()
		_ = j.cmd.Wait()
		j.cmd = nil
	}
}

func (j *janitor) launch(cmd *exec.Cmd) (killGroup func(), err error) {
	// An untrusted program gets a whole session, which keeps it from the user's
	// terminal. Our own stay in ours, since Linux schedules by session.
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		cmd.Env = append(cmd.Environ(), j.mark)
		j.marked.Store(true)
	}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	id := cmd.Process.Pid
	fmt.Fprintf(j.notes, "+%d\n", id)
	return func() {
		_ = syscall.Kill(-id, syscall.SIGKILL)
		fmt.Fprintf(j.notes, "-%d\n", id)
	}, nil
}
