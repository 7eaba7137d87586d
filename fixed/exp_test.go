package fixed

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestExpLog(t *testing.T) {
	singles(1500, 25*One, func(a Q32) {
		want := realExp(exact(a.Clamp(-100*One, 100*One)))
		near(t, "Exp", a.Exp(), want, 0.5+min(approx(want), 1<<31)/(1<<27), a)
		if a > 0 {
			near(t, "Log", a.Log(), realLog(exact(a)), 0.51, a)
		} else {
			same(t, "Log", a.Log(), Min, a)
		}
	})
}

func TestPow(t *testing.T) {
	check := func(a, b Q32) {
		if a == 0 || a < 0 && b%One != 0 {
			return
		}
		power := mul(realLog(blank().Abs(exact(a))), exact(b))
		if math.Abs(approx(power)) > 100 {
			power = num(100 * int64(power.Sign()))
		}
		want := realExp(power)
		bound := 0.5 + min(approx(want), 1<<31)*(1+b.Abs().Float64())/(1<<24)
		if a < 0 && b&One != 0 {
			want.Neg(want)
		}
		near(t, "Pow", a.Pow(b), want, bound, a, b)
	}
	samples(500, func(a, b, _, _ Q32) { check(a, b) })
	r := rand.NewPCG(7, 8)
	for range 1500 {
		// Choose the exponent so that the result is in range.
		a := One.Add(anySize(r)).Abs()
		b := (Q32(r.Uint64()) % (22 * One)).Div(a.Log())
		check(a, b)
		check(-a, b.Round())
	}
	for _, c := range [][3]Q32{{0, 0, One}, {0, Half, 0}, {0, One, 0}, {0, -One, Max}, {-One, Half, 0}, {Min, 0, One}} {
		same(t, "Pow", c[0].Pow(c[1]), c[2], c[:2]...)
	}
}

func TestWholePowersAreExact(t *testing.T) {
	for a := -20 * One; a <= 20*One; a += One / 4 {
		want := wide(One)
		for n := 1; ; n++ {
			var rest big.Int
			want.QuoRem(want.Mul(want, wide(a)), wide(One), &rest)
			if rest.Sign() != 0 || n > 40 {
				break
			}
			same(t, "Pow", a.Pow(Int(n)), saturated(want), a, Int(n))
		}
	}
	for n := range 31 {
		same(t, "Pow", Int(2).Pow(Int(-n)), One>>n, Int(-n))
		same(t, "Pow", Half.Pow(Int(-n)), One<<n, Int(-n))
	}
}
