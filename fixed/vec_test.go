package fixed

import (
	"encoding/json"
	"math/big"
	"testing"
)

func squared(v Vec) *big.Int { return plus(times(v.X, v.X), times(v.Y, v.Y)) }

func TestVecIsExact(t *testing.T) {
	samples(10000, func(a, b, c, d Q32) {
		v, w := Vec{a, b}, Vec{c, d}
		same(t, "Dot", v.Dot(w), over(plus(times(a, c), times(b, d)), One), a, b, c, d)
		same(t, "Cross", v.Cross(w), over(minus(times(a, d), times(b, c)), One), a, b, c, d)
		same(t, "Len", v.Len(), saturated(new(big.Int).Sqrt(squared(v))), a, b)
		dx, dy := minus(wide(a), wide(c)), minus(wide(b), wide(d))
		same(t, "Dist", v.Dist(w), saturated(new(big.Int).Sqrt(plus(dx.Mul(dx, dx), dy.Mul(dy, dy)))), a, b, c, d)
		same(t, "Add", v.Add(w), Vec{a.Add(c), b.Add(d)}, a, b, c, d)
		same(t, "Scale", v.Scale(c), Vec{over(times(a, c), One), over(times(b, c), One)}, a, b, c)
	})
	same(t, "Len", V(30000, 40000).Len(), Int(50000))
	same(t, "Sub", V(1, 2).Sub(V(5, 3)), V(-4, -1))
	same(t, "Neg", V(1, -2).Neg(), V(-1, 2))
	same(t, "Perp", V(2, 1).Perp(), V(-1, 2))
	same(t, "Lerp", V(0, 2).Lerp(V(4, -4), Half), V(2, -1))
	same(t, "Angle", V(0, 3).Angle(), HalfPi)
}

func TestUnitAndClampLen(t *testing.T) {
	check := func(name string, v, got Vec, length Q32, bound float64) {
		scale := quo(mul(exact(length), num(1<<32)), blank().Sqrt(blank().SetInt(squared(v))))
		near(t, name, got.X, mul(exact(v.X), scale), bound, v.X, v.Y, length)
		near(t, name, got.Y, mul(exact(v.Y), scale), bound, v.X, v.Y, length)
		same(t, name+" fits", squared(got).Cmp(times(length, length)) <= 0, true, v.X, v.Y, length)
	}
	samples(3000, func(x, y, limit, _ Q32) {
		v := Vec{x, y}
		if v != (Vec{}) {
			check("Unit", v, v.Unit(), One, 1.01)
		}
		got := v.ClampLen(limit)
		if limit = max(limit, 0); v.Len() <= limit {
			same(t, "ClampLen", got, v, x, y, limit)
		} else {
			check("ClampLen", v, got, limit, 1+limit.Float64()/(1<<27))
		}
	})
	same(t, "Unit", Vec{}.Unit(), Vec{})
	same(t, "Unit", Vec{0, -1}.Unit(), V(0, -1))
	same(t, "Unit", Vec{Max, 0}.Unit(), V(1, 0))
	same(t, "ClampLen", V(30, -40).ClampLen(Int(5)), V(3, -4))
}

func TestVecJSON(t *testing.T) {
	want := Vec{3 * Half, Min}
	data, err := json.Marshal(want)
	if err != nil || string(data) != "[1.5,-2147483647.9999999998]" {
		t.Fatalf("Marshal = %s, %v", data, err)
	}
	var v Vec
	for _, good := range []string{string(data), " [ 15e-1 ,\n-2147483647.9999999998 ] ", "null"} {
		if err := json.Unmarshal([]byte(good), &v); err != nil || v != want {
			t.Errorf("Unmarshal(%s) = %v, %v", good, v, err)
		}
	}
	for _, bad := range []string{"[]", "[1]", "[1,2,3]", "[1,2,null]", "[null,1]", `[1,"2"]`, "[1,1e10]", "[[1],2]", `{"X":1}`, "1"} {
		if err := json.Unmarshal([]byte(bad), &v); err == nil || v != want {
			t.Errorf("Unmarshal(%s) = %v, %v; want an error and no change", bad, v, err)
		}
	}
}
