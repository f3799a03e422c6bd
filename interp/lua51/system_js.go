package lua51

import (
	"os"
	"os/exec"
	"time"
)

// shellCommand gives nil, since a web page has no shell.
func shellCommand(string) *exec.Cmd { return nil }

func waitStatus(*os.ProcessState) int { return -1 }

func isBrokenPipe(error) bool { return false }

var started = time.Now()

// processorTime is the time since the start, for want of better.
func processorTime() (time.Duration, error) { return time.Since(started), nil }
