package portable

const (
	lanes = 8
	// maxGain bounds the inverse of two normal rows that are nearly the same.
	maxGain = 8
)

// column has a value for each contact of a block.
type column [lanes]int32

// row is one direction in which a contact pushes.
type row struct {
	// armA and armB are the lever arms over the bodies' sizes, in 2.30.
	armA, armB column
	// turnA and turnB are the spins that a unit of impulse gives, in 12.20.
	turnA, turnB column
	// mass is the impulse that changes the row's speed by a unit, in 2.30.
	mass column
	// impulse is the sub-step's so far.
	impulse column
}

// point is a normal row. Its arms and mass are zero if the manifold lacks the point.
type point struct {
	row
	// yield is the impulse that a unit at the other point makes needless, and drag
	// the sliding speed that a unit here gives. Both are in 12.20.
	yield, drag column
	gap         column
	// rebound is the speed at which to part if the point is pushed, or 0.
	rebound column
	// total sums the impulses of the sub-steps before this one.
	total column
}

// block is up to eight contacts of one colour. Its methods are compiled to assembly:
// after a change, run go generate.
type block struct {
	// a and b index the members. Unused lanes repeat the first, and so do no harm.
	pair, a, b column
	// The normal and the bodies' shares of the inverse mass are in 2.30.
	normalX, normalY, shareA, shareB column
	points                           [2]point
	tangent                          row
	// gain is 1/(1 - the product of the yields). It and friction are in 12.20.
	gain, friction column
	// maxImpulse changes no speed by more than twice maxSpeed.
	maxImpulse    column
	maxPush, unit column

	count int32
	// bouncy says that some lane has a rebound.
	bouncy bool
	_      [27]byte // to keep the columns of the next block aligned
}

// speeds returns how fast the two points of lane i part.
func (k *block) speeds(i int, a, b *velocity) (first, second int32) {
	i &= lanes - 1
	p, q := &k.points[0], &k.points[1]
	linear := mul(k.normalX[i], b.x-a.x) + mul(k.normalY[i], b.y-a.y)
	return fine(linear + mul(p.armB[i], b.spin) - mul(p.armA[i], a.spin)), fine(linear + mul(q.armB[i], b.spin) - mul(q.armA[i], a.spin))
}

// apply gives the bodies of lane i an impulse in each row.
func (k *block) apply(i int, a, b *velocity, first, second, tangent int32) {
	i &= lanes - 1
	p, q, t := &k.points[0], &k.points[1], &k.tangent
	x := fine(mul(k.normalX[i], first+second) - mul(k.normalY[i], tangent))
	y := fine(mul(k.normalY[i], first+second) + mul(k.normalX[i], tangent))
	a.add(-fine(mul(k.shareA[i], x)), -fine(mul(k.shareA[i], y)), -wide(mul(p.turnA[i], first)+mul(q.turnA[i], second)+mul(t.turnA[i], tangent)))
	b.add(fine(mul(k.shareB[i], x)), fine(mul(k.shareB[i], y)), wide(mul(p.turnB[i], first)+mul(q.turnB[i], second)+mul(t.turnB[i], tangent)))
}

// stop returns the impulses that bring lane i's speeds, with a bias added to each,
// to zero or more.
func (k *block) stop(i int, a, b *velocity, firstBias, secondBias int32) (first, second int32) {
	i &= lanes - 1
	p, q, limit := &k.points[0], &k.points[1], k.maxImpulse[i]
	firstSpeed, secondSpeed := k.speeds(i, a, b)
	oldFirst, oldSecond := p.impulse[i], q.impulse[i]
	needFirst, needSecond := -fine(mul(p.mass[i], firstSpeed+firstBias)), -fine(mul(q.mass[i], secondSpeed+secondBias))

	// Solving for the first point as if both pushed, then for the second, and for
	// the first again, is exact whichever of them do push.
	first = wide(mul(k.gain[i], clamp(needFirst-wide(mul(p.yield[i], needSecond)), maxSpeed)))
	first = min(max(oldFirst+first, 0), limit)
	second = min(max(oldSecond+needSecond-wide(mul(q.yield[i], first-oldFirst)), 0), limit)
	return min(max(oldFirst+needFirst-wide(mul(p.yield[i], second-oldSecond)), 0), limit), second
}

