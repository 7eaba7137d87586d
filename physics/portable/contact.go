package portable

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/scaled"
	"github.com/shadowtick/shadowtick/internal/solve"
)

const (
	// maxPushSpeed is how fast an overlap may be undone, in metres a second.
	maxPushSpeed = 3 * fixed.One
	// partingGap is how far shapes that touch must part before they no longer do.
	partingGap = fixed.One / 200

	// A contact bounces if it closes faster than its bodies' forces would make it
	// in 1/bounceRate of a second. That speed is kept within these bounds.
	bounceRate                     = 10
	minBounceSpeed, maxBounceSpeed = fixed.One / 64, fixed.One
)

// contact is a pair that has manifold points. A lone point is in both places.
type contact struct {
	// arms lead from A's centre of mass to the points, and apart to it from B's.
	arms  [2]fixed.Vec
	apart fixed.Vec
	// These are in 2.30, but for friction in 12.20.
	normalX, normalY, shareA, shareB, friction, restitution int32

	gaps [2]fixed.Q32
	// warm has the last impulses of the two points and of friction.
	warm  [3]fixed.Q32
	count int32
}

func (s *stepper) part(pair int) {
	s.links[pair], s.frame.Pairs[pair].Contact = link{}, solve.Contact{}
}

// meet completes a contact that has its manifold, with arms from the middle of A's outline.
func (s *stepper) meet(pair int, first, second uint16) {
	p, c, l := &s.frame.Pairs[pair], &s.contacts[pair], &s.links[pair]
	a, b := &s.outlines[p.A], &s.outlines[p.B]
	c.arms[0], c.arms[1] = plus(c.arms[0], a.arm), plus(c.arms[1], a.arm)
	c.apart = minus(minus(a.middle, a.arm), minus(b.middle, b.arm))
	l.a.body, l.a.role, l.a.size = a.body, a.role, sizeAbove(roughLen(c.arms[0])|roughLen(c.arms[1]))
	l.b.body, l.b.role, l.b.size = b.body, b.role, sizeAbove(roughLen(plus(c.arms[0], c.apart))|roughLen(plus(c.arms[1], c.apart)))
	c.shareA, c.shareB = shares(a.invMass, b.invMass)
	c.friction, c.restitution = int32(p.Friction>>(32-wideBits)), toFine(p.Restitution)

	old := &p.Contact
	c.warm[0], _ = old.Warm(first)
	c.warm[1], c.warm[2] = 0, old.TangentImpulse[0]
	if c.count == 2 {
		c.warm[1], _ = old.Warm(second)
	} else {
		second = 0
	}
	old.Points, old.Features[0], old.Features[1] = uint16(c.count), first, second
}

// shares returns each of two inverse masses over their sum, in 2.30.
func shares(a, b scaled.Number) (shareA, shareB int32) {
	switch {
	case a.IsZero() && b.IsZero():
		return 0, 0
	case a.IsZero():
		return 0, fineOne
	case b.IsZero():
		return fineOne, 0
	}
	x, powerX := a.Parts()
	y, powerY := b.Parts()
	const down = 53 - 33
	x, y = x>>min(uint(down+max(powerY-powerX, 0)), 63), y>>min(uint(down+max(powerX-powerY, 0)), 63)
	shareA = int32((uint64(x)<<fineBits + uint64(x+y)/2) / uint64(x+y))
	return shareA, fineOne - shareA
}

