package portable

const (
	// declined is found for a pair that package geom must collide.
	declined = -1
	// slack exceeds the rounding of a gap, so that none is found past the margin.
	slack = 16
	// minSpan is the least distance whose direction is good to 22 bits.
	minSpan = 1 << 22
)

// batch is up to eight pairs of circles and upright rectangles. It gives the manifolds
// of geom.Collide, to within rounding. Each pair counts length in its own power of
// two, in which its sizes and distance sum to less than 2^30.
type batch struct {
	a, b figures
	// x and y lead from A's middle to B's.
	x, y         column
	margin, bias column

	// found counts the points. A lone one is in both places.
	found, normalX, normalY column
	points                  [2]spots

	pair, coarseness column
	count            int32
}

type figures struct{ cos, sin, halfX, halfY, radius column }

// spots are points of manifolds, from A's middle.
type spots struct{ x, y, gap, feature column }

type vec struct{ x, y int32 }

func (v vec) neg() vec      { return vec{-v.x, -v.y} }
func (v vec) left() vec     { return vec{-v.y, v.x} }
func (v vec) right() vec    { return vec{v.y, -v.x} }
func (v vec) swapped() vec  { return vec{v.y, v.x} }
func (v vec) add(w vec) vec { return vec{v.x + w.x, v.y + w.y} }

func (v vec) dot(w vec) int32   { return fine(mul(v.x, w.x) + mul(v.y, w.y)) }
func (v vec) cross(w vec) int32 { return fine(mul(v.x, w.y) - mul(v.y, w.x)) }
func (v vec) scale(n int32) vec { return vec{fine(mul(v.x, n)), fine(mul(v.y, n))} }

// seen returns w in axes of which the unit vector v is the first, and turned the reverse.
func (v vec) seen(w vec) vec { return vec{v.dot(w), v.cross(w)} }
func (v vec) turned(w vec) vec {
	return vec{fine(mul(v.x, w.x) - mul(v.y, w.y)), fine(mul(v.y, w.x) + mul(v.x, w.y))}
}

type spot struct {
	at           vec
	gap, feature int32
}

func (s *spots) set(i int, p spot) {
	s.x[i], s.y[i], s.gap[i], s.feature[i] = p.at.x, p.at.y, p.gap, p.feature
}

// round collides a circle with a circle or a rectangle.
func (k *batch) round(i int) {
	i &= lanes - 1
	offset := vec{k.x[i], k.y[i]}
	axis, half, toCircle := vec{k.a.cos[i], k.a.sin[i]}, vec{k.a.halfX[i], k.a.halfY[i]}, offset
	flipped := k.b.halfX[i]|k.b.halfY[i] > 0
	if flipped {
		axis, half, toCircle = vec{k.b.cos[i], k.b.sin[i]}, vec{k.b.halfX[i], k.b.halfY[i]}, offset.neg()
	}
	local := axis.seen(toCircle)
	x, y := abs(local.x)-half.x, abs(local.y)-half.y
	normal, distance, corner := vec{0, fineOne}, max(x, y), min(x, y) > 0
	if corner {
		distance = hypot(x, y)
		normal = vec{ratio(x, distance), ratio(y, distance)}
	} else if x > y {
		normal = vec{fineOne, 0}
	}
	if local.x < 0 {
		normal.x = -normal.x
	}
	if local.y < 0 {
		normal.y = -normal.y
	}
	normal = axis.turned(normal)
	gap := distance - k.a.radius[i] - k.b.radius[i]
	center, reach := offset, -k.b.radius[i]-gap>>1
	if flipped {
		normal, center, reach = normal.neg(), vec{0, 0}, k.a.radius[i]+gap>>1
	}
	p := spot{center.add(normal.scale(reach)), gap, 0}
	k.points[0].set(i, p)
	k.points[1].set(i, p)
	k.normalX[i], k.normalY[i], k.found[i] = normal.x, normal.y, 1
	if gap > k.margin[i] {
		k.found[i] = 0
	} else if corner && distance < minSpan {
		k.found[i] = declined
	}
}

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
func (k *batch) square(i int) {
	i &= lanes - 1
	offset, margin := vec{k.x[i], k.y[i]}, k.margin[i]
	axisA, halfA := vec{k.a.cos[i], k.a.sin[i]}, vec{k.a.halfX[i], k.a.halfY[i]}
	axisB, halfB := vec{k.b.cos[i], k.b.sin[i]}, vec{k.b.halfX[i], k.b.halfY[i]}
	along := axisA.seen(axisB)
	v, fromB := newView(axisA, along, offset, halfA, halfB), newView(axisB, vec{along.x, -along.y}, offset.neg(), halfB, halfA)
	heightA, heightB := max(v.heights.x, v.heights.y), max(fromB.heights.x, fromB.heights.y)
	flipped := heightB > heightA+k.bias[i]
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

	k.normalX[i], k.normalY[i], k.found[i] = v.axis.x, v.axis.y, 2
	if p.gap > margin {
		p, k.found[i] = q, 1
	} else if q.gap > margin || from == to {
		q, k.found[i] = p, 1
	}
	k.points[0].set(i, p)
	k.points[1].set(i, q)
	if height := max(heightA, heightB); height <= margin && (from > to || min(lowGap, highGap) > height+k.bias[i]) {
		k.found[i] = declined
	} else if max(height, p.gap) > margin {
		k.found[i] = 0
	}
}

// flipped exchanges the roles of A and B.
func (p spot) flipped(offset vec) spot {
	return spot{p.at.add(offset), p.gap, p.feature>>8 | p.feature&0xff<<8}
}
