package life

import "github.com/gridsh/gridsh/engine/internal/simd"

// Kernel names the vector path that the engines use on this machine: portable,
// avx2 or avx512. The environment variable GRIDSH_KERNEL forces one. If its
// value is wrong, or the processor lacks that path, the error says so and the
// widest path available is used.
func Kernel() (string, error) { return simd.Chosen().String(), simd.Check() }
