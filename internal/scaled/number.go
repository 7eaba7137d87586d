// Package scaled holds mass, inertia and their inverses, which vanish or overflow in 32.32.
// A [Number] is a binary float made of integers, so it has the same bits on every CPU.
// Enter with [From], and leave with [Number.Scale] or [Number.Q32].
package scaled

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
)

const (
	mantissaBits = 53
	exponentBits = 63 - mantissaBits
	maxExponent  = 1<<(exponentBits-1) - 1
	minExponent  = -maxExponent - 1
	headroom     = 62 - mantissaBits // bits by which a mantissa can grow and still be added to another
)

// Number is a 53-bit mantissa times a power of two. The zero value is 0, and equal values have equal bits.
// Results that are Numbers round to nearest, ties away from zero; they saturate at 2^564 and become 0
// below 2^-460. Results in 32.32 round toward zero and saturate, like those of package fixed.
type Number struct{ bits int64 }

// From converts q, exactly if its magnitude is below 2^21.
func From(q fixed.Q32) Number { return pack(q < 0, magnitude(int64(q)), -32) }

// Parts returns n as mantissa × 2^exponent, with 2^52 <= |mantissa| < 2^53. Both are 0 for zero.
func (n Number) Parts() (mantissa int64, exponent int) {
	return n.bits >> exponentBits, int(n.bits << (64 - exponentBits) >> (64 - exponentBits))
}

// IsZero reports whether n is 0.
func (n Number) IsZero() bool { return n.bits == 0 }

// Q32 returns n in 32.32.
func (n Number) Q32() fixed.Q32 { return n.Scale(fixed.One) }

// Scale returns n × q.
func (n Number) Scale(q fixed.Q32) fixed.Q32 {
	m, e := n.Parts()
	hi, lo := bits.Mul64(magnitude(m), magnitude(int64(q)))
	switch {
	case e <= -64:
		hi, lo = 0, hi>>uint(-e-64)
	case e <= 0:
		hi, lo = hi>>uint(-e), hi<<uint(64+e)|lo>>uint(-e)
	case lo != 0 && bits.LeadingZeros64(lo) < e:
		hi = 1
	default:
		lo <<= uint(e)
	}
	if hi != 0 || lo > math.MaxInt64 {
		lo = math.MaxInt64
	}
	sign := (m ^ int64(q)) >> 63
	return fixed.Q32(int64(lo) ^ sign - sign)
}

// Add returns n + o.
func (n Number) Add(o Number) Number {
	if n.IsZero() {
		return o
	}
	if o.IsZero() {
		return n
	}
	a, ea := n.Parts()
	b, eb := o.Parts()
	if ea < eb {
		a, ea, b, eb = b, eb, a, ea
	}
	// A set lowest bit stands for whatever the shift drops, so that no false tie arises.
	b <<= headroom
	aligned := b >> uint(ea-eb)
	if aligned<<uint(ea-eb) != b {
		aligned |= 1
	}
	sum := a<<headroom + aligned
	return pack(sum < 0, magnitude(sum), ea-headroom)
}

// Sub returns n - o.
func (n Number) Sub(o Number) Number {
	m, e := o.Parts()
	return n.Add(pack(m > 0, magnitude(m), e))
}

// Mul returns n × o.
func (n Number) Mul(o Number) Number {
	a, ea := n.Parts()
	b, eb := o.Parts()
	hi, _ := bits.Mul64(magnitude(a)<<headroom, magnitude(b)<<headroom)
	return pack(a^b < 0, hi, ea+eb+64-2*headroom)
}

// Div returns n / o, or 0 if o is 0, as multiplying by o's Inverse would.
func (n Number) Div(o Number) Number {
	if o.IsZero() {
		return Number{}
	}
	a, ea := n.Parts()
	b, eb := o.Parts()
	quotient, _ := bits.Div64(magnitude(a), 0, magnitude(b)<<2)
	return pack(a^b < 0, quotient, ea-eb-62)
}

// Inverse returns 1 / n, or 0 if n is 0: a body without mass is one that nothing can move.
func (n Number) Inverse() Number { return From(fixed.One).Div(n) }

// Cmp returns -1, 0 or +1 as n is less than, equal to or greater than o.
func (n Number) Cmp(o Number) int {
	a, ea := n.Parts()
	b, eb := o.Parts()
	switch {
	case a == 0 || b == 0 || a^b < 0 || ea == eb:
		return cmp.Compare(a, b)
	case a < 0:
		return cmp.Compare(eb, ea)
	}
	return cmp.Compare(ea, eb)
}

// pack rounds ±m × 2^e to a Number.
func pack(negative bool, m uint64, e int) Number {
	if m == 0 {
		return Number{}
	}
	zeros := bits.LeadingZeros64(m)
	m = (m<<uint(zeros)>>(63-mantissaBits) + 1) >> 1
	e += 64 - mantissaBits - zeros
	if m == 1<<mantissaBits {
		m, e = m>>1, e+1
	}
	if e < minExponent {
		return Number{}
	}
	if e > maxExponent {
		m, e = 1<<mantissaBits-1, maxExponent
	}
	if negative {
		m = -m
	}
	return Number{int64(m)<<exponentBits | int64(e)&(1<<exponentBits-1)}
}

func magnitude(v int64) uint64 { return uint64(v ^ v>>63 - v>>63) }
