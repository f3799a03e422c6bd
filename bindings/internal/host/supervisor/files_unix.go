//go:build unix

package supervisor

import (
	"os"
	"syscall"
)

// ForbidOpening has the system refuse this process any further file, pipe or socket, where it can.
func ForbidOpening() {
	// The runtime opens its poller when it first needs one, and cannot go on without.
	r, w, err := os.Pipe()
	if err != nil {
		return
	}
	closeAll(r, w)
	_ = syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{}) // lowering a limit is always allowed
}
