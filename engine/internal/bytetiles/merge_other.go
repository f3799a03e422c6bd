//go:build !amd64

package bytetiles

import "github.com/gridsh/gridsh/engine/internal/simd"

func mergeFor(simd.Level) mergeFunc { return mergePortable }
