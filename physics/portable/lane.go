package portable

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
)

// draft is what the rows of a block are made from.
type draft struct {
	a, b levers
	// points counts a manifold's. deeper is negative if the second is the deeper.
	points, deeper column
	// turn comes out as the greatest of the rows'.
	turn column
	_    int32
}

// levers are one body's arms to the two points, over its size, in 2.30.
type levers struct {
	x, y    [2]column
	agility column
}

// shapeBlocks fills in the pure numbers of each lane, and makes room in its island's
// range for its impulses.
func (s *stepper) shapeBlocks(from, to int) {
	var d draft
	var warm [lanes]fixed.Q32
	for index := range s.blocksOf(from, to) {
		k := &s.blocks[index]
		k.count, k.bouncy = 0, false
		for i, pair := range (*[lanes]int32)(s.order[index*lanes:]) {
			if pair < 0 {
				k.a[i], k.b[i] = int32(len(s.members)), int32(len(s.members))
				continue
			}
			c, l := &s.contacts[pair], &s.links[pair]
			k.count++
			k.a[i], k.b[i] = s.memberOf[l.a.body]-1, s.memberOf[l.b.body]-1
			k.normalX[i], k.normalY[i], k.shareA[i], k.shareB[i], k.friction[i] = c.normalX, c.normalY, c.shareA, c.shareB, c.friction
			d.a.set(i, &s.members[k.a[i]], c.arms[0], c.arms[1])
			d.b.set(i, &s.members[k.b[i]], plus(c.arms[0], c.apart), plus(c.arms[1], c.apart))
			d.points[i], d.deeper[i] = c.count, int32((c.gaps[1]-c.gaps[0])>>63)
			warm[i] = c.warm[0] | c.warm[1] | abs(c.warm[2])
		}
		s.kernel.shape(s.blocks[index:index+1], &d)
		for i := range min(int(k.count), lanes) {
			// Between two bodies that nothing can move, no impulse is allowed.
			if k.shareA[i]|k.shareB[i] != 0 {
				leverage := bits.Len32(uint32(d.turn[i] >> wideBits))
				k.maxImpulse[i] = maxSpeed >> (leverage & 31)
				s.expect(s.lead(k.a[i], k.b[i]), ldexp(warm[i], leverage))
			}
		}
	}
}

func (l *levers) set(i int, m *member, first, second fixed.Vec) {
	const up = 32 - fineBits - minSize
	down := uint(m.size+32-fineBits+up) % 64
	l.x[0][i], l.y[0][i] = int32(first.X<<up>>down), int32(first.Y<<up>>down)
	l.x[1][i], l.y[1][i] = int32(second.X<<up>>down), int32(second.Y<<up>>down)
	l.agility[i] = m.agility
}

// shape makes the rows of lane i. Friction acts at the deeper point.
func (k *block) shape(i int, d *draft) {
	i &= lanes - 1
	p, q, t, normal := &k.points[0], &k.points[1], &k.tangent, vec{k.normalX[i], k.normalY[i]}
	agilityA, agilityB := fine(mul(k.shareA[i], d.a.agility[i])), fine(mul(k.shareB[i], d.b.agility[i]))
	a, b := vec{d.a.x[0][i], d.a.y[0][i]}, vec{d.b.x[0][i], d.b.y[0][i]}
	p.set(i, a.cross(normal), b.cross(normal), agilityA, agilityB)
	q.armA[i], q.armB[i], q.turnA[i], q.turnB[i], q.mass[i] = 0, 0, 0, 0, 0
	p.yield[i], q.yield[i], k.gain[i] = 0, 0, wideOne
	if d.points[i] == 2 {
		secondA, secondB := vec{d.a.x[1][i], d.a.y[1][i]}, vec{d.b.x[1][i], d.b.y[1][i]}
		q.set(i, secondA.cross(normal), secondB.cross(normal), agilityA, agilityB)
		coupling := wideOne + p.turning(i, &q.row)
		p.yield[i], q.yield[i] = fine(mul(p.mass[i], coupling)), fine(mul(q.mass[i], coupling))
		k.gain[i] = ratio(wideOne*wideOne/fineOne, max(wideOne-wide(mul(p.yield[i], q.yield[i])), wideOne/maxGain))
		if d.deeper[i] < 0 {
			a, b = secondA, secondB
		}
	}
	t.set(i, a.dot(normal), b.dot(normal), agilityA, agilityB)
	p.drag[i], q.drag[i] = p.turning(i, t), q.turning(i, t)
	p.rebound[i], q.rebound[i], k.maxImpulse[i] = 0, 0, 0
	d.turn[i] = max(abs(p.turnA[i]), abs(q.turnA[i]), abs(t.turnA[i]), abs(p.turnB[i]), abs(q.turnB[i]), abs(t.turnB[i]))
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