// loadBlocks fills in the part of each lane that is in its island's units.
func (s *stepper) loadBlocks(from, to int) {
	subRate := s.tempo.subRate >> 32
	widest := fixed.Max / subRate
	for index := range s.blocksOf(from, to) {
		k := &s.blocks[index]
		p, q := &k.points[0], &k.points[1]
		for i := range min(int(k.count), lanes) {
			c := &s.contacts[s.order[index*lanes+i]]
			unit, limit := s.unit(s.lead(k.a[i], k.b[i])), k.maxImpulse[i]
			k.unit[i], k.maxPush[i] = int32(unit), toUnits(maxPushSpeed, unit)
			p.gap[i] = int32(clamp(shiftDown(clamp(c.gaps[0], widest)*subRate, unit), maxGap))
			q.gap[i] = int32(clamp(shiftDown(clamp(c.gaps[1], widest)*subRate, unit), maxGap))
			p.impulse[i], q.impulse[i] = min(toUnits(c.warm[0], unit), limit), min(toUnits(c.warm[1], unit), limit)
			k.tangent.impulse[i] = clamp(toUnits(c.warm[2], unit), limit)
			// The first warm start adds these impulses, which belong to the last step.
			p.total[i], q.total[i] = -p.impulse[i], -q.impulse[i]
			if c.restitution > 0 {
				s.loadRebounds(c, k, i)
			}
		}
		if k.bouncy && !s.bouncy.Load() {
			s.bouncy.Store(true)
		}
	}
}

// loadRebounds decides on a bounce by the speed before the step's forces, or a
// resting body would hop. It takes the speed after them for the bounce itself,
// since a body that bounces spends the step standing still.
func (s *stepper) loadRebounds(c *contact, k *block, i int) {
	a, b := &s.members[k.a[i]], &s.members[k.b[i]]
	forced := max(roughLen(a.gain), roughLen(b.gain)) * fixed.Q32(s.tempo.rate) / bounceRate
	threshold := toUnits(forced.Clamp(minBounceSpeed, maxBounceSpeed), int(k.unit[i]))
	var before, after [2]int32
	before[0], before[1] = k.speeds(i, &s.velocities[k.a[i]], &s.velocities[k.b[i]])
	after[0], after[1] = k.speeds(i, &a.free, &b.free)
	for j := range c.count {
		if before[j] < -threshold {
			k.points[j].rebound[i], k.bouncy = min(fine(mul(c.restitution, -after[j])), maxGap), true
		}
	}
}

func (s *stepper) storeContacts(from, to int) {
	for pair := from; pair < to; pair++ {
		place := s.places[pair]
		if place < 0 {
			continue
		}
		k, i, c, kept := &s.blocks[uint32(place)/lanes], int(place)&(lanes-1), &s.contacts[pair], &s.frame.Pairs[pair].Contact
		p, q, unit := &k.points[0], &k.points[1], int(k.unit[i])
		kept.NormalImpulse[0], kept.NormalImpulse[1] = fromUnits(p.impulse[i], unit), fromUnits(q.impulse[i], unit)
		kept.TangentImpulse[0] = fromUnits(k.tangent.impulse[i], unit)
		// The impulse of a bounce is no guess at the next one.
		if k.bouncy && k.bounces(i) {
			kept.NormalImpulse, kept.TangentImpulse = [2]fixed.Q32{}, [2]fixed.Q32{}
		}
		began, reach := kept.Touching == 0, partingGap
		if began {
			reach = 0
		}
		first, second := touches(p.pushed(i), c.gaps[0], reach), touches(q.pushed(i), c.gaps[1], reach)&uint16(c.count>>1)
		if kept.Touching = first + second; began && kept.Touching > 0 {
			s.touch(pair, c.arms[1-first], c.arms[second], fromUnits(p.pushed(i), unit)+fromUnits(q.pushed(i), unit))
		}
	}
}

// touches returns 1 or 0.
func touches(pushed int32, gap, reach fixed.Q32) uint16 {
	return uint16(uint64(-fixed.Q32(pushed)|(gap-reach-1)) >> 63)
}

// touch describes a contact that began, midway between two arms.
func (s *stepper) touch(pair int, from, to fixed.Vec, impulse fixed.Q32) {
	p, c := &s.frame.Pairs[pair], &s.contacts[pair]
	a, b := &s.outlines[p.A], &s.outlines[p.B]
	p.Touch = solve.Touch{
		Point:   plus(minus(a.middle, a.arm), fixed.Vec{X: (from.X + to.X) / 2, Y: (from.Y + to.Y) / 2}),
		Normal:  fixed.Vec{X: fixed.Q32(c.normalX) << (32 - fineBits), Y: fixed.Q32(c.normalY) << (32 - fineBits)},
		Impulse: scaled.From(impulse).Div(a.invMass.Add(b.invMass)).Q32(),
	}
}
