//go:build !linux && !darwin && !windows

package memory

import "runtime"

// installed stands for a size that this system does not tell.
func installed() int64 {
	if runtime.GOOS == "js" { // WebAssembly ends at 4 GiB, and browsers on small machines well before
		return 1 << 30
	}
	return plenty
}
