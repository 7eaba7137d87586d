package fixed

import (
	"math"
	"testing"
)

func TestFromFloat64(t *testing.T) {
	for _, c := range []struct {
		f    float64
		want Q32
	}{
		{0, 0}, {1.5, 3 * Half}, {math.Pi, Pi}, {math.NaN(), 0}, {math.Inf(1), Max}, {1e300, Max}, {1 << 31, Max},
		{math.Nextafter(1<<31, 0), Max - 1023}, {0x1p-33, 1}, {math.Nextafter(0x1p-33, 0), 0}, {5e-324, 0},
	} {
		if got, mirror := FromFloat64(c.f), FromFloat64(-c.f); got != c.want || mirror != -c.want {
			t.Errorf("FromFloat64(±%g) = %v and %v, want ±%v", c.f, got, mirror, c.want)
		}
	}
}

func TestFloat64IsTheNearest(t *testing.T) {
	singles(5000, 1<<53, func(a Q32) {
		same(t, "Float64", a.Float64(), approx(exact(a)), a)
		same(t, "round trip", FromFloat64((a % (1 << 53)).Float64()), a%(1<<53), a)
	})
}
