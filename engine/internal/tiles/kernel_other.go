//go:build !amd64

package tiles

import "github.com/gridsh/gridsh/engine/internal/simd"

// vectorKernel returns nil: only amd64 has assembly kernels.
func vectorKernel(simd.Level, bool, uint16, uint16) kernel { return nil }
