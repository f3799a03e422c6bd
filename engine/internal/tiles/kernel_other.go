//go:build !amd64

package tiles

import (
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
)

// tableKernel returns nil: only amd64 has assembly kernels.
func tableKernel(simd.Level, life.Rule) kernel { return nil }

// vectorKernel returns nil: only amd64 has assembly kernels.
func vectorKernel(simd.Level, bool, uint16, uint16) kernel { return nil }
