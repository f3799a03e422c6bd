package simd

import "testing"

func TestChoose(t *testing.T) {
	for _, c := range []struct {
		name  string
		level Level
		err   string
	}{
		{"", AVX2, ""},
		{"portable", Portable, ""},
		{"AVX2", AVX2, ""},
		{"avx512", AVX2, "GRIDSH_KERNEL is avx512, but this processor runs nothing wider than avx2"},
		{"sse", AVX2, "GRIDSH_KERNEL is 'sse'; want portable, avx2 or avx512"},
	} {
		level, err := choose(c.name, []Level{Portable, AVX2})
		message := ""
		if err != nil {
			message = err.Error()
		}
		if level != c.level || message != c.err {
			t.Errorf("choose(%q) = %v, %q; want %v, %q", c.name, level, message, c.level, c.err)
		}
	}
}
