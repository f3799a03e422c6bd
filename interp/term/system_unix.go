//go:build unix

package term

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

// cancellableReader reads only once select says that a read will not block.
type cancellableReader struct{}

// patience is how long a wait for input goes without looking at its context.
const patience = 50 * time.Millisecond

func (cancellableReader) read(ctx context.Context, file *os.File, p []byte) (int, error) {
	fd := int(file.Fd())
	for ctx.Done() != nil {
		wait := patience
		if ctx.Err() != nil {
			wait = 0
		} else if deadline, ok := ctx.Deadline(); ok {
			wait = max(0, min(wait, time.Until(deadline)))
		}
		var readable unix.FdSet
		readable.Set(fd)
		timeout := unix.NsecToTimeval(int64(wait))
		if n, err := unix.Select(fd+1, &readable, nil, nil, &timeout); n > 0 || err != nil && !errors.Is(err, unix.EINTR) {
			break
		}
		if ctx.Err() != nil {
			return 0, context.Cause(ctx)
		}
	}
	return file.Read(p)
}

func enableEscapes(*os.File) bool { return true }

func stopProcess() {
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, unix.SIGCONT)
	defer signal.Stop(resumed)
	_ = unix.Kill(0, unix.SIGTSTP)
	// Where no shell controls jobs, the system drops the signal.
	select {
	case <-resumed:
	case <-time.After(200 * time.Millisecond):
	}
}

func notifyContinued(c chan<- os.Signal) { signal.Notify(c, unix.SIGCONT) }
