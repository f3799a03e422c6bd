//go:build !amd64

package plane

import (
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
)

func vectorKernel(life.Rule, simd.Level) (kernel, bool) { return kernel{}, false }

func prefetchSlots(*uint32, uint32, []uint64) {}
