package fixed

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// edges holds the values where carries, rounding and saturation change.
func edges() []Q32 {
	all := []Q32{0, math.MinInt64}
	for _, a := range []Q32{1, 2, 3, Half - 1, Half, One - 1, One, One + 1, 3 * Half, 2 * One, HalfPi, Pi, TwoPi,
		46341 * One, 1 << 47, 1 << 48, 1<<62 - 1, 1 << 62, Max - One, Max - One + 1, Max - 1, Max} {
		all = append(all, a, -a)
	}
	return all
}

// anySize draws a number whose bit length is uniform.
func anySize(r *rand.PCG) Q32 { return Q32(r.Uint64()) >> (r.Uint64() % 64) }

// samples calls f on every pair of edges, then on n seeded draws.
func samples(n int, f func(a, b, c, d Q32)) {
	r, e := rand.NewPCG(1, 2), edges()
	for _, a := range e {
		for _, b := range e {
			f(a, b, e[r.Uint64()%uint64(len(e))], e[r.Uint64()%uint64(len(e))])
		}
		f(a, a, a, a)
	}
	for range n {
		f(anySize(r), anySize(r), anySize(r), anySize(r))
	}
}

// singles calls f on every edge, then on n seeded draws of any size and n below span.
func singles(n int, span Q32, f func(a Q32)) {
	r := rand.NewPCG(3, 4)
	for _, a := range edges() {
		f(a)
	}
	for range n {
		f(anySize(r))
		f(Q32(r.Uint64()) % span)
	}
}

func same[T comparable](t *testing.T, name string, got, want T, args ...Q32) {
	if got != want {
		t.Helper()
		t.Fatalf("%s%d = %#v, want %#v", name, args, got, want)
	}
}

func wide(a Q32) *big.Int          { return big.NewInt(int64(a)) }
func times(a, b Q32) *big.Int      { return new(big.Int).Mul(wide(a), wide(b)) }
func plus(a, b *big.Int) *big.Int  { return new(big.Int).Add(a, b) }
func minus(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }

func saturated(n *big.Int) Q32 {
	if n.CmpAbs(wide(Max)) > 0 {
		return Q32(n.Sign()) * Max
	}
	return Q32(n.Int64())
}

// over divides toward zero and saturates.
func over(n *big.Int, d Q32) Q32 {
	if d == 0 {
		return Q32(n.Sign()) * Max
	}
	return saturated(new(big.Int).Quo(n, wide(d)))
}

// The real functions below work to 160 bits, and share no constant with the package.

func blank() *big.Float              { return new(big.Float).SetPrec(160) }
func num(n int64) *big.Float         { return blank().SetInt64(n) }
func exact(a Q32) *big.Float         { return blank().SetMantExp(num(int64(a)), -32) }
func add(a, b *big.Float) *big.Float { return blank().Add(a, b) }
func sub(a, b *big.Float) *big.Float { return blank().Sub(a, b) }
func mul(a, b *big.Float) *big.Float { return blank().Mul(a, b) }
func quo(a, b *big.Float) *big.Float { return blank().Quo(a, b) }

func approx(a *big.Float) float64 {
	f, _ := a.Float64()
	return f
}

// realCosSin sums a series for x/2^k, then doubles the angle k times.
func realCosSin(x *big.Float) (cos, sin *big.Float) {
	k := max(x.MantExp(nil)+12, 0)
	x = blank().SetMantExp(x, -k)
	cos, sin = num(0), num(0)
	term := num(1)
	for n := int64(0); n < 12; n += 2 {
		cos.Add(cos, term)
		term = quo(mul(term, x), num(n+1))
		sin.Add(sin, term)
		term = quo(mul(term, x), num(-n-2))
	}
	for range k {
		cos, sin = sub(mul(cos, cos), mul(sin, sin)), mul(add(sin, sin), cos)
	}
	return cos, sin
}

func realExp(x *big.Float) *big.Float {
	k := max(x.MantExp(nil)+12, 0)
	x = blank().SetMantExp(x, -k)
	sum, term := num(0), num(1)
	for n := range int64(12) {
		sum.Add(sum, term)
		term = quo(mul(term, x), num(n+1))
	}
	for range k {
		sum.Mul(sum, sum)
	}
	return sum
}

// realLog and realAtan2 double the digits of a float64 with a Newton step.
func realLog(x *big.Float) *big.Float {
	guess := blank().SetFloat64(math.Log(approx(x)))
	return add(guess, sub(quo(x, realExp(guess)), num(1)))
}

func realAtan2(y, x *big.Float) *big.Float {
	if x.Sign() == 0 && y.Sign() == 0 {
		return num(0)
	}
	guess := blank().SetFloat64(math.Atan2(approx(y), approx(x)))
	cos, sin := realCosSin(guess)
	return add(guess, quo(sub(mul(y, cos), mul(x, sin)), add(mul(x, cos), mul(y, sin))))
}

// near fails unless got is within bound steps of want, once that is saturated.
func near(t *testing.T, name string, got Q32, want *big.Float, bound float64, args ...Q32) {
	if blank().Abs(want).Cmp(exact(Max)) > 0 {
		want = exact(Q32(want.Sign()) * Max)
	}
	if steps := math.Abs(approx(sub(exact(got), want))) * (1 << 32); steps > bound {
		t.Helper()
		t.Fatalf("%s%v = %v, want %.25g: off by %g steps, over %g", name, args, got, want, steps, bound)
	}
}
