//go:build unix

package joblib

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// lock reports false if another open file holds the lock. A file system without
// locks, as some clusters have, is no reason to refuse the job.
func lock(file *os.File) bool {
	return !errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}
