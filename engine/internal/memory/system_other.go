//go:build !linux && !darwin && !windows

package memory

// installed stands for a size that this system does not tell.
func installed() int64 { return plenty }
