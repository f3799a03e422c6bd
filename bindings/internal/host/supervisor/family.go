// Package supervisor runs programs that cannot be trusted to behave: it talks to
// them a line at a time, limits their time, memory and output, and sees to it
// that none outlives gridsh, even when gridsh is killed outright.
package supervisor

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"sync"
)

// A Family is the processes of one run. It is safe for concurrent use, and its
// zero value is ready.
type Family struct {
	mutex   sync.Mutex
	janitor janitor
}

// Close ends the family, whose processes must all have been stopped.
func (f *Family) Close() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.janitor.dismiss()
}

// Available gives an error on a system that has no processes.
func Available() error {
	if runtime.GOOS == "js" {
		return errors.New("this needs a process, which a web page cannot start; the installed gridsh can")
	}
	return nil
}

// Self returns a command that starts this program again. Its main function
// must recognise the first argument.
func Self(args ...string) (*exec.Cmd, error) {
	if err := Available(); err != nil {
		return nil, err
	}
	path, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("cannot find gridsh's own program: %w", err)
	}
	cmd := exec.Command(path, args...)
	cmd.Args[0], cmd.SysProcAttr = os.Args[0], ownGroup()
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1", "GOTRACEBACK=none")
	return cmd, nil
}

// launch starts cmd as the head of a group, and returns the function that
// kills whatever is left of the group. That must be called exactly once.
func (f *Family) launch(cmd *exec.Cmd) (killGroup func(), err error) {
	f.mutex.Lock()
	err = f.janitor.hire()
	f.mutex.Unlock()
	if err != nil {
		return nil, err
	}
	return f.janitor.launch(cmd)
}
