package portable

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
)

// A contact bounces if it closes faster than its bodies' forces would make it
// in 1/bounceRate of a second. That speed is kept within these bounds.
const (
	bounceRate                     = 10
	minBounceSpeed, maxBounceSpeed = fixed.One / 64, fixed.One
)

// maxPushSpeed is how fast an overlap may be undone, in metres a second.
const maxPushSpeed = 3 * fixed.One

// shapeBlocks fills in the pure numbers of each lane, and makes room in its island's
// range for its impulses.
func (s *stepper) shapeBlocks(from, to int) {
	for index := range s.blocksOf(from, to) {
		k := &s.blocks[index]
		k.count, k.bouncy = 0, false
		for i, pair := range (*column)(s.order[index*lanes:]) {
			if pair < 0 {
				pair = k.pair[0]
			} else {
				k.count++
			}
			l := &s.links[pair]
			k.pair[i], k.a[i], k.b[i] = pair, s.memberOf[l.a.body]-1, s.memberOf[l.b.body]-1
		}
		s.kernel.shape(s.blocks[index:index+1], s.contacts, s.members)
		for i := range min(int(k.count), lanes) {
			if k.unit[i] > minUnit {
				s.require(s.lead(k.a[i], k.b[i]), k.unit[i])
			}
		}
	}
}

// shape makes the rows of lane i, and sets its unit to the finest that it can do with.
// Friction acts at the deeper point.
func (k *block) shape(i int, contacts []contact, members []member) {
	i &= lanes - 1
	p, q, t := &k.points[0], &k.points[1], &k.tangent
	c, a, b := &contacts[k.pair[i]], &members[k.a[i]], &members[k.b[i]]
	normal := c.normal
	k.normalX[i], k.normalY[i], k.friction[i] = normal.x, normal.y, c.friction
	k.shareA[i], k.shareB[i] = shares(a, b)
	agilityA, agilityB := fine(mul(k.shareA[i], a.agility)), fine(mul(k.shareB[i], b.agility))

	armA, armB := a.overSize(c.armsA[0], c.scaleA), b.overSize(c.armsB[0], c.scaleB)
	p.set(i, armA.cross(normal), armB.cross(normal), agilityA, agilityB)
	q.armA[i], q.armB[i], q.turnA[i], q.turnB[i], q.mass[i] = 0, 0, 0, 0, 0
	p.yield[i], q.yield[i], k.gain[i] = 0, 0, wideOne
	if c.count == 2 {
		secondA, secondB := a.overSize(c.armsA[1], c.scaleA), b.overSize(c.armsB[1], c.scaleB)
		q.set(i, secondA.cross(normal), secondB.cross(normal), agilityA, agilityB)
		coupling := wideOne + p.turning(i, &q.row)
		p.yield[i], q.yield[i] = fine(mul(p.mass[i], coupling)), fine(mul(q.mass[i], coupling))
		k.gain[i] = ratio(wideOne*wideOne/fineOne, max(wideOne-wide(mul(p.yield[i], q.yield[i])), wideOne/maxGain))
		if c.gaps[1] < c.gaps[0] {
			armA, armB = secondA, secondB
		}
	}
	t.set(i, armA.dot(normal), armB.dot(normal), agilityA, agilityB)
	p.drag[i], q.drag[i] = p.turning(i, t), q.turning(i, t)

	turn := max(abs(p.turnA[i]), abs(q.turnA[i]), abs(t.turnA[i]), abs(p.turnB[i]), abs(q.turnB[i]), abs(t.turnB[i]))
	leverage := bitLen(turn >> wideBits)
	k.maxImpulse[i], k.unit[i] = maxSpeed>>leverage, unitFor(c.warmBits+leverage)
	// Between two bodies that nothing can move, no impulse is allowed.
	if k.shareA[i]|k.shareB[i] == 0 {
		k.maxImpulse[i], k.unit[i] = 0, 0
	}
}

// shares returns each of two inverse masses over their sum, in 2.30.
func shares(a, b *member) (shareA, shareB int32) {
	power := max(a.power, b.power)
	x, y := a.invMass>>(power-a.power), b.invMass>>(power-b.power)
	if x+y > 0 {
		shareA = ratio(x, x+y)
		shareB = fineOne - shareA
	}
	return shareA, shareB
}

