//go:build unix

package gollylib

import "golang.org/x/sys/unix"

// inForeground reports whether the terminal's modes can be changed. The system stops a background job that tries.
func inForeground() bool {
	owner, err := unix.IoctlGetInt(unix.Stdin, unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0)
	return err != nil || owner == own
}
