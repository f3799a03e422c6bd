//go:build !amd64

package bytestep

import "github.com/gridsh/gridsh/engine/internal/simd"

func vectorsFor(simd.Level) vectors { return portable }
