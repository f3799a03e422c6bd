package film_test

import "flag"

// The property tests draw the same cases on every run. -rapid.seed=0 explores others.
func init() { _ = flag.Set("rapid.seed", "1") }
