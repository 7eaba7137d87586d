package fixed

import "math"

// Float64 returns the float nearest to a, which is exact below 2^21. Floats
// are for presentation: arithmetic on them may differ between CPUs.
func (a Q32) Float64() float64 { return float64(a) / (1 << 32) }

// Float64 returns a exactly.
func (a Q16) Float64() float64 { return float64(a) / (1 << 16) }

// FromFloat64 returns the Q32 nearest to f, halves away from zero, saturated.
// NaN gives 0. The same f gives the same result on every CPU.
func FromFloat64(f float64) Q32 {
	// Go leaves the conversion of NaN and of floats out of range to the CPU.
	switch {
	case math.IsNaN(f):
		return 0
	case f >= 1<<31:
		return Max
	case f <= -(1 << 31):
		return Min
	}
	return Q32(math.Round(f * (1 << 32)))
}
