//go:build unix

package child

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// A janitor is one more copy of gridsh, which is told of each process group
// as it starts (+id) and ends (-id). The system closes the janitor's input
// however gridsh dies, and the janitor then kills the groups that remain.
type janitor struct {
	cmd   *exec.Cmd
	notes io.WriteCloser
}

const janitorArgument = "--internal-janitor"

// ServeJanitor does the janitor's work and exits, if this process was started
// for that. Otherwise it returns at once.
func ServeJanitor() {
	if len(os.Args) != 2 || os.Args[1] != janitorArgument {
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
	os.Exit(0)
}

// ownGroup keeps the terminal's signals from a process, whose end is ours to decide.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func (j *janitor) hire() error {
	if j.cmd != nil {
		return nil
	}
	cmd, err := Self(janitorArgument)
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
	if j.cmd != nil {
		_ = j.cmd.Process.Kill()
		_ = j.cmd.Wait()
		j.cmd = nil
	}
}

func (j *janitor) launch(cmd *exec.Cmd) (killGroup func(), err error) {
	// A stranger's program gets a whole session, which keeps it from the user's
	// terminal. Our own stay in ours, since Linux schedules by session.
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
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
