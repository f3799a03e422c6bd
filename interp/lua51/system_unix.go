//go:build unix

package lua51

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"
)

func shellCommand(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

// waitStatus is what C's system gives: 256 times the exit status, or the number of the fatal signal.
func waitStatus(ended *os.ProcessState) int { return int(ended.Sys().(syscall.WaitStatus)) }

func isBrokenPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

func processorTime() (time.Duration, error) {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), err
}
