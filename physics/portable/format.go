package portable

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/scaled"
)

// The two formats of coefficients, by their fractional bits.
const (
	fineBits, wideBits = 30, 20
	fineOne, wideOne   = 1 << fineBits, 1 << wideBits
)

// Bounds in an island's units. A row's speed is under 5 × maxSpeed, and no sum in
// a block passes 32 × maxSpeed, which is the range of an int32.
const (
	speedBits = 26
	maxSpeed  = 1 << speedBits
	gapBits   = speedBits + 2
	maxGap    = 1 << gapBits
)

func mul(a, b int32) int64 { return int64(a) * int64(b) }

// fine rounds a sum of products with 2.30 coefficients.
func fine(sum int64) int32 { return int32((sum + fineOne/2) >> fineBits) }

// wide rounds a sum of products with 12.20 coefficients.
func wide(sum int64) int32 { return int32((sum + wideOne/2) >> wideBits) }

// ratio returns n/d in 2.30, rounded down, for n from 0 to less than 2d.
func ratio(n, d int32) int32 { return int32(uint64(n) << fineBits / uint64(d)) }

// hypot returns the length of a vector, rounded down.
func hypot(x, y int32) int32 { return int32(fixed.Vec{X: fixed.Q32(x), Y: fixed.Q32(y)}.Len()) }

func clamp[T ~int32 | ~int64](x, limit T) T { return min(max(x, -limit), limit) }

func abs[T ~int32 | ~int64](x T) T { return max(x, -x) }

// toFine converts a number of at most 1.
func toFine(q fixed.Q32) int32 { return int32(q / (fixed.One / fineOne)) }

// ldexp returns q × 2^n, rounded toward zero and saturated.
func ldexp(q fixed.Q32, n int32) fixed.Q32 {
	if n <= 0 {
		sign := q >> 63
		return (q^sign-sign)>>uint(-n) ^ sign - sign
	}
	return clamp(q, fixed.Max>>uint(n)) << uint(n)
}

// shiftDown is ldexp(q, -n), for n from 0 to 63.
func shiftDown(q fixed.Q32, n int32) fixed.Q32 {
	sign := q >> 63
	return (q^sign-sign)>>(n&63) ^ sign - sign
}

// toUnits converts a speed to an island's units of 2^unit steps of 32.32.
func toUnits(q fixed.Q32, unit int32) int32 {
	return int32(min(max(shiftDown(q, unit), -maxSpeed), maxSpeed)) //shadowtick:allow counted in the unit
}

func fromUnits(n int32, unit int32) fixed.Q32 { return fixed.Q32(n) << (unit & 63) }

// plus and minus are for vectors that are known not to saturate.
func plus(a, b fixed.Vec) fixed.Vec  { return fixed.Vec{X: a.X + b.X, Y: a.Y + b.Y} }
func minus(a, b fixed.Vec) fixed.Vec { return fixed.Vec{X: a.X - b.X, Y: a.Y - b.Y} }

// roughLen is at least the length of v, and at most an eighth more.
func roughLen(v fixed.Vec) fixed.Q32 {
	x, y := abs(v.X), abs(v.Y)
	return fixed.Q32(min(uint64(max(x, y))+uint64(min(x, y))/2, uint64(fixed.Max)))
}

// scaleOf returns by how many bits a length must be shifted to be below 2^30.
func scaleOf(length fixed.Q32) int32 { return int32(bits.Len64(uint64(length) >> fineBits)) }

// bitLen is for n of 0 or more.
func bitLen(n int32) int32 { return int32(bits.Len32(uint32(n))) }

// rescale returns n × 2^up, rounded toward zero and within a limit of at most maxGap.
func rescale(n, up, limit int32) int32 {
	left := min(max(up, 0), gapBits)
	scaled := min(min(abs(n)>>max(-up, 0), maxGap>>left)<<left, limit)
	if n < 0 {
		scaled = -scaled
	}
	return scaled
}

// log2 rounds down, and n must be positive.
func log2(n scaled.Number) int32 {
	_, exponent := n.Parts()
	return int32(exponent) + 52
}
