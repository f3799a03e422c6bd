//go:build !linux

package child

import (
	"syscall"
	"time"
)

func dieWithParent(*syscall.SysProcAttr) {}

func killMarked(string) {}

func memoryInUse(int) int64 { return 0 }

func processorTime(int) (ran time.Duration, runnable bool) { return 0, false }

// LimitGrowth has the system refuse this process more than so many further
// bytes, where it can. Here it cannot.
func LimitGrowth(int64) {}
