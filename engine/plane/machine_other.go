//go:build !linux && !darwin && !windows

package plane

import "math"

// machineMemory stands for a size that this system does not tell.
func machineMemory() int64 { return math.MaxInt64 }
