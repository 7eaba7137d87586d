package portable

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/scaled"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// shapeContact fills in the pure numbers of a contact's lane, and makes room in
// its island's range for its impulses. Between two bodies that nothing can move,
// they all stay zero.
func (s *stepper) shapeContact(f *solve.Frame, c *contact) {
	k, i := s.laneOf(c)
	a, b, m := &s.members[c.a], &s.members[c.b], &c.manifold
	k.a[i], k.b[i] = c.a, c.b
	shareA, shareB := shares(f.Bodies[a.body].InvMass, f.Bodies[b.body].InvMass)
	if shareA == 0 && shareB == 0 {
		return
	}
	x, y := toFine(m.Normal.X), toFine(m.Normal.Y)
	k.normalX[i], k.normalY[i], k.shareA[i], k.shareB[i] = x, y, shareA, shareB
	k.friction[i] = int32(f.Pairs[c.pair].Friction >> (32 - wideBits))
	agilityA, agilityB := fine(mul(shareA, a.agility)), fine(mul(shareB, b.agility))

	p, q, t := &k.points[0], &k.points[1], &k.tangent
	deepest := 0
	if m.Count == 2 && m.Points[1].Separation < m.Points[0].Separation {
		deepest = 1
	}
	for j := range m.Count {
		ax, ay := a.overSize(c.fromA, m.Points[j].Anchor)
		bx, by := b.overSize(c.fromB, m.Points[j].Anchor)
		k.points[j].set(i, fine(mul(ax, y)-mul(ay, x)), fine(mul(bx, y)-mul(by, x)), agilityA, agilityB)
		if j == deepest {
			t.set(i, fine(mul(ax, x)+mul(ay, y)), fine(mul(bx, x)+mul(by, y)), agilityA, agilityB)
		}
	}
	p.drag[i], q.drag[i], k.gain[i] = p.turning(i, t), q.turning(i, t), wideOne
	if m.Count == 2 {
		coupling := wideOne + p.turning(i, &q.row)
		p.yield[i], q.yield[i] = fine(mul(p.mass[i], coupling)), fine(mul(q.mass[i], coupling))
		k.gain[i] = int32(wideOne * wideOne / uint64(max(wideOne-wide(mul(p.yield[i], q.yield[i])), wideOne/maxGain)))
	}

	turn := max(abs(p.turnA[i]), abs(q.turnA[i]), abs(t.turnA[i]), abs(p.turnB[i]), abs(q.turnB[i]), abs(t.turnB[i]))
	leverage := bits.Len32(uint32(turn >> wideBits))
	k.maxImpulse[i] = maxSpeed >> leverage
	lead := s.lead(c.a, c.b)
	lead.pace = max(lead.pace, ldexp(max(c.warm[0], c.warm[1], abs(c.warm[2])), leverage))
}

// shares returns each of two inverse masses over their sum, in 2.30.
func shares(a, b scaled.Number) (shareA, shareB int32) {
	switch {
	case a.IsZero() && b.IsZero():
		return 0, 0
	case a == b:
		return fineOne / 2, fineOne / 2
	case a.IsZero():
		return 0, fineOne
	case b.IsZero():
		return fineOne, 0
	}
	shareA = int32((a.Div(a.Add(b)).Scale(2*fineOne) + 1) / 2)
	return shareA, fineOne - shareA
}

// overSize returns the arm from + anchor over the body's size, in 2.30.
func (m *member) overSize(from, anchor fixed.Vec) (x, y int32) {
	const up = 32 - fineBits - minSize
	down := uint(m.size+32-fineBits+up) % 64
	return int32((from.X + anchor.X) << up >> down), int32((from.Y + anchor.Y) << up >> down)
}

func (r *row) set(i int, armA, armB, agilityA, agilityB int32) {
	r.armA[i], r.armB[i] = armA, armB
	r.turnA[i], r.turnB[i] = fine(mul(armA, agilityA)), fine(mul(armB, agilityB))
	r.mass[i] = int32(fineOne * wideOne / uint64(wideOne+r.turning(i, r)))
}

// turning returns the speed in another row that a unit of impulse in r gives by
// turning the bodies, in 12.20.
func (r *row) turning(i int, other *row) int32 {
	return fine(mul(r.turnA[i], other.armA[i]) + mul(r.turnB[i], other.armB[i]))
}
