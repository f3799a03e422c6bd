//go:build !linux

package supervisor

import "syscall"

func dieWithParent(*syscall.SysProcAttr) {}

func killMarked(string) {}

func memoryInUse(int) int64 { return 0 }

func processorUse(int) map[int]usage { return nil }

// LimitGrowth has the system refuse this process more than so many further
// bytes, where it can. Here it cannot.
func LimitGrowth(int64) {}
