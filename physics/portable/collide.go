package portable

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// maxExtent keeps a batch's lengths good to 0.2 µm. Package geom collides a pair
// whose sizes and distance sum to more.
const maxExtent = 64 * fixed.One

// outline is what the narrow phase needs of a shape and its body.
type outline struct {
	// middle is in the world.
	middle fixed.Vec
	// extent sums the lengths below. It is maxExtent for a hull that batches do not take.
	extent fixed.Q32
	body   int32
	role   role
	round  bool

	// axis is in 2.30. The rest count 2^scale steps of 32.32.
	axis, half vec
	// arm leads from the centre of mass to the middle.
	arm           vec
	radius, scale int32
}

func (s *stepper) outlineShapes(from, to int) {
	for i := from; i < to; i++ {
		shape, o := &s.frame.Shapes[i], &s.outlines[i]
		b, radius := &s.frame.Bodies[shape.Body], shape.Hull.Radius
		middle, half, plain := shape.Hull.Plain(b.Pose)
		o.middle, o.extent, o.body, o.role, o.round = middle, maxExtent, shape.Body, roleOf(b), shape.Hull.Count == 1
		if !plain {
			continue
		}
		arm := minus(middle, b.Center)
		o.extent = half.X + half.Y + radius + abs(arm.X) + abs(arm.Y)
		o.scale = scaleOf(o.extent)
		o.half, o.arm, o.radius = shrink(half, o.scale), shrink(arm, o.scale), int32(radius>>(o.scale&63))
		o.axis = vec{int32((b.Pose.Rot.Cos + 2) >> 2), int32((b.Pose.Rot.Sin + 2) >> 2)} //shadowtick:allow two steps, to round
		if o.round {
			o.axis = vec{fineOne, 0}
		}
	}
}

// collidePairs sets the link of each pair, and the contact of each that has points.
func (s *stepper) collidePairs(from, to int) {
	var squares, rounds batch
	rounds.hasCircles = true
	for pair := from; pair < to; pair++ {
		p := &s.frame.Pairs[pair]
		a, b := &s.outlines[p.A], &s.outlines[p.B]
		offset := minus(b.middle, a.middle)
		extent := abs(offset.X) + abs(offset.Y) + a.extent + b.extent + solve.Margin
		// Any other piece of ground is a segment, which has maxExtent.
		if extent >= maxExtent || min(a.role, b.role) != dynamic && s.frame.Seamed(p) {
			s.collideHulls(int32(pair))
			continue
		}
		k := &squares
		if a.round || b.round {
			k = &rounds
		}
		i, scale := k.count&(lanes-1), scaleOf(extent)
		k.pair[i], k.a[i], k.b[i], k.scale[i] = int32(pair), p.A, p.B, scale
		k.x[i], k.y[i] = int32(offset.X>>(scale&63)), int32(offset.Y>>(scale&63))
		if k.count++; k.count == lanes {
			s.collideBatch(k)
		}
	}
	s.collideBatch(&squares)
	s.collideBatch(&rounds)
}

// collideBatch leaves the batch empty.
func (s *stepper) collideBatch(k *batch) {
	s.kernel.collide(k, s.outlines, s.contacts)
	for i := range min(int(k.count), lanes) {
		switch k.found[i] {
		case declined:
			s.collideHulls(k.pair[i])
		case 0:
			s.part(k.pair[i])
		default:
			s.meet(k.pair[i], k.features[i], k.sizeA[i], k.sizeB[i])
		}
	}
	k.count = 0
}

// collideHulls is the way for any pair.
func (s *stepper) collideHulls(pair int32) {
	var m geom.Manifold
	p, c := &s.frame.Pairs[pair], &s.contacts[pair]
	s.frame.Collide(p, solve.Margin, &m)
	if m.Count == 0 {
		s.part(pair)
		return
	}
	a, b := s.bodiesOf(p)
	first, last := &m.Points[0], &m.Points[m.Count-1]
	armsFrom := func(center fixed.Vec) (arms [2]vec, scale int32) {
		origin := minus(a.Pose.Position, center)
		one, other := plus(origin, first.Anchor), plus(origin, last.Anchor)
		scale = scaleOf(roughLen(one) | roughLen(other))
		return [2]vec{shrink(one, scale), shrink(other, scale)}, scale
	}
	c.armsA, c.scaleA = armsFrom(a.Center)
	c.armsB, c.scaleB = armsFrom(b.Center)
	c.gapScale = scaleOf(abs(first.Separation) | abs(last.Separation))
	c.gaps = [2]int32{int32(first.Separation >> c.gapScale), int32(last.Separation >> c.gapScale)}
	c.count, c.normal = int32(m.Count), vec{toFine(m.Normal.X), toFine(m.Normal.Y)}
	features := int32(first.Feature | m.Points[1].Feature<<16)
	s.meet(pair, features, sizeAbove(c.armsA[0], c.armsA[1], c.scaleA), sizeAbove(c.armsB[0], c.armsB[1], c.scaleB))
}

func (s *stepper) bodiesOf(p *solve.Pair) (a, b *solve.Body) {
	return &s.frame.Bodies[s.outlines[p.A].body], &s.frame.Bodies[s.outlines[p.B].body]
}
