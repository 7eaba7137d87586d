package fixed

import "math/bits"

// Rand is a stream of random numbers: draw n is a hash of the stream's key and
// n (SplitMix64). It is plain data, and a copy repeats the same draws. It is
// not for secrets.
type Rand struct{ counter uint64 }

// NewRand returns the stream for a seed, a tick and a stable id. It is cheap
// enough to call for each entity on each tick.
func NewRand(seed, tick, id uint64) Rand {
	r := Rand{seed}
	r = Rand{r.Uint64() ^ tick}
	r = Rand{r.Uint64() ^ id}
	return Rand{r.Uint64()}
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.counter += 0x9e3779b97f4a7c15
	z := r.counter
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// IntN returns a number in [0, n) without bias, or 0 if n <= 0.
func (r *Rand) IntN(n int) int { return int(r.below(uint64(max(n, 0)))) }

// Q32 returns a number in [0, 1).
func (r *Rand) Q32() Q32 { return Q32(r.Uint64() >> 32) }

// Between returns a number in [lo, hi) without bias, or lo if hi <= lo.
func (r *Rand) Between(lo, hi Q32) Q32 { return lo + Q32(r.below(uint64(max(hi, lo)-lo))) }

// Chance returns true with probability p: never if p <= 0, always if p >= One.
func (r *Rand) Chance(p Q32) bool { return r.Q32() < p }

// Direction returns a vector of length 1, to within a step, at a uniform angle.
func (r *Rand) Direction() Vec {
	cos, sin := cosSin(r.Uint64())
	return Vec{nearest(cos), nearest(sin)}
}

// below scales a draw to [0, n), and draws again on the 2^64 mod n values that
// would favour some results (Lemire's method).
func (r *Rand) below(n uint64) uint64 {
	for {
		hi, lo := bits.Mul64(r.Uint64(), n)
		if lo >= n || lo >= -n%n {
			return hi
		}
	}
}
