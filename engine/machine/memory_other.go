//go:build !linux && !darwin && !windows

package machine

import "math"

// memory stands for a size that this system does not tell.
func memory() int64 { return math.MaxInt64 }
