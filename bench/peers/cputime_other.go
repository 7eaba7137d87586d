//go:build !unix

package main

import "math"

// processSeconds is measured on Unix alone.
func processSeconds() float64 { return math.NaN() }
