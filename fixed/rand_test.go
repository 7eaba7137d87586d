package fixed

import (
	"math"
	"math/bits"
	"testing"
)

// uniform applies a chi-squared test, with a false alarm rate near 1e-6, to draws in [0, 12).
func uniform(t *testing.T, name string, draw func(i uint64) int) {
	t.Helper()
	const each = 2000
	var counts [12]float64
	for i := range uint64(each * len(counts)) {
		counts[draw(i)]++
	}
	var chi float64
	for _, n := range counts {
		chi += (n - each) * (n - each) / each
	}
	if chi > 49 {
		t.Errorf("%s is not uniform: %v", name, counts)
	}
}

func TestRandIsUniform(t *testing.T) {
	r := NewRand(1, 2, 3)
	first := func(r Rand) int { return r.IntN(12) }
	uniform(t, "IntN", func(uint64) int { return r.IntN(12) })
	uniform(t, "Q32", func(uint64) int { return (r.Q32() * 12).Int() })
	uniform(t, "Between", func(uint64) int { return int(r.Between(-6, 6) + 6) })
	uniform(t, "Between Min and Max", func(uint64) int { return r.Between(Min, Max).MulDiv(6*One, Max).Floor().Int() + 6 })
	uniform(t, "Direction", func(uint64) int { return int((r.Direction().Angle() + Pi).MulDiv(12, TwoPi+2)) })
	uniform(t, "seeds", func(i uint64) int { return first(NewRand(i, 0, 0)) })
	uniform(t, "ticks", func(i uint64) int { return first(NewRand(0, i, 0)) })
	uniform(t, "ids", func(i uint64) int { return first(NewRand(0, 0, i<<32)) })
	// Without the second draw, a third of these results would be twice as likely as the rest.
	uniform(t, "a wide range", func(uint64) int { return int(r.below(3<<62) % 12) })
}

func TestNearbyKeysShareNoDraws(t *testing.T) {
	seen := map[uint64]bool{}
	for key := range uint64(4096) {
		r := NewRand(key&15, key>>4&15, key>>8)
		for range 8 {
			seen[r.Uint64()] = true
		}
	}
	same(t, "distinct draws", len(seen), 4096*8)
}

func TestEveryKeyBitReachesTheDraw(t *testing.T) {
	for bit := range 192 {
		flipped := 0
		for base := range uint64(64) {
			key := [3]uint64{base, base, base}
			a := NewRand(key[0], key[1], key[2])
			key[bit/64] ^= 1 << (bit % 64)
			b := NewRand(key[0], key[1], key[2])
			flipped += bits.OnesCount64(a.Uint64() ^ b.Uint64())
		}
		if flipped < 2048-250 || flipped > 2048+250 {
			t.Errorf("key bit %d flips %d of 4096 bits", bit, flipped)
		}
	}
}

func TestRandEdges(t *testing.T) {
	r, hits := NewRand(4, 5, 6), 0
	for range 10000 {
		same(t, "IntN", [3]int{r.IntN(1), r.IntN(0), r.IntN(math.MinInt)}, [3]int{})
		same(t, "Between", [2]Q32{r.Between(One, One), r.Between(One, Min)}, [2]Q32{One, One})
		same(t, "Chance", [2]bool{r.Chance(0), r.Chance(One)}, [2]bool{false, true})
		same(t, "Direction", (r.Direction().Len()-One).Abs() <= 1, true)
		if r.Chance(One / 4) {
			hits++
		}
	}
	if hits < 2300 || hits > 2700 {
		t.Errorf("Chance(1/4) came up %d times in 10000", hits)
	}
}
