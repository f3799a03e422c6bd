package joblib

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// lock reports false if another open file holds the lock. Windows's locks
// also bar readers, so this one is on a byte far past the end.
func lock(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: 1 << 30})
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
