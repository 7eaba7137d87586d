package simtest

import "math/rand/v2"

// pickSeed returns a seed that is short enough to type.
func pickSeed() uint64 { return 1 + rand.Uint64N(999_999_999) }