// overSize returns an arm over the body's size, in 2.30.
func (m *member) overSize(arm vec, scale int32) vec {
	up := scale - (32 - fineBits) - m.size
	return arm.up(max(up, 0)).down(max(-up, 0))
}

func (r *row) set(i int, armA, armB, agilityA, agilityB int32) {
	r.armA[i], r.armB[i] = armA, armB
	r.turnA[i], r.turnB[i] = fine(mul(armA, agilityA)), fine(mul(armB, agilityB))
	r.mass[i] = ratio(wideOne, max(wideOne+r.turning(i, r), wideOne))
}

// turning returns the speed in another row that a unit of impulse in r gives by
// turning the bodies, in 12.20.
func (r *row) turning(i int, other *row) int32 {
	return fine(mul(r.turnA[i], other.armA[i]) + mul(r.turnB[i], other.armB[i]))
}

// loadBlocks fills in the part of each lane that is in its island's units.
func (s *stepper) loadBlocks(from, to int) {
	subRate := uint64(s.tempo.subRate >> 32)
	power := bits.Len64(subRate)
	for index := range s.blocksOf(from, to) {
		s.kernel.load(s.blocks[index:index+1], s.contacts, s.members, int32(subRate<<fineBits>>power), int32(power))
		if k := &s.blocks[index]; k.points[0].rebound != (column{}) {
			s.loadRebounds(k)
		}
	}
}

// load takes the sub-steps in a second as a 2.30 number times a power of two. It
// leaves the restitution as the first rebound.
func (k *block) load(i int, contacts []contact, members []member, subRate, power int32) {
	i &= lanes - 1
	p, q, c, limit := &k.points[0], &k.points[1], &contacts[k.pair[i]], k.maxImpulse[i]
	unit := max(members[k.a[i]].unit, members[k.b[i]].unit)
	k.unit[i], k.maxPush[i] = unit, int32(maxPushSpeed>>minUnit)>>(unit-minUnit)
	p.gap[i] = rescale(fine(mul(c.gaps[0], subRate)), c.gapScale+power-unit, maxGap)
	q.gap[i] = rescale(fine(mul(c.gaps[1], subRate)), c.gapScale+power-unit, maxGap)
	up := warmScale(c.warmBits) - unit
	p.impulse[i], q.impulse[i], k.tangent.impulse[i] = rescale(c.warm[0], up, limit), rescale(c.warm[1], up, limit), rescale(c.warm[2], up, limit)
	// The first warm start adds these impulses, which belong to the last step.
	p.total[i], q.total[i] = -p.impulse[i], -q.impulse[i]
	p.rebound[i], q.rebound[i] = c.restitution, 0
}

// loadRebounds decides on a bounce by the speed before the step's forces, or a
// resting body would hop. It takes the speed after them for the bounce itself,
// since a body that bounces spends the step standing still.
func (s *stepper) loadRebounds(k *block) {
	for i, restitution := range k.points[0].rebound {
		if i >= int(k.count) {
			k.points[0].rebound[i], k.points[1].rebound[i] = k.points[0].rebound[0], k.points[1].rebound[0]
			continue
		}
		a, b := &s.members[k.a[i]], &s.members[k.b[i]]
		forced := max(roughLen(a.gain), roughLen(b.gain)) * fixed.Q32(s.tempo.rate) / bounceRate
		threshold := toUnits(forced.Clamp(minBounceSpeed, maxBounceSpeed), k.unit[i])
		var before, after [2]int32
		before[0], before[1] = k.speeds(i, &s.velocities[k.a[i]], &s.velocities[k.b[i]])
		after[0], after[1] = k.speeds(i, &a.free, &b.free)
		k.points[0].rebound[i] = 0
		for j := range s.contacts[k.pair[i]].count {
			if before[j] < -threshold {
				k.points[j].rebound[i], k.bouncy = min(fine(mul(restitution, -after[j])), maxGap), true
			}
		}
	}
	if k.bouncy && !s.bouncy.Load() {
		s.bouncy.Store(true)
	}
}
