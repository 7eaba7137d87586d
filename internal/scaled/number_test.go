package scaled

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

func rounded() *big.Float { return new(big.Float).SetPrec(mantissaBits).SetMode(big.ToNearestAway) }

func exact(n Number) *big.Float {
	m, e := n.Parts()
	return new(big.Float).SetMantExp(new(big.Float).SetInt64(m), e)
}

func randomQ32(r *rand.Rand) fixed.Q32 { return fixed.Q32(r.Uint64()) >> r.UintN(64) }

// Every result must be the exact one, correctly rounded.
func TestArithmeticAgainstBig(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		q := randomQ32(r)
		a, b := From(randomQ32(r)).Mul(From(randomQ32(r))), From(randomQ32(r)).Div(From(randomQ32(r)))
		x, y := exact(a), exact(b)
		check := func(name string, got Number, want *big.Float) {
			if exact(got).Cmp(want) != 0 || (want.Sign() == 0) != got.IsZero() {
				t.Fatalf("%s of %v, %v, %d = %v, want %v", name, x, y, q, exact(got), want)
			}
		}
		check("From", From(q), rounded().Quo(new(big.Float).SetInt64(int64(q)), big.NewFloat(1<<32)))
		check("Add", a.Add(b), rounded().Add(x, y))
		check("Sub", a.Sub(b), rounded().Sub(x, y))
		check("Mul", a.Mul(b), rounded().Mul(x, y))
		if !b.IsZero() {
			check("Div", a.Div(b), rounded().Quo(x, y))
			check("Inverse", b.Inverse(), rounded().Quo(big.NewFloat(1), y))
		}
		if got := a.Cmp(b); got != x.Cmp(y) {
			t.Fatalf("Cmp(%v, %v) = %d", x, y, got)
		}
		want, _ := new(big.Float).SetPrec(128).Mul(x, new(big.Float).SetInt64(int64(q))).Int64()
		if got := a.Scale(q); int64(got) != max(want, -math.MaxInt64) {
			t.Fatalf("%v.Scale(%d) = %d, want %d", x, q, got, want)
		}
	}
}

func TestEqualValuesHaveEqualBits(t *testing.T) {
	two, three, six := From(fixed.Int(2)), From(fixed.Int(3)), From(fixed.Int(6))
	if two.Mul(three) != six || three.Add(three) != six || six.Sub(six) != (Number{}) || six.Q32() != fixed.Int(6) {
		t.Error("6 or 0 has more than one form")
	}
}

func TestEndsOfTheRange(t *testing.T) {
	if !(Number{}).Inverse().IsZero() || !From(fixed.One).Div(Number{}).IsZero() {
		t.Error("dividing by 0 must give 0")
	}
	huge, tiny := From(fixed.Max), From(1)
	for range 8 {
		huge, tiny = huge.Mul(huge), tiny.Mul(tiny)
	}
	if m, e := huge.Parts(); m != 1<<53-1 || e != 511 || !tiny.IsZero() {
		t.Errorf("huge = %d × 2^%d, tiny = %v", m, e, exact(tiny))
	}
	if huge.Q32() != fixed.Max || huge.Scale(-1) != fixed.Min || huge.Scale(0) != 0 {
		t.Error("Scale must saturate")
	}
}

func TestAllocations(t *testing.T) {
	n := From(fixed.Int(3))
	if got := testing.AllocsPerRun(10, func() { n = From(n.Add(n).Mul(n).Sub(n).Inverse().Q32()) }); got != 0 {
		t.Errorf("%v allocations", got)
	}
}

func BenchmarkScale(b *testing.B) {
	n := From(fixed.Int(3)).Inverse()
	for b.Loop() {
		n.Scale(fixed.Pi)
	}
}
