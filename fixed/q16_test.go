package fixed

import (
	"math"
	"testing"
)

func TestQ16IsExact(t *testing.T) {
	fit := func(raw Q32) Q16 { return Q16(min(max(raw, -math.MaxInt32), math.MaxInt32)) }
	check := func(x, y, z Q32) {
		a, b, c := Q16(x), Q16(y), Q16(z)
		same(t, "Add", a.Add(b), fit(x+y), x, y)
		same(t, "Sub", a.Sub(b), fit(x-y), x, y)
		same(t, "Mul", a.Mul(b), fit(over(times(x, y), 65536)), x, y)
		same(t, "Div", a.Div(b), fit(over(times(x, 65536), y)), x, y)
		same(t, "MulDiv", a.MulDiv(b, c), fit(over(times(x, y), z)), x, y, z)
		same(t, "Lerp", a.Lerp(b, c), fit(x+over(times(y-x, z), 65536)), x, y, z)
		same(t, "Clamp", a.Clamp(b, c), Q16(x.Clamp(y, z)), x, y, z)
		same(t, "Portion", a.Portion(0, 2)+a.Portion(1, 2), a, x)
		f := a.Float64()
		same(t, "Q32", a.Q32().Float64(), f, x)
		same(t, "Int", int64(a.Int()), int64(f), x)
		same(t, "Abs", a.Abs(), fit(Q32(math.Abs(f)*65536)), x)
		same(t, "Floor", a.Floor(), fit(Q32(math.Floor(f)*65536)), x)
		same(t, "Ceil", a.Ceil(), fit(Q32(math.Ceil(f)*65536)), x)
		same(t, "Round", a.Round(), fit(Q32(math.Round(f)*65536)), x)
		same(t, "Sqrt", a.Sqrt(), fit(Q32(math.Sqrt(max(f, 0))*65536)), x)
	}
	samples(5000, func(a, b, c, _ Q32) {
		same(t, "Q16", a.Q16(), fit(over(wide(a), 65536)), a)
		check(a>>32, b>>32, c>>32)
		check(Q32(a.Q16()), Q32(b.Q16()), Q32(c.Q16()))
	})
}
