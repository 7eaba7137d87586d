package fixed

import (
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"testing"
)

func TestSqrtIsTheFloorOfTheRoot(t *testing.T) {
	singles(10000, 100*One, func(a Q32) {
		same(t, "Sqrt", a.Sqrt(), saturated(new(big.Int).Sqrt(times(max(a, 0), One))), a)
	})
}

// An estimate that is too high shows just below a square. Seeds are worst at
// the ends of their intervals, and leave least slack in the middle.
func TestRootAroundSquares(t *testing.T) {
	check := func(r uint64) {
		hi, lo := bits.Mul64(r, r)
		same(t, "root of the square of", root(hi, lo), r, Q32(r))
		if r > 0 {
			lo, borrow := bits.Sub64(lo, 1, 0)
			same(t, "root below the square of", root(hi-borrow, lo), r-1, Q32(r))
		}
	}
	for _, a := range edges() {
		check(uint64(a.Abs()))
	}
	source := rand.NewPCG(5, 6)
	for range 200_000 {
		check(uint64(anySize(source).Abs()))
	}
	for i := uint64(128); i < 512; i++ {
		for range 200 {
			check(min(root(i<<53, 0)+uint64(anySize(source)>>12), math.MaxInt64))
		}
	}
}

func TestRootSeedsMatchTheirFormula(t *testing.T) {
	same(t, "length", len(rootSeeds), 2*192)
	for i := range 192 {
		got := int(rootSeeds[2*i]) | int(rootSeeds[2*i+1])<<8
		same(t, "seed", got, int(32768/math.Sqrt((float64(i)+64.5)/256)), Q32(i))
	}
}
