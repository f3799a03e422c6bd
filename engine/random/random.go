// Package random is the seeded generator behind everything gridsh draws.
//
// It is xoshiro256** (Blackman and Vigna), seeded through SplitMix64. The
// project owns the code so that a seed means the same in every release,
// whatever Go's own generators do; a test pins the output of every method.
package random

import "math/bits"

// Source is one stream of numbers. It is not safe for concurrent use.
type Source struct{ a, b, c, d uint64 }

// New returns the stream of the given seed.
func New(seed uint64) *Source {
	s := new(Source)
	s.Seed(seed)
	return s
}

// Stream returns the nth of a seed's independent streams, so that numbered
// units of work can run in any order.
func Stream(seed, n uint64) *Source {
	return New(scramble(scramble(seed+golden) ^ n))
}

// golden is SplitMix64's increment, 2^64 over the golden ratio.
const golden = 0x9e3779b97f4a7c15

// scramble is SplitMix64's output function, a bijection.
func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Seed restarts s as New(seed) would.
func (s *Source) Seed(seed uint64) {
	for _, word := range [...]*uint64{&s.a, &s.b, &s.c, &s.d} {
		seed += golden
		*word = scramble(seed)
	}
}

// Uint64 returns 64 random bits.
func (s *Source) Uint64() uint64 {
	a, b := s.a, s.b
	c, d := s.c^a, s.d^b
	*s = Source{a ^ d, b ^ c, c ^ b<<17, bits.RotateLeft64(d, 45)}
	return bits.RotateLeft64(b*5, 7) * 9
}

// Float64 returns a multiple of 2^-53 in [0, 1).
func (s *Source) Float64() float64 {
	return float64(s.Uint64()>>11) / (1 << 53)
}

// Uint64N returns a number in [0, n) without bias, by Lemire's method.
// n must be positive.
func (s *Source) Uint64N(n uint64) uint64 {
	high, low := bits.Mul64(s.Uint64(), n)
	if low < n {
		for reject := -n % n; low < reject; {
			high, low = bits.Mul64(s.Uint64(), n)
		}
	}
	return high
}

// IntN is Uint64N for an int.
func (s *Source) IntN(n int) int { return int(s.Uint64N(uint64(n))) }

// Shuffle puts n items in a uniformly random order.
func (s *Source) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, s.IntN(i+1))
	}
}
