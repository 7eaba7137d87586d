package boxtree

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

const (
	// A quantum is 2^-12 m, so 31 bits span ±262,144 m.
	quantumShift = 20
	span         = 1 << 31
	origin       = span / 2
	reach        = (origin - 1) << quantumShift // the greatest coordinate, as a Q32

	carries = span<<32 | span
)

// Rect is a box in quanta of about 0.25 mm. The zero Rect is empty: it overlaps
// nothing.
type Rect struct {
	// Each side is measured from the opposite edge of the range and lies in
	// [1, span). So a union is four maxima, and two facing sides meet if their
	// sum carries into the top bit.
	left, down, right, up uint32
}

// Quantize rounds a box outward and clamps it to ±262,144 m.
func Quantize(b geom.Box) Rect {
	return Rect{
		left: span - floor(b.Min.X), down: span - floor(b.Min.Y),
		right: ceil(b.Max.X), up: ceil(b.Max.Y),
	}
}

func clamp(v fixed.Q32) int64  { return min(max(int64(v), -reach), reach) }
func floor(v fixed.Q32) uint32 { return uint32(clamp(v)>>quantumShift + origin) }
func ceil(v fixed.Q32) uint32  { return uint32(origin - -clamp(v)>>quantumShift) }

// Overlaps reports whether two rects share a point. Touching counts.
func (r Rect) Overlaps(other Rect) bool {
	return (r.left+other.right)&(r.right+other.left)&(r.down+other.up)&(r.up+other.down) >= span
}

// Contains reports whether every point of other is in r.
func (r Rect) Contains(other Rect) bool {
	return (r.left-other.left)|(r.right-other.right)|(r.down-other.down)|(r.up-other.up) < span
}

// Holds is r.Contains(Quantize(*b)) for a box that needs no clamping, and quicker.
func (r *Rect) Holds(b *geom.Box) bool {
	return (int64(b.Min.X)>>quantumShift+int64(r.left)-origin)|(int64(b.Min.Y)>>quantumShift+int64(r.down)-origin)|
		(int64(-b.Max.X)>>quantumShift+int64(r.right)-origin)|(int64(-b.Max.Y)>>quantumShift+int64(r.up)-origin) >= 0
}

func (r Rect) union(other Rect) Rect {
	return Rect{max(r.left, other.left), max(r.down, other.down), max(r.right, other.right), max(r.up, other.up)}
}

// girth is half the perimeter, plus a constant. The chance that a cast meets a
// rect grows in step with it.
func (r Rect) girth() uint64 {
	return uint64(r.left) + uint64(r.down) + uint64(r.right) + uint64(r.up)
}

// scale is the number of bits in the length of the longer side.
func (r Rect) scale() int {
	return bits.Len32((r.left + r.right - span) | (r.down + r.up - span))
}

// centre returns twice the coordinates of the centre.
func (r Rect) centre() (x, y uint32) { return span - r.left + r.right, span - r.down + r.up }

// lows and highs pack two sides in a word, to be added at once.
func (r *Rect) lows() uint64  { return uint64(r.left) | uint64(r.down)<<32 }
func (r *Rect) highs() uint64 { return uint64(r.right) | uint64(r.up)<<32 }
