package portable

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/scaled"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// maxCoarseness keeps a batch's lengths good to 0.2 µm. It leaves a pair whose sizes
// and distance sum to 64 m to package geom.
const maxCoarseness = 8

// form is how a shape is collided. Those of a pair can be joined with |.
type form uint8

const (
	circle    form = 1
	rectangle form = 2
	other     form = 4
)

// outline is what the narrow phase needs of a shape and its body.
type outline struct {
	// middle is in the world, and arm leads to it from the centre of mass.
	middle, arm, half fixed.Vec
	radius            fixed.Q32
	invMass           scaled.Number
	cos, sin          int32
	body              int32
	form              form
	role              role
}

func (s *stepper) outlineShapes(from, to int) {
	for i := from; i < to; i++ {
		shape, o := &s.frame.Shapes[i], &s.outlines[i]
		b := &s.frame.Bodies[shape.Body]
		middle, half, plain := shape.Hull.Plain(b.Pose)
		switch {
		case !plain:
			o.form, middle = other, b.Pose.Position
		case shape.Hull.Count == 1:
			o.form, o.cos, o.sin = circle, fineOne, 0
		default:
			o.form, o.cos, o.sin = rectangle, int32((b.Pose.Rot.Cos+2)>>2), int32((b.Pose.Rot.Sin+2)>>2)
		}
		o.middle, o.arm, o.half, o.radius = middle, minus(middle, b.Center), half, shape.Hull.Radius
		o.invMass, o.body, o.role = b.InvMass, shape.Body, roleOf(b)
	}
}

// collidePairs sets the link of each pair, and the contact of each that has points.
func (s *stepper) collidePairs(from, to int) {
	var batches [2]batch
	for i := from; i < to; i++ {
		p := &s.frame.Pairs[i]
		a, b := &s.outlines[p.A], &s.outlines[p.B]
		forms := a.form | b.form
		k := &batches[forms&circle]
		if forms >= other || min(a.role, b.role) != dynamic && s.frame.Seamed(p) || !k.add(i, a, b) {
			s.collideHulls(i)
		} else if k.count == lanes {
			s.collideBatch(k, forms&circle != 0)
		}
	}
	s.collideBatch(&batches[0], false)
	s.collideBatch(&batches[circle], true)
}

// add declines a pair that is too large.
func (k *batch) add(pair int, a, b *outline) bool {
	offset := minus(b.middle, a.middle)
	extent := abs(offset.X) + abs(offset.Y) + a.half.X + a.half.Y + a.radius + b.half.X + b.half.Y + b.radius + solve.Margin
	down := uint(bits.Len64(uint64(extent>>fineBits))) % 64
	if down > maxCoarseness {
		return false
	}
	i := k.count & (lanes - 1)
	k.count++
	k.pair[i], k.coarseness[i] = int32(pair), int32(down)
	k.x[i], k.y[i] = int32(offset.X>>down), int32(offset.Y>>down)
	k.margin[i], k.bias[i] = int32(solve.Margin>>down)-slack, int32(geom.FaceBias>>down)
	k.a.set(i, a, down)
	k.b.set(i, b, down)
	return true
}

func (f *figures) set(i int32, o *outline, down uint) {
	f.cos[i], f.sin[i] = o.cos, o.sin
	f.halfX[i], f.halfY[i], f.radius[i] = int32(o.half.X>>down), int32(o.half.Y>>down), int32(o.radius>>down)
}

// collideBatch leaves the batch empty.
func (s *stepper) collideBatch(k *batch, round bool) {
	s.kernel.collide(k, round)
	for i := range min(int(k.count), lanes) {
		pair := int(k.pair[i])
		if k.found[i] == declined {
			s.collideHulls(pair)
			continue
		}
		if k.found[i] == 0 {
			s.part(pair)
			continue
		}
		c, up, p, q := &s.contacts[pair], uint(k.coarseness[i])%64, &k.points[0], &k.points[1]
		c.count, c.normalX, c.normalY = k.found[i], k.normalX[i], k.normalY[i]
		c.gaps[0], c.gaps[1] = fixed.Q32(p.gap[i])<<up, fixed.Q32(q.gap[i])<<up
		c.arms[0] = fixed.Vec{X: fixed.Q32(p.x[i]) << up, Y: fixed.Q32(p.y[i]) << up}
		c.arms[1] = fixed.Vec{X: fixed.Q32(q.x[i]) << up, Y: fixed.Q32(q.y[i]) << up}
		s.meet(pair, uint16(p.feature[i]), uint16(q.feature[i]))
	}
	k.count = 0
}

// collideHulls is the way for any pair.
func (s *stepper) collideHulls(pair int) {
	var m geom.Manifold
	p, c := &s.frame.Pairs[pair], &s.contacts[pair]
	s.frame.Collide(p, solve.Margin, &m)
	if m.Count == 0 {
		s.part(pair)
		return
	}
	a := &s.outlines[p.A]
	origin, first, last := minus(s.frame.Bodies[a.body].Pose.Position, a.middle), &m.Points[0], &m.Points[m.Count-1]
	c.count, c.normalX, c.normalY = int32(m.Count), toFine(m.Normal.X), toFine(m.Normal.Y)
	c.arms, c.gaps = [2]fixed.Vec{plus(origin, first.Anchor), plus(origin, last.Anchor)}, [2]fixed.Q32{first.Separation, last.Separation}
	s.meet(pair, uint16(first.Feature), uint16(last.Feature))
}
