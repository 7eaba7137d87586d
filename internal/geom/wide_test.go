package geom

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

func (w wide) big() *big.Int {
	z := big.NewInt(w.hi)
	return z.Lsh(z, 64).Add(z, new(big.Int).SetUint64(w.lo))
}

func TestWideAgainstBig(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 5))
	length := func() fixed.Q32 { return fixed.Q32(r.Uint64()) >> (5 + r.UintN(59)) }
	for range 20000 {
		a, b := length(), length()
		if want := new(big.Int).Mul(big.NewInt(int64(a)), big.NewInt(int64(b))); product(a, b).big().Cmp(want) != 0 {
			t.Fatalf("%d × %d = %v", a, b, product(a, b).big())
		}
		if product(a, b).round() != -product(-a, b).round() {
			t.Fatalf("%d × %d rounds differently from its negative", a, b)
		}
		// Within MaxCoordinate a length is at most 1 step from the truncated root, and exact along an axis.
		v := fixed.Vec{X: a >> 4, Y: b >> 4}
		got, direction := polar(v)
		if excess := int64(got) - new(big.Int).Sqrt(exactDot(v, v).big()).Int64(); excess < 0 || excess > 1 {
			t.Fatalf("length of %v is off by %d", v, excess)
		}
		if !isUnit(direction.unit()) || direction.across(v) != 0 || abs(direction.along(v)-got) > 1 {
			t.Fatalf("direction of %v is %v", v, direction)
		}
		if got, direction := polar(fixed.Vec{X: v.X}); v.X != 0 && (got != abs(v.X) || abs(direction.unit().X) != one) {
			t.Fatalf("polar(%d, 0) = %d, %v", v.X, got, direction)
		}
	}
}
