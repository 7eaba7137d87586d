package fixed

import (
	"math"
	"math/bits"
)

// magnitude returns |a|, which is right even for the bit pattern below Min.
func magnitude(a Q32) uint64 { return uint64(max(a, -a)) }

// withSign returns m, negated if sign is negative.
func withSign(m uint64, sign Q32) Q32 {
	sign >>= 63
	return (Q32(m) ^ sign) - sign
}

// quotient returns hi:lo / d, at most Max. It takes 0/0 to be 0.
func quotient(hi, lo, d uint64) uint64 {
	if hi >= d {
		return min(hi|lo, 1) * math.MaxInt64
	}
	q, _ := bits.Div64(hi, lo, d)
	return min(q, math.MaxInt64)
}

// mulHigh returns the upper half of a*b.
func mulHigh(a, b uint64) uint64 {
	hi, _ := bits.Mul64(a, b)
	return hi
}

// product returns a*b as a 128-bit two's complement number.
func product(a, b Q32) (hi, lo uint64) {
	hi, lo = bits.Mul64(uint64(a), uint64(b))
	return hi - uint64(a>>63&b+b>>63&a), lo
}

func add128(aHi, aLo, bHi, bLo uint64) (hi, lo uint64) {
	lo, carry := bits.Add64(aLo, bLo, 0)
	hi, _ = bits.Add64(aHi, bHi, carry)
	return hi, lo
}

func sub128(aHi, aLo, bHi, bLo uint64) (hi, lo uint64) {
	lo, borrow := bits.Sub64(aLo, bLo, 0)
	hi, _ = bits.Sub64(aHi, bHi, borrow)
	return hi, lo
}

// narrow turns a two's complement 64.64 number in (-2^63, 2^63] into a Q32,
// rounded toward zero and saturated.
func narrow(hi, lo uint64) Q32 {
	lo, carry := bits.Add64(lo, uint64(int64(hi)>>63)>>32, 0)
	hi += carry
	if hi+1<<31 >= 1<<32 {
		// The -1 reads the one sum that overflows, 2^63, as positive.
		return Q32(hi-1)>>63 ^ Max | 1
	}
	return max(Q32(hi<<32|lo>>32), Min)
}

// shiftNearest returns m / 2^n to the nearest, halves upward, for n >= 1 and m < 2^64-1.
func shiftNearest(m uint64, n uint) uint64 { return (m>>(n-1) + 1) >> 1 }
