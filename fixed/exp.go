package fixed

import (
	"math"
	"math/bits"
)

const (
	ln2 = 0xb17217f7d1cf79ac // 2^64 ln 2
	// Beyond ±expLimit, e^x saturates or rounds to zero.
	expLimit = 24
)

// Exp returns r = e^a, saturated, within 0.5 + r/2^27 steps. Exp(0) is One.
func (a Q32) Exp() Q32 { return exp(a.Clamp(-expLimit*One, expLimit*One) << 26) }

// Log returns the natural logarithm of a, within 0.51 steps, or Min if a <= 0.
// Log(One) is 0.
func (a Q32) Log() Q32 {
	if a <= 0 {
		return Min
	}
	l := log(a)
	return withSign(shiftNearest(magnitude(l), 26), l)
}

// Pow returns r = a^b, saturated, within 0.5 + |r|(1+|b|)/2^24 steps. With b
// whole, a result that a Q32 can hold is exact. a^0 is One for every a; 0^b is
// Max if b is negative; a negative a with a fractional b gives 0.
func (a Q32) Pow(b Q32) Q32 {
	switch {
	case b == 0:
		return One
	case a == 0 && b < 0:
		return Max
	case a != 0 && b%One == 0:
		return wholePower(a, int64(b.Int()))
	case a <= 0:
		return 0
	}
	return exp(log(a).Mul(b).Clamp(-expLimit<<58, expLimit<<58))
}

// exp returns e^x for x in 6.58, as 2^k e^r with |r| <= ln(2)/2.
func exp(x Q32) Q32 {
	const one, step = 1 << 62, ln2 >> 6
	k := withSign((magnitude(x)+step/2)/step, x)
	r := Q32(uint64(x)<<6 - uint64(k)*ln2) // 0.64; the whole parts wrap and cancel
	// Taylor series to r^14. The first term left out is under 2^-63.
	var sum uint64
	for _, c := range [...]uint64{
		one / 87178291200, one / 6227020800, one / 479001600, one / 39916800,
		one / 3628800, one / 362880, one / 40320, one / 5040, one / 720,
		one / 120, one / 24, one / 6, one / 2, one, one,
	} {
		sum, _ = product(r, Q32(sum))
		sum += c
	}
	return Q32(scaled(sum, int64(k)-30))
}

// log returns ln a in 6.58, for a > 0. With a = 2^k m and m in [1, 2), that is
// k ln 2 + 2 atanh((m-1)/(m+1)).
func log(a Q32) Q32 {
	const one = 1 << 62
	zeros := bits.LeadingZeros64(uint64(a))
	m := uint64(a) << (zeros - 1)
	z, _ := bits.Div64(m-one, 0, m+one)
	z2 := mulHigh(z, z)
	// Taylor series to z^35. The first term left out is under 2^-63.
	var sum uint64
	for _, c := range [...]uint64{
		one / 35, one / 33, one / 31, one / 29, one / 27, one / 25, one / 23, one / 21, one / 19,
		one / 17, one / 15, one / 13, one / 11, one / 9, one / 7, one / 5, one / 3, one,
	} {
		sum = c + mulHigh(z2, sum)
	}
	k := Q32(31 - zeros)
	return withSign(mulHigh(magnitude(k)<<58, ln2), k) + Q32(shiftNearest(mulHigh(z, sum), 3))
}

// wholePower returns a^n for a != 0, by squaring numbers of the form m*2^e
// with the top bit of m set.
func wholePower(a Q32, n int64) Q32 {
	zeros := bits.LeadingZeros64(magnitude(a))
	base, baseExp := magnitude(a)<<zeros, int64(-32-zeros)
	m, e := uint64(1<<63), int64(-63)
	for left := max(n, -n); left != 0; left >>= 1 {
		if left&1 != 0 {
			m, e = normalProduct(m, base, e+baseExp)
		}
		base, baseExp = normalProduct(base, base, 2*baseExp)
	}
	if n < 0 {
		m, _ = bits.Div64(1<<62, 0, m)
		e = -126 - e
	}
	return withSign(scaled(m, e+32), a&Q32(n<<63))
}

// normalProduct returns a*b*2^e as a mantissa with its top bit set and an exponent.
func normalProduct(a, b uint64, e int64) (mantissa uint64, exponent int64) {
	hi, lo := bits.Mul64(a, b)
	if hi < 1<<63 {
		return hi<<1 | lo>>63, e + 63
	}
	return hi, e + 64
}

// scaled returns m*2^e to the nearest, halves upward, at most Max, for m != 0.
func scaled(m uint64, e int64) uint64 {
	switch {
	case e >= int64(bits.LeadingZeros64(m)):
		return math.MaxInt64
	case e >= 0:
		return m << e
	}
	return min(m>>-e+m>>(-e-1)&1, math.MaxInt64)
}
