// Package testseed seeds the engines' property tests. They draw the same cases on every run, unless
// -rapid.seed gives another seed, or 0 for a fresh one. Tests written with rapid obey the same flag.
package testseed

import (
	"flag"
	"math/rand/v2"
	"strconv"
	"testing"

	_ "pgregory.net/rapid" // declares the flag

	"github.com/gridsh/gridsh/engine/random"
)

const flagName = "rapid.seed"

func init() { _ = flag.Set(flagName, "1") }

// Source returns a generator for a test, which prints the seed if it fails.
func Source(t testing.TB) *random.Source {
	seed, _ := strconv.ParseUint(flag.Lookup(flagName).Value.String(), 10, 64)
	if seed == 0 {
		seed = rand.Uint64()
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("to repeat this, add -%s=%d", flagName, seed)
		}
	})
	return random.New(seed)
}
