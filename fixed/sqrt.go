package fixed

import "math/bits"

//go:generate go run generate.go

// Sqrt returns the true square root rounded down, or 0 if a is negative.
func (a Q32) Sqrt() Q32 {
	m := uint64(max(a, 0))
	return Q32(root(m>>32, m<<32))
}

// root returns the square root of hi:lo, rounded down, for hi < 2^62. It
// estimates from below without dividing, then counts up to the exact answer,
// so the estimate decides only the speed.
func root(hi, lo uint64) uint64 {
	// Scale by 4^k, which brings top into [2^60, 2^62).
	var top, rest uint64
	var k uint
	switch {
	case hi != 0:
		k = uint(bits.LeadingZeros64(hi)-2) / 2
		top, rest = hi<<(2*k&63)|lo>>1>>((63-2*k)&63), lo<<(2*k&63)
	case lo >= 1<<62:
		k, top, rest = 31, lo>>2, lo<<62
	case lo != 0:
		k = uint(bits.LeadingZeros64(lo)-2) / 2
		top = lo << (2 * k & 63)
		k += 32
	default:
		return 0
	}

	// Goldschmidt's iteration on x = top/2^62: g tends to sqrt(x) and h to
	// 1/(2 sqrt(x)), both in 1.63. Two rounds take the seed's 8 bits to 30.
	i := (top>>54 - 64) * 2
	h := (uint64(rootSeeds[i]) | uint64(rootSeeds[i+1])<<8) << 47
	g := mulHigh(top<<2, h) << 1
	f := 3<<62 - mulHigh(g, h)<<1
	g, h = mulHigh(g, f)<<1, mulHigh(h, f)<<1
	f = 3<<62 - mulHigh(g, h)<<1
	const slack = 64 // exceeds the truncation errors, to keep g and h underestimates
	g, h = mulHigh(g, f)<<1-slack, mulHigh(h, f)<<1-slack

	// One Newton step on the exact remainder gives 60 bits.
	sqHi, sqLo := bits.Mul64(g, g)
	remLo, borrow := bits.Sub64(rest, sqLo, 0)
	g += mulHigh((top-sqHi-borrow)<<2|remLo>>62, h)

	for r := g >> (k & 63); ; r++ {
		sqHi, sqLo = bits.Mul64(r+1, r+1)
		_, borrow = bits.Sub64(lo, sqLo, 0)
		if _, borrow = bits.Sub64(hi, sqHi, borrow); borrow != 0 {
			return r
		}
	}
}
