package fixed

import (
	"math"
	"math/big"
	"testing"
)

func TestArithmeticIsExact(t *testing.T) {
	samples(20000, func(a, b, c, _ Q32) {
		same(t, "Add", a.Add(b), saturated(plus(wide(a), wide(b))), a, b)
		same(t, "Sub", a.Sub(b), saturated(minus(wide(a), wide(b))), a, b)
		same(t, "Mul", a.Mul(b), over(times(a, b), One), a, b)
		same(t, "Div", a.Div(b), over(times(a, One), b), a, b)
		same(t, "Ratio", Ratio(int64(a), int64(b)), over(times(a, One), b), a, b)
		same(t, "MulDiv", a.MulDiv(b, c), over(times(a, b), c), a, b, c)
		step := minus(times(b, c), times(a, c))
		same(t, "Lerp", a.Lerp(b, c), saturated(plus(wide(a), step.Quo(step, wide(One)))), a, b, c)
	})
}

func TestWholeNumbers(t *testing.T) {
	floor := func(n *big.Int) *big.Int { return new(big.Int).Lsh(new(big.Int).Rsh(n, 32), 32) }
	singles(5000, 4*One, func(a Q32) {
		abs, sign := new(big.Int).Abs(wide(a)), Q32(wide(a).Sign())
		same(t, "Abs", a.Abs(), saturated(abs), a)
		same(t, "Floor", a.Floor(), saturated(floor(wide(a))), a)
		same(t, "Ceil", a.Ceil(), saturated(floor(plus(wide(a), wide(One-1)))), a)
		same(t, "Round", a.Round(), sign*saturated(floor(plus(abs, wide(Half)))), a)
		same(t, "Int", int64(a.Int()), int64(over(wide(a), One)), a)
	})
	for _, n := range []int{0, 1, -7, math.MaxInt32, -math.MaxInt32, math.MinInt32, math.MaxInt, math.MinInt} {
		same(t, "Int", Int(n), saturated(times(Q32(n), One)), Q32(n))
	}
}

func TestClamp(t *testing.T) {
	for _, c := range [][4]Q32{{0, 1, 3, 1}, {2, 1, 3, 2}, {4, 1, 3, 3}, {2, 3, 1, 1}} {
		same(t, "Clamp", c[0].Clamp(c[1], c[2]), c[3], c[:3]...)
	}
}

func TestPortionsSumToTheTotal(t *testing.T) {
	singles(300, 100*One, func(a Q32) {
		a = max(a, Min)
		for _, n := range []int{1, 2, 7, 120} {
			var sum Q32
			for i := range n {
				part := a.Portion(i, n)
				same(t, "evenness", (part-a/Q32(n)).Abs() <= 1, true, a, Q32(i), Q32(n))
				same(t, "mirror", (-a).Portion(i, n), -part, a, Q32(i), Q32(n))
				sum += part
			}
			same(t, "sum", sum, a, a, Q32(n))
		}
		same(t, "no such part", [3]Q32{a.Portion(-1, 3), a.Portion(3, 3), a.Portion(0, 0)}, [3]Q32{}, a)
	})
}

func TestTheWholePartFits32Bits(t *testing.T) {
	got := [...]int{Max.Int(), Min.Int(), Min.Floor().Int(), Max.Ceil().Int(), (Min - 1).Int()}
	if want := [...]int{1<<31 - 1, -(1<<31 - 1), -(1<<31 - 1), 1<<31 - 1, -1 << 31}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
