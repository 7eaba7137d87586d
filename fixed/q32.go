package fixed

import (
	"math"
	"math/bits"
)

// Q32 is a signed number with 32 whole and 32 fractional bits: the integer
// value divided by 2^32. Comparisons, min and max work as they do on integers;
// so do + and -, which wrap where [Q32.Add] and [Q32.Sub] saturate.
type Q32 int64

const (
	// One is the number 1.
	One Q32 = 1 << 32
	// Half is the number 0.5.
	Half Q32 = One / 2
	// Max is the greatest Q32, just under 2^31.
	Max Q32 = math.MaxInt64
	// Min is -Max, so that every result can be negated.
	Min Q32 = -Max
)

// Int returns the whole number n, saturated.
func Int(n int) Q32 {
	switch {
	case n > math.MaxInt32:
		return Max
	case n < -math.MaxInt32:
		return Min
	}
	return Q32(n) << 32
}

// Ratio returns n/d, under the rules of [Q32.Div].
func Ratio(n, d int64) Q32 { return Q32(n).Div(Q32(d)) }

// Add returns a+b, saturated.
func (a Q32) Add(b Q32) Q32 {
	r := a + b
	if (a^r)&(b^r) < 0 {
		r = a>>63 ^ Max
	}
	return max(r, Min)
}

// Sub returns a-b, saturated.
func (a Q32) Sub(b Q32) Q32 {
	r := a - b
	if (a^r)&(a^b) < 0 {
		r = a>>63 ^ Max
	}
	return max(r, Min)
}

// Mul returns a*b, rounded toward zero and saturated.
func (a Q32) Mul(b Q32) Q32 {
	hi, lo := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	r := Q32(hi<<32 | lo>>32)
	if hi >= 1<<31 {
		r = Max
	}
	if a^b < 0 {
		r = -r
	}
	return r
}

// Div returns a/b, rounded toward zero and saturated. Division by zero gives
// Max, Min or 0, by the sign of a.
func (a Q32) Div(b Q32) Q32 {
	m := magnitude(a)
	return withSign(quotient(m>>32, m<<32, magnitude(b)), a^b)
}

// MulDiv returns a*b/c under the rules of [Q32.Div]. The product is kept
// whole, so it can neither overflow nor vanish.
func (a Q32) MulDiv(b, c Q32) Q32 {
	hi, lo := bits.Mul64(magnitude(a), magnitude(b))
	return withSign(quotient(hi, lo, magnitude(c)), a^b^c)
}

// Abs returns the absolute value of a.
func (a Q32) Abs() Q32 { return Q32(min(magnitude(a), uint64(Max))) }

// Floor returns the greatest whole number not above a, saturated.
func (a Q32) Floor() Q32 { return max(a&^(One-1), Min) }

// Ceil returns the least whole number not below a, saturated.
func (a Q32) Ceil() Q32 {
	if a > Max.Floor() {
		return Max
	}
	return (a + One - 1).Floor()
}

// Round returns the nearest whole number, halves away from zero, saturated.
func (a Q32) Round() Q32 {
	whole := (magnitude(a) + uint64(Half)) &^ uint64(One-1)
	return withSign(min(whole, uint64(Max)), a)
}

// Int returns the whole part of a, rounded toward zero. It always fits 32 bits.
// For the index of a grid cell, use a.Floor().Int().
func (a Q32) Int() int { return int(a / One) }

// Clamp returns a limited to [lo, hi]. If lo > hi it returns hi.
func (a Q32) Clamp(lo, hi Q32) Q32 { return min(max(a, lo), hi) }

// Lerp returns a + (b-a)*t, rounded toward a and saturated only at the end.
// It is exactly a at t = 0 and b at t = One, and extrapolates beyond them.
func (a Q32) Lerp(b, t Q32) Q32 {
	hi, lo := bits.Mul64(uint64(max(a, b)-min(a, b)), magnitude(t))
	step := hi<<32 | lo>>32
	if hi >= 1<<32 {
		step = math.MaxUint64
	}
	// Offset by 2^63, the signed range is the unsigned one, and a carry is an overflow.
	from := uint64(a) ^ 1<<63
	if (b < a) != (t < 0) {
		return max(Q32((from-min(step, from))^1<<63), Min)
	}
	return max(Q32((from+min(step, ^from))^1<<63), Min)
}

// Portion returns part i of a split into n parts. Parts 0 to n-1 sum exactly
// to a and differ by at most 2^-32. For any other i it returns 0.
func (a Q32) Portion(i, n int) Q32 {
	if i < 0 || i >= n {
		return 0
	}
	return a.MulDiv(Q32(i+1), Q32(n)) - a.MulDiv(Q32(i), Q32(n))
}
