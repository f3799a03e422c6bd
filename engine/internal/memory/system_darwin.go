package memory

import (
	"golang.org/x/sys/unix"
)

// installed returns the size of the machine's memory.
func installed() int64 {
	bytes, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return plenty
	}
	return int64(bytes)
}
