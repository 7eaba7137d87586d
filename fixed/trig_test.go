package fixed

import (
	"math/big"
	"testing"
)

func TestConstantsAreTheNearest(t *testing.T) {
	pi := realAtan2(num(0), num(-1))
	near(t, "Pi", Pi, pi, 0.5)
	near(t, "TwoPi", TwoPi, add(pi, pi), 0.5)
	near(t, "HalfPi", HalfPi, quo(pi, num(2)), 0.5)
	unit := func(n uint64, exponent int) *big.Float { return blank().SetMantExp(blank().SetUint64(n), exponent) }
	near(t, "quarterPi64", 0, sub(unit(quarterPi64, -64), quo(pi, num(4))), 0x1p-33)
	near(t, "ln2", 0, sub(unit(ln2, -64), realLog(num(2))), 0x1p-33)
	near(t, "turns", Half, mul(add(unit(turnsHigh, -64), unit(turnsLow, -128)), pi), 0x1p-94)
}

func TestSinCosTan(t *testing.T) {
	check := func(a Q32) {
		cos, sin := realCosSin(exact(a))
		near(t, "Cos", a.Cos(), cos, 0.51, a)
		near(t, "Sin", a.Sin(), sin, 0.51, a)
		tan := quo(sin, cos)
		near(t, "Tan", a.Tan(), tan, 0.51+approx(mul(tan, tan))/(1<<28), a)
	}
	singles(1500, TwoPi, check)
	for eighth := range Q32(17) {
		for shift := range 24 {
			check(Pi*eighth/4 + 1<<shift - 1)
			check(Pi*eighth/4 - 1<<shift)
		}
	}
}

func TestAtan2(t *testing.T) {
	check := func(y, x Q32) { near(t, "Atan2", Atan2(y, x), realAtan2(exact(y), exact(x)), 0.51, y, x) }
	samples(1000, func(y, x, _, _ Q32) { check(y, x) })
	singles(500, One, func(y Q32) { check(y, One) })
	same(t, "Atan2", Atan2(0, -One), Pi)
	same(t, "Atan2", Atan2(-One, 0), -HalfPi)
}

func TestAsinAcos(t *testing.T) {
	check := func(a Q32) {
		given := exact(a.Clamp(-One, One))
		other := blank().Sqrt(sub(num(1), mul(given, given)))
		near(t, "Asin", a.Asin(), realAtan2(given, other), 0.51, a)
		near(t, "Acos", a.Acos(), realAtan2(other, given), 0.51, a)
	}
	singles(300, One, func(a Q32) {
		check(a)
		check(One - a.Abs())
	})
}
