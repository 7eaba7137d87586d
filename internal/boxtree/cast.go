package boxtree

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
)

const (
	whole = 1 << 32 // the fraction 1
	// castSlack, in quanta, is one for rounding the start, one for rounding the
	// motion, and one for rounding a fraction of the motion.
	castSlack = 3
)

// Cast sweeps a box of half-size extent, zero for a ray, from a point along by.
// It visits the items whose boxes it meets, the nearer child of each node first.
//
// visit returns the greatest fraction of by that is still of interest, or a
// negative one to stop. That starts at 1 and never grows. A box entered at
// exactly that fraction is still visited.
//
// The start and every item must be within ±262,144 m, and by within ±524,000 m.
func (x Index) Cast(from, by, extent fixed.Vec, visit func(item uint32) fixed.Q32) {
	if x.blank() {
		return
	}
	var c cast
	c.index = x
	c.x.init(from.X, by.X, extent.X)
	c.y.init(from.Y, by.Y, extent.Y)
	c.x.pace, c.y.pace = c.x.sign*c.y.length, c.y.sign*c.x.length
	c.clip(whole)
	c.walk(top, visit)
}

// cast measures time in units of 1/(x.length*y.length) of the motion, so that the
// time to reach a side is an exact product, with no division.
type cast struct {
	index       Index
	x, y        track
	fraction    int64
	deadline    uint64 // the time at fraction
	lows, highs uint64 // the bounds of the sweep up to fraction
}

// track is a cast along one axis, in quanta.
type track struct {
	low, high    int64 // the sides of the swept box at the start
	length, sign int64 // length is at least 1
	pace         int64 // the time to advance by one quantum; has the sign
}

func (t *track) init(from, by, extent fixed.Q32) {
	start := int64(floor(from))
	// Capped so that a distance fits 32 bits. A box this large covers the range.
	half := min(int64(extent)>>quantumShift+1+castSlack, span)
	t.low, t.high = start-half, start+half
	t.sign = int64(by)>>63 | 1
	t.length = min(int64(uint64(int64(by)*t.sign)>>quantumShift)+1, span-1)
}

// swept returns the sides, as a Rect has them, of the sweep up to a fraction.
func (t *track) swept(fraction int64) (low, high uint64) {
	moved := t.length * fraction >> 32 * t.sign
	return uint64(span - max(t.low+min(moved, 0), 1)), uint64(min(t.high+max(moved, 0), span-1))
}

// during returns the times between which the box overlaps two sides of a Rect.
func (t *track) during(low, high uint32) (enter, leave int64) {
	a, b := (span-int64(low)-t.high)*t.pace, (int64(high)-t.low)*t.pace
	return min(a, b), max(a, b)
}

func (c *cast) clip(fraction int64) {
	c.fraction = fraction
	hi, lo := bits.Mul64(uint64(c.x.length*c.y.length), uint64(fraction))
	c.deadline = hi<<32 | lo>>32
	left, right := c.x.swept(fraction)
	down, up := c.y.swept(fraction)
	c.lows, c.highs = left|down<<32, right|up<<32
}

// walk reports whether to go on.
func (c *cast) walk(n uint32, visit func(item uint32) fixed.Q32) bool {
	entries := c.index.node(n)
	var q queue
	size := 0
	for slots := entries.overlapping(c.lows, c.highs); slots != 0; slots &= slots - 1 {
		slot := bits.TrailingZeros32(slots) % fanOut
		r := &entries[slot].rect
		enterX, leaveX := c.x.during(r.left, r.right)
		enterY, leaveY := c.y.during(r.down, r.up)
		enter := max(enterX, enterY, 0)
		q[size&(fanOut-1)] = key(uint64(enter), slot)
		size += int(bit(enter <= min(leaveX, leaveY)))
	}
	for ; size > 0; size-- {
		enter, slot := q.pop(size)
		if enter > c.deadline {
			break
		}
		ref := entries[slot].ref
		if ref < itemFlag {
			if !c.walk(ref, visit) {
				return false
			}
		} else if fraction := int64(visit(ref - itemFlag)); fraction < 0 {
			return false
		} else if fraction < c.fraction {
			c.clip(fraction)
		}
	}
	return true
}
