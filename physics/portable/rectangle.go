package portable

import "github.com/shadowtick/shadowtick/internal/geom"

// view is a pair of rectangles in the axes of one of them.
type view struct {
	// axis is its own first axis in the world, and along the other's.
	axis, along vec
	// middle is the other's, and own and other are the half sizes.
	middle, own, other vec
	// heights are how far the other lies beyond the sides across each axis.
	heights vec
}

func newView(axis, along, offset, own, other vec) view {
	middle, slant := axis.seen(offset), vec{abs(along.x), abs(along.y)}
	heights := vec{abs(middle.x) - own.x - slant.dot(other), abs(middle.y) - own.y - slant.dot(other.swapped())}
	return view{axis, along, middle, own, other, heights}
}

// face turns the view by quarters until its first axis is the normal of the side that
// separates best, and returns that side.
func (v *view) face() int32 {
	side := int32(1)
	if v.heights.x <= v.heights.y {
		side, v.axis, v.along, v.middle, v.own = 2, v.axis.left(), v.along.right(), v.middle.right(), v.own.swapped()
	}
	if v.middle.x < 0 {
		side, v.axis, v.along, v.middle = side^2, v.axis.neg(), v.along.neg(), v.middle.neg()
	}
	return side
}

// opposite returns the other's side that faces back, its normal, and its ends from the lower.
func (v *view) opposite() (side int32, normal, low, high vec) {
	side, normal = 1, v.along
	half := v.other
	if abs(normal.x) <= abs(normal.y) {
		side, normal, half = 2, normal.left(), half.swapped()
	}
	if normal.x > 0 {
		side, normal = side^2, normal.neg()
	}
	center, reach := v.middle.add(normal.scale(half.x)), normal.left().scale(half.y)
	return side, normal, center.add(reach), center.add(reach.neg())
}

// square collides two rectangles. It declines where corner meets corner.
func (k *batch) square(i int, outlines []outline, contacts []contact) {
	i &= lanes - 1
	a, b, offset := outlines[k.a[i]].at(k.scale[i]), outlines[k.b[i]].at(k.scale[i]), vec{k.x[i], k.y[i]}
	along, margin, bias := a.axis.seen(b.axis), k.margin(i), int32(geom.FaceBias)>>k.scale[i]
	v, fromB := newView(a.axis, along, offset, a.half, b.half), newView(b.axis, vec{along.x, -along.y}, offset.neg(), b.half, a.half)
	heightA, heightB := max(v.heights.x, v.heights.y), max(fromB.heights.x, fromB.heights.y)
	flipped := heightB > heightA+bias
	if flipped {
		v = fromB
	}
	own := v.face()
	other, normal, low, high := v.opposite()

	// Clip the other's side to the part that lies over this one.
	slope := ratio(abs(normal.y), -normal.x)
	if normal.y < 0 {
		slope = -slope
	}
	from, to := max(low.y, -v.own.y), min(high.y, v.own.y)
	lowGap, highGap := low.x-v.own.x+fine(mul(slope, from-low.y)), high.x-v.own.x+fine(mul(slope, to-high.y))
	p := spot{v.axis.turned(vec{v.own.x + lowGap>>1, from}), lowGap, own<<8 | (other+1)&3}
	q := spot{v.axis.turned(vec{v.own.x + highGap>>1, to}), highGap, (own+1)&3<<8 | other}
	if flipped {
		v.axis, p, q = v.axis.neg(), q.flipped(offset), p.flipped(offset)
	}

	k.found[i] = 2
	if p.gap > margin {
		p, k.found[i] = q, 1
	} else if q.gap > margin || from == to {
		q, k.found[i] = p, 1
	}
	k.record(i, &contacts[k.pair[i]], a.arm, b.arm, v.axis, p, q)
	if height := max(heightA, heightB); height <= margin && (from > to || min(lowGap, highGap) > height+bias) {
		k.found[i] = declined
	} else if max(height, p.gap) > margin {
		k.found[i] = 0
	}
}

// flipped exchanges the roles of A and B.
func (p spot) flipped(offset vec) spot {
	return spot{p.at.add(offset), p.gap, p.feature>>8 | p.feature&0xff<<8}
}
