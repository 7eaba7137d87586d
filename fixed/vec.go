package fixed

import (
	"encoding/json"
	"fmt"
	"math/bits"
)

// Vec is a point or a direction in the plane. Its methods saturate each component.
type Vec struct{ X, Y Q32 }

// V returns the vector with the whole components x and y.
func V(x, y int) Vec { return Vec{Int(x), Int(y)} }

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X.Add(w.X), v.Y.Add(w.Y)} }

// Sub returns v-w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X.Sub(w.X), v.Y.Sub(w.Y)} }

// Neg returns -v.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Scale returns v*s, rounded toward zero.
func (v Vec) Scale(s Q32) Vec { return Vec{v.X.Mul(s), v.Y.Mul(s)} }

// Perp returns v turned a quarter turn to the left: (-Y, X).
func (v Vec) Perp() Vec { return Vec{-v.Y, v.X} }

// Lerp applies [Q32.Lerp] to each component.
func (v Vec) Lerp(w Vec, t Q32) Vec { return Vec{v.X.Lerp(w.X, t), v.Y.Lerp(w.Y, t)} }

// Dot returns v.X*w.X + v.Y*w.Y, summed exactly, then rounded toward zero and
// saturated. v.Dot(v) saturates from a length of 46,341; [Vec.Len] does not.
func (v Vec) Dot(w Vec) Q32 {
	aHi, aLo := product(v.X, w.X)
	bHi, bLo := product(v.Y, w.Y)
	return narrow(add128(aHi, aLo, bHi, bLo))
}

// Cross returns v.X*w.Y - v.Y*w.X, rounded like [Vec.Dot]. It is positive if w
// points to the left of v.
func (v Vec) Cross(w Vec) Q32 {
	aHi, aLo := product(v.X, w.Y)
	bHi, bLo := product(v.Y, w.X)
	return narrow(sub128(aHi, aLo, bHi, bLo))
}

// Len returns the true length of v, rounded down and saturated.
func (v Vec) Len() Q32 {
	hi, lo := sumOfSquares(magnitude(v.X), magnitude(v.Y))
	if hi >= 1<<62 {
		return Max
	}
	return Q32(root(hi, lo))
}

// Dist returns the true distance from v to w, rounded down and saturated.
func (v Vec) Dist(w Vec) Q32 { return v.Sub(w).Len() }

// Angle returns Atan2(v.Y, v.X).
func (v Vec) Angle() Q32 { return Atan2(v.Y, v.X) }

// Unit returns v at length 1, or zero if v is zero. However short or long v
// is, each component is within 1.01 steps and the length is never above 1.
func (v Vec) Unit() Vec { return v.withLen(One) }

// ClampLen returns v if v.Len() <= limit, and otherwise v shortened to a length
// of at most limit, each component within 1 + limit/2^27 steps. A negative
// limit counts as 0.
func (v Vec) ClampLen(limit Q32) Vec {
	limit = max(limit, 0)
	if limit == Max {
		return v
	}
	hi, lo := sumOfSquares(magnitude(v.X), magnitude(v.Y))
	overHi, overLo := bits.Mul64(uint64(limit+1), uint64(limit+1))
	if hi < overHi || hi == overHi && lo < overLo {
		return v
	}
	return v.withLen(limit)
}

func (v Vec) withLen(length Q32) Vec {
	x, y := magnitude(v.X), magnitude(v.Y)
	// Bring the longer component to 62 bits, so that the root keeps as many.
	switch zeros := bits.LeadingZeros64(x | y); {
	case zeros == 64:
		return Vec{}
	case zeros < 2:
		x, y = x>>(2-zeros), y>>(2-zeros)
	default:
		x, y = x<<(zeros-2), y<<(zeros-2)
	}
	hi, lo := sumOfSquares(x, y)
	norm := root(hi, lo)
	if norm*norm != lo {
		norm++ // rounding the divisor up keeps the result from being too long
	}
	hi, lo = bits.Mul64(x, uint64(length))
	x, _ = bits.Div64(hi, lo, norm)
	hi, lo = bits.Mul64(y, uint64(length))
	y, _ = bits.Div64(hi, lo, norm)
	return Vec{withSign(x, v.X), withSign(y, v.Y)}
}

func sumOfSquares(x, y uint64) (hi, lo uint64) {
	xHi, xLo := bits.Mul64(x, x)
	yHi, yLo := bits.Mul64(y, y)
	return add128(xHi, xLo, yHi, yLo)
}

// String returns "(x, y)".
func (v Vec) String() string { return "(" + v.X.String() + ", " + v.Y.String() + ")" }

// MarshalJSON returns [x,y].
func (v Vec) MarshalJSON() ([]byte, error) {
	b := append(make([]byte, 0, 48), '[')
	b = append(appendDecimal(b, v.X, 32), ',')
	return append(appendDecimal(b, v.Y, 32), ']'), nil
}

// UnmarshalJSON reads an array of exactly two numbers. An error or null leaves v as it was.
func (v *Vec) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var parts [3]json.RawMessage // the third catches an array that is too long
	if json.Unmarshal(data, &parts) != nil || parts[1] == nil || parts[2] != nil {
		return fmt.Errorf("fixed: %.40q is not a vector: write two numbers, as in [1.5, -2]", data)
	}
	x, err := Parse(string(parts[0]))
	if err != nil {
		return err
	}
	y, err := Parse(string(parts[1]))
	if err != nil {
		return err
	}
	*v = Vec{x, y}
	return nil
}
