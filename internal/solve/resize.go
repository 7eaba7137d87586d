package solve

import "slices"

// Resize returns scratch of length n, in the memory of s if that has room. Its
// contents are stale.
func Resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
