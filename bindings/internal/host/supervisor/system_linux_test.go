package supervisor

import (
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// The first thread is kept for main, so that no test runs on it.
func init() { runtime.LockOSThread() }

func TestEveryThreadsTimeIsCounted(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	own := func() time.Duration {
		var now unix.Timespec
		_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now)
		return time.Duration(now.Nano())
	}
	const work = 30 * time.Millisecond
	pid := os.Getpid()
	before := processorUse(pid)[pid]
	for end := own() + work; own() < end; {
		continue
	}
	if after := processorUse(pid)[pid]; after.ran-before.ran < work || !after.runnable {
		t.Errorf("went from %v to %v", before, after)
	}
}

func TestEveryThreadsChildrenAreSeen(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd := exec.CommandContext(t.Context(), "sleep", "60")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
	if tree := processTree(os.Getpid()); len(tree[cmd.Process.Pid]) != 1 {
		t.Errorf("process %d is not in %v", cmd.Process.Pid, tree)
	}
}
