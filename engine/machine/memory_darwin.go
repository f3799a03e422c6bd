package machine

import (
	"math"

	"golang.org/x/sys/unix"
)

// memory returns the size of the machine's memory.
func memory() int64 {
	bytes, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return math.MaxInt64
	}
	return int64(bytes)
}
