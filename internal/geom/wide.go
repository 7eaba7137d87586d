package geom

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
)

// wide is a signed 128-bit integer: the exact 64.64 product of two lengths.
type wide struct {
	hi int64
	lo uint64
}

// fine is a 2.62 number from -1 to 1. Unlike a 32.32 one it scales the longest cast without loss.
type fine int64

const (
	one          = fixed.One
	fineOne fine = 1 << 62
)

func product(a, b fixed.Q32) wide {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	return wide{int64(hi) - int64(a>>63&b+b>>63&a), lo}
}

func (w wide) add(o wide) wide {
	lo, carry := bits.Add64(w.lo, o.lo, 0)
	hi, _ := bits.Add64(uint64(w.hi), uint64(o.hi), carry)
	return wide{int64(hi), lo}
}

func (w wide) sub(o wide) wide {
	lo, borrow := bits.Sub64(w.lo, o.lo, 0)
	hi, _ := bits.Sub64(uint64(w.hi), uint64(o.hi), borrow)
	return wide{int64(hi), lo}
}

func (w wide) negative() bool   { return w.hi < 0 }
func (w wide) zero() bool       { return w == wide{} }
func (w wide) positive() bool   { return w.hi >= 0 && !w.zero() }
func (w wide) less(o wide) bool { return w.sub(o).hi < 0 }

// round returns the nearest 32.32 number, ties away from zero.
func (w wide) round() fixed.Q32 {
	lo, carry := bits.Add64(w.lo, uint64(1<<31+w.hi>>63), 0)
	return fixed.Q32((uint64(w.hi)+carry)<<32 | lo>>32)
}

// roundFine is round for the product of a length and a fine.
func (w wide) roundFine() fixed.Q32 {
	lo, carry := bits.Add64(w.lo, uint64(1<<61+w.hi>>63), 0)
	return fixed.Q32((uint64(w.hi)+carry)<<2 | lo>>62)
}

func (w wide) bitLen() uint {
	if w.hi != 0 {
		return 64 + uint(bits.Len64(uint64(w.hi)))
	}
	return uint(bits.Len64(w.lo))
}

// top returns the highest 64 bits of w, taken as an n-bit number.
func (w wide) top(n uint) uint64 {
	if n <= 64 {
		return w.lo << (64 - n)
	}
	return uint64(w.hi)<<(128-n) | w.lo>>(n-64)
}

// share returns part / whole, clamped to 0 to 1.
func share(part, whole wide) fine {
	if !part.positive() {
		return 0
	}
	if whole.negative() || !part.less(whole) {
		return fineOne
	}
	n := whole.bitLen()
	p := part.top(n)
	quotient, _ := bits.Div64(p>>2, p<<62, whole.top(n))
	return fine(quotient)
}

// ratio is share for lengths.
func ratio(part, whole fixed.Q32) fine {
	if part <= 0 {
		return 0
	}
	if part >= whole {
		return fineOne
	}
	quotient, _ := bits.Div64(uint64(part)>>2, uint64(part)<<62, uint64(whole))
	return fine(quotient)
}

func (f fine) of(q fixed.Q32) fixed.Q32 { return product(fixed.Q32(f), q).roundFine() }
func (f fine) round() fixed.Q32         { return fixed.Q32((f + 1<<29 + f>>63) >> 30) }

// root returns the square root of a positive w, and its reciprocal as inverse × 2^-(62+scale).
// Both are good to 58 bits before rounding, so the root of a square length is that length.
func (w wide) root() (root fixed.Q32, inverse uint64, scale uint) {
	scale = (w.bitLen() + 1) / 2
	x := w.top(2 * scale) // 0.64, from 1/4 to 1
	// A parabola within 2.5% of 1/sqrt(x). Each Newton step then doubles the good bits.
	const c0, c1, c2 = 2670 << 62 / 1000, 3285 << 62 / 1000, 1638 << 62 / 1000
	y := c0 - high(x, c1-high(x, c2))
	for range 4 {
		y = high(y, 3<<62-high(high(x, y), y)<<2) << 1
	}
	return fixed.Q32((high(x, y)<<1>>(62-scale) + 1) >> 1), y, scale
}

func high(a, b uint64) uint64 {
	hi, _ := bits.Mul64(a, b)
	return hi
}

// cosine returns the other coordinate of the point of the unit circle that has f as one.
func (f fine) cosine() fine {
	if f == 0 {
		return fineOne
	}
	square := product(fixed.Q32(fineOne>>2-f>>2), fixed.Q32(fineOne>>2+f>>2))
	if !square.positive() {
		return 0
	}
	root, _, _ := square.root()
	return fine(root) << 2
}

func abs(q fixed.Q32) fixed.Q32 { return max(q, -q) }
