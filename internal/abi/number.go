package abi

import (
	"unsafe"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
)

// FixedParse is st_fixed_parse.
func FixedParse(text string, value *fixed.Q32) error {
	parsed, err := fixed.Parse(text)
	if err == nil {
		*value = parsed
	}
	return err
}

// FixedFormat is st_fixed_format.
func FixedFormat(value fixed.Q32, out Out[byte]) error { return PutText(out, value.String()) }

// FixedRatio is st_fixed_ratio.
func FixedRatio(numerator, denominator int64) fixed.Q32 { return fixed.Ratio(numerator, denominator) }

// FixedFromDouble is st_fixed_from_double.
func FixedFromDouble(value float64) fixed.Q32 { return fixed.FromFloat64(value) }

// FixedMul is st_fixed_mul.
func FixedMul(a, b fixed.Q32) fixed.Q32 { return a.Mul(b) }

// FixedDiv is st_fixed_div.
func FixedDiv(a, b fixed.Q32) fixed.Q32 { return a.Div(b) }

// FixedSqrt is st_fixed_sqrt.
func FixedSqrt(a fixed.Q32) fixed.Q32 { return a.Sqrt() }

// FixedSin is st_fixed_sin.
func FixedSin(radians fixed.Q32) fixed.Q32 { return radians.Sin() }

// FixedCos is st_fixed_cos.
func FixedCos(radians fixed.Q32) fixed.Q32 { return radians.Cos() }

// FixedAtan2 is st_fixed_atan2.
func FixedAtan2(y, x fixed.Q32) fixed.Q32 { return fixed.Atan2(y, x) }

// FixedExp is st_fixed_exp.
func FixedExp(a fixed.Q32) fixed.Q32 { return a.Exp() }

// FixedLog is st_fixed_log.
func FixedLog(a fixed.Q32) fixed.Q32 { return a.Log() }

// FixedPow is st_fixed_pow.
func FixedPow(a, b fixed.Q32) fixed.Q32 { return a.Pow(b) }

// FixedHypot is st_fixed_hypot.
func FixedHypot(x, y fixed.Q32) fixed.Q32 { return fixed.Vec{X: x, Y: y}.Len() }

// stream returns the same memory as a fixed.Rand, which is also one uint64.
func (r *Random) stream() *fixed.Rand { return (*fixed.Rand)(unsafe.Pointer(r)) }

// RandomStart is st_random_start.
func RandomStart(seed uint64, tick cadence.Tick, id uint64, random *Random) error {
	*random.stream() = fixed.NewRand(seed, uint64(tick), id)
	return nil
}

// RandomBits is st_random_bits.
func RandomBits(random *Random, bits *uint64) error {
	*bits = random.stream().Uint64()
	return nil
}

// RandomBetween is st_random_between.
func RandomBetween(random *Random, low, high int64, value *int64) error {
	*value = int64(random.stream().Between(fixed.Q32(low), fixed.Q32(high)))
	return nil
}
