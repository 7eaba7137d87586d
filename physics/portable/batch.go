package portable

import (
	"github.com/shadowtick/shadowtick/internal/solve"
)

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
	// a and b index the outlines.
	pair, a, b, scale column
	// x and y lead from A's middle to B's.
	x, y column
	// These are what comes out besides the contacts. found counts the points.
	found, features, sizeA, sizeB column

	count      int32
	hasCircles bool
}

// figure is an outline in a pair's unit of length.
type figure struct {
	axis, half, arm vec
	radius          int32
}

func (o *outline) at(scale int32) figure {
	down := scale - o.scale
	return figure{o.axis, o.half.down(down), o.arm.down(down), o.radius >> down}
}

func (k *batch) margin(i int) int32 { return int32(solve.Margin)>>k.scale[i] - slack }

// spot is a point of a manifold, from A's middle.
type spot struct {
	at           vec
	gap, feature int32
}

// record makes a contact, given each body's arm to its own middle.
func (k *batch) record(i int, c *contact, armA, armB, normal vec, p, q spot) {
	scale := k.scale[i]
	armB = armB.sub(vec{k.x[i], k.y[i]})
	c.armsA[0], c.armsA[1], c.armsB[0], c.armsB[1] = armA.add(p.at), armA.add(q.at), armB.add(p.at), armB.add(q.at)
	c.normal, c.gaps[0], c.gaps[1] = normal, p.gap, q.gap
	c.scaleA, c.scaleB, c.gapScale, c.count = scale, scale, scale, k.found[i]
	k.sizeA[i], k.sizeB[i] = sizeAbove(c.armsA[0], c.armsA[1], scale), sizeAbove(c.armsB[0], c.armsB[1], scale)
	k.features[i] = p.feature
	if c.count == 2 {
		k.features[i] |= q.feature << 16
	}
}

// round collides a circle with a circle or a rectangle.
func (k *batch) round(i int, outlines []outline, contacts []contact) {
	i &= lanes - 1
	a, b, offset := outlines[k.a[i]].at(k.scale[i]), outlines[k.b[i]].at(k.scale[i]), vec{k.x[i], k.y[i]}
	axis, half, toCircle := a.axis, a.half, offset
	flipped := b.half.x|b.half.y > 0
	if flipped {
		axis, half, toCircle = b.axis, b.half, offset.neg()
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
	gap := distance - a.radius - b.radius
	center, reach := offset, -b.radius-gap>>1
	if flipped {
		normal, center, reach = normal.neg(), vec{0, 0}, a.radius+gap>>1
	}
	p := spot{center.add(normal.scale(reach)), gap, 0}
	k.found[i] = 1
	k.record(i, &contacts[k.pair[i]], a.arm, b.arm, normal, p, p)
	if gap > k.margin(i) {
		k.found[i] = 0
	} else if corner && distance < minSpan {
		k.found[i] = declined
	}
}