// press changes lane i's normal impulses to these, and applies them with friction.
func (k *block) press(i int, a, b *velocity, first, second int32) {
	i &= lanes - 1
	p, q, t := &k.points[0], &k.points[1], &k.tangent
	grip := wide(min(mul(k.friction[i], first+second), mul(k.maxImpulse[i], wideOne)))
	first, second, p.impulse[i], q.impulse[i] = first-p.impulse[i], second-q.impulse[i], first, second
	slide := fine(mul(k.normalX[i], b.y-a.y) - mul(k.normalY[i], b.x-a.x) + mul(t.armB[i], b.spin) - mul(t.armA[i], a.spin))
	slide += wide(mul(p.drag[i], first) + mul(q.drag[i], second))
	oldTangent := t.impulse[i]
	t.impulse[i] = clamp(oldTangent-fine(mul(t.mass[i], slide)), grip)
	k.apply(i, a, b, first, second, t.impulse[i]-oldTangent)
}

func (k *block) warmStart(i int, velocities []velocity) {
	i &= lanes - 1
	p, q := &k.points[0], &k.points[1]
	p.total[i] += p.impulse[i]
	q.total[i] += q.impulse[i]
	k.apply(i, &velocities[k.a[i]], &velocities[k.b[i]], p.impulse[i], q.impulse[i], k.tangent.impulse[i])
}

// push lets a gap close, and undoes an overlap at a rate for each sub-step, in 2.30.
func (k *block) push(i int, velocities []velocity, rate, give int32) {
	i &= lanes - 1
	first, second := k.points[0].gap[i], k.points[1].gap[i]
	first = max(first, fine(mul(rate, first)), -k.maxPush[i])
	second = max(second, fine(mul(rate, second)), -k.maxPush[i])
	a, b := &velocities[k.a[i]], &velocities[k.b[i]]
	first, second = k.stop(i, a, b, first, second)

	// Only a lasting load makes a contact give. A blow would carry a fast body through.
	first -= fine(mul(give, min(first, k.points[0].impulse[i]+k.maxPush[i])))
	second -= fine(mul(give, min(second, k.points[1].impulse[i]+k.maxPush[i])))
	k.press(i, a, b, first, second)
}

// relax follows the bodies' move, and takes back the speed that push gave them.
func (k *block) relax(i int, velocities, moved []velocity) {
	i &= lanes - 1
	p, q := &k.points[0], &k.points[1]
	first, second := k.speeds(i, &moved[k.a[i]], &moved[k.b[i]])
	p.gap[i], q.gap[i] = clamp(p.gap[i]+first, maxGap), clamp(q.gap[i]+second, maxGap)
	a, b := &velocities[k.a[i]], &velocities[k.b[i]]
	first, second = k.stop(i, a, b, max(p.gap[i], 0), max(q.gap[i], 0))
	k.press(i, a, b, first, second)
}

// bounce parts the points that came in fast and were stopped.
func (k *block) bounce(i int, velocities []velocity) {
	a, b := &velocities[k.a[i]], &velocities[k.b[i]]
	if k.bounces(i) {
		first, second := k.stop(i, a, b, k.points[0].bounceBias(i), k.points[1].bounceBias(i))
		k.press(i, a, b, first, second)
	}
}

func (k *block) bounces(i int) bool { return k.points[0].bounces(i) || k.points[1].bounces(i) }

func (p *point) bounces(i int) bool { return p.rebound[i] > 0 && p.pushed(i) > 0 }

// pushed returns the step's impulse so far.
func (p *point) pushed(i int) int32 { return p.total[i] + p.impulse[i] }

func (p *point) bounceBias(i int) int32 {
	bias := max(p.gap[i], 0)
	if p.bounces(i) {
		bias = -p.rebound[i]
	}
	return bias
}
