package fixed

import (
	"math"
	"math/bits"
)

// Each angle is the Q32 nearest to its true value, so TwoPi is one step below
// 2*Pi and Pi one step above 2*HalfPi.
const (
	Pi     Q32 = 13493037705
	TwoPi  Q32 = 26986075409
	HalfPi Q32 = 6746518852
)

const (
	quarterPi64 = 0xc90fdaa22168c235 // 2^64 pi/4
	turnsHigh   = 0x28be60db9391054a // 2^128 / (2 pi), upper half
	turnsLow    = 0x7f09d5f47d4d3770
)

// Sin returns the sine of a radians, within 0.51 steps for every a.
func (a Q32) Sin() Q32 { return Rotation(a).Sin }

// Cos returns the cosine of a radians, within 0.51 steps for every a.
func (a Q32) Cos() Q32 { return Rotation(a).Cos }

// Tan returns the tangent t of a radians, saturated, within 0.51 + t*t/2^28 steps.
func (a Q32) Tan() Q32 {
	cos, sin := cosSin(turns(a))
	m := magnitude(sin)
	// Adding half the divisor rounds to the nearest.
	lo, carry := bits.Add64(m<<32, magnitude(cos)/2, 0)
	return withSign(quotient(m>>32+carry, lo, magnitude(cos)), a^cos^sin)
}

// turns returns |a| radians as a fraction of a turn, in 0.64. The constant has
// 128 bits so that the largest angles reduce as well as the smallest.
func turns(a Q32) uint64 {
	m := magnitude(a)
	hi, lo := bits.Mul64(m, turnsHigh)
	lo, carry := bits.Add64(lo, mulHigh(m, turnsLow), 0)
	return (hi+carry)<<32 | lo>>32
}

// cosSin returns the cosine and sine of a fraction of a turn, in 2.62.
func cosSin(turn uint64) (cos, sin Q32) {
	// x is the distance to the nearest axis in radians, 0.64, at most pi/4.
	axis := (turn + 1<<61) >> 62
	offset := Q32(turn << 2)
	hi, lo := bits.Mul64(magnitude(offset), quarterPi64)
	x := hi<<1 | lo>>63

	// Taylor series to x^13, two terms at a time so that the products overlap.
	// The first term left out is under 2^-41.
	const one = 1 << 62
	x2 := mulHigh(x, x)
	x4 := mulHigh(x2, x2)
	c := one/40320 - mulHigh(x2, one/3628800) + mulHigh(x4, one/479001600)
	s := one/362880 - mulHigh(x2, one/39916800) + mulHigh(x4, one/6227020800)
	c = one/24 - mulHigh(x2, one/720) + mulHigh(x4, c)
	s = one/120 - mulHigh(x2, one/5040) + mulHigh(x4, s)
	c = one - x2>>3 + mulHigh(x4, c)
	s = one - mulHigh(x2, one/6) + mulHigh(x4, s)

	cos, sin = Q32(c), withSign(mulHigh(x, s), offset)
	if axis&1 != 0 {
		cos, sin = -sin, cos
	}
	halfTurn := Q32(axis << 62)
	return withSign(uint64(cos), halfTurn), withSign(uint64(sin), halfTurn)
}

// Atan2 returns the angle of the point (x, y) in [-Pi, Pi], within 0.51 steps.
// Atan2(0, 0) is 0, and the negative x axis is at Pi.
func Atan2(y, x Q32) Q32 {
	const eighthTurn = quarterPi64 >> 2 // 2.62
	ax, ay := uint64(x.Abs()), uint64(y.Abs())
	long, short := max(ax, ay), min(ax, ay)
	var angle uint64
	switch {
	case short == 0:
	case short > mulHigh(long, math.MaxUint64/29*12): // 12/29 is close to tan(pi/8)
		angle = eighthTurn - atan(long-short, long+short)
	default:
		angle = atan(short, long)
	}
	if ay > ax {
		angle = 2*eighthTurn - angle
	}
	if x < 0 {
		angle = 4*eighthTurn - angle
	}
	return withSign(shiftNearest(angle, 30), y)
}

// atan returns the arctangent of n/d <= 0.415 in 2.62, by its Taylor series.
// The first term left out is under 2^-41.
func atan(n, d uint64) uint64 {
	const one = 1 << 62
	t, _ := bits.Div64(n, 0, d)
	t2 := mulHigh(t, t)
	var sum uint64
	for _, c := range [...]uint64{
		one / 27, one / 25, one / 23, one / 21, one / 19, one / 17, one / 15,
		one / 13, one / 11, one / 9, one / 7, one / 5, one / 3, one,
	} {
		sum = c - mulHigh(t2, sum)
	}
	return mulHigh(t, sum)
}

// Asin returns the arcsine of a, within 0.51 steps, after clamping a to [-1, 1].
func (a Q32) Asin() Q32 { return Atan2(legs(a)) }

// Acos returns the arccosine of a, within 0.51 steps, after clamping a to [-1, 1].
func (a Q32) Acos() Q32 {
	x, y := legs(a)
	return Atan2(y, x)
}

// legs returns a, clamped to [-1, 1], and sqrt(1-a*a), both in 2.62.
func legs(a Q32) (given, other Q32) {
	given = a.Clamp(-One, One) << 30
	m := magnitude(given)
	return given, Q32(root(bits.Mul64(1<<62-m, 1<<62+m)))
}
