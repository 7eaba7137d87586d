package fixed

import "math"

// Q16 is a signed number with 16 whole and 16 fractional bits, for data that
// must be small, such as sticks and grid cells. Its methods round and saturate
// like those of [Q32]; for anything they lack, convert with [Q16.Q32].
type Q16 int32

const (
	// One16 is the number 1.
	One16 Q16 = 1 << 16
	// Half16 is the number 0.5.
	Half16 Q16 = One16 / 2
	// Max16 is the greatest Q16, just under 32,768.
	Max16 Q16 = math.MaxInt32
	// Min16 is -Max16, so that every result can be negated.
	Min16 Q16 = -Max16
)

// Q16 returns a rounded toward zero and saturated.
func (a Q32) Q16() Q16 { return saturate16(int64(a) / (1 << 16)) }

// Q32 returns a exactly.
func (a Q16) Q32() Q32 { return Q32(a) << 16 }

// Add returns a+b, saturated.
func (a Q16) Add(b Q16) Q16 { return saturate16(int64(a) + int64(b)) }

// Sub returns a-b, saturated.
func (a Q16) Sub(b Q16) Q16 { return saturate16(int64(a) - int64(b)) }

// Mul returns a*b, rounded toward zero and saturated.
func (a Q16) Mul(b Q16) Q16 { return saturate16(int64(a) * int64(b) / (1 << 16)) }

// Div returns a/b, rounded toward zero and saturated. Division by zero gives
// Max16, Min16 or 0, by the sign of a.
func (a Q16) Div(b Q16) Q16 { return a.MulDiv(One16, b) }

// MulDiv returns a*b/c under the rules of [Q16.Div], keeping the product whole.
func (a Q16) MulDiv(b, c Q16) Q16 { return saturate16(int64(Q32(a).MulDiv(Q32(b), Q32(c)))) }

// Abs returns the absolute value of a.
func (a Q16) Abs() Q16 { return a.Q32().Abs().Q16() }

// Sqrt returns the true square root rounded down, or 0 if a is negative.
func (a Q16) Sqrt() Q16 { return a.Q32().Sqrt().Q16() }

// Floor returns the greatest whole number not above a, saturated.
func (a Q16) Floor() Q16 { return a.Q32().Floor().Q16() }

// Ceil returns the least whole number not below a, saturated.
func (a Q16) Ceil() Q16 { return a.Q32().Ceil().Q16() }

// Round returns the nearest whole number, halves away from zero, saturated.
func (a Q16) Round() Q16 { return a.Q32().Round().Q16() }

// Int returns the whole part of a, rounded toward zero.
func (a Q16) Int() int { return int(a / One16) }

// Clamp returns a limited to [lo, hi]. If lo > hi it returns hi.
func (a Q16) Clamp(lo, hi Q16) Q16 { return min(max(a, lo), hi) }

// Lerp returns a + (b-a)*t, like [Q32.Lerp].
func (a Q16) Lerp(b, t Q16) Q16 { return saturate16(int64(Q32(a).Lerp(Q32(b), t.Q32()))) }

// Portion returns part i of a split into n parts, like [Q32.Portion].
func (a Q16) Portion(i, n int) Q16 { return Q16(Q32(a).Portion(i, n)) }

func saturate16(raw int64) Q16 { return Q16(min(max(raw, int64(Min16)), int64(Max16))) }
