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

// point is a normal row. All of it is zero if the manifold lacks the point.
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

// block is up to eight contacts of one colour.
type block struct {
	// a and b index the motions.
	a, b column
	// The normal and the bodies' shares of the inverse mass are in 2.30.
	normalX, normalY, shareA, shareB column
	points                           [2]point
	tangent                          row
	// gain is 1/(1 - the product of the yields). It and friction are in 12.20.
	gain, friction column
	// maxImpulse changes no speed by more than twice maxSpeed.
	maxImpulse column
	maxPush    column

	count int32
	// bouncy has a bit for each lane with a rebound.
	bouncy uint32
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

// solve finds the impulses that bring lane i's speeds, with a bias added to each,
// to zero or more. It gives up a share of them, in 2.30, and then applies friction.
func (k *block) solve(i int, a, b *velocity, firstBias, secondBias, give int32) {
	i &= lanes - 1
	p, q, t, limit := &k.points[0], &k.points[1], &k.tangent, k.maxImpulse[i]
	firstSpeed, secondSpeed := k.speeds(i, a, b)
	oldFirst, oldSecond := p.impulse[i], q.impulse[i]
	needFirst, needSecond := -fine(mul(p.mass[i], firstSpeed+firstBias)), -fine(mul(q.mass[i], secondSpeed+secondBias))

	// Solving for the first point as if both pushed, then for the second, and for
	// the first again, is exact whichever of them do push.
	first := wide(mul(k.gain[i], clamp(needFirst-wide(mul(p.yield[i], needSecond)), maxSpeed)))
	first = min(max(oldFirst+first, 0), limit)
	second := min(max(oldSecond+needSecond-wide(mul(q.yield[i], first-oldFirst)), 0), limit)
	first = min(max(oldFirst+needFirst-wide(mul(p.yield[i], second-oldSecond)), 0), limit)

	// Only a lasting load makes a contact give. A blow would carry a fast body through.
	first -= fine(mul(give, min(first, oldFirst+k.maxPush[i])))
	second -= fine(mul(give, min(second, oldSecond+k.maxPush[i])))
	p.impulse[i], q.impulse[i] = first, second

	grip := int32(min((mul(k.friction[i], first+second)+wideOne/2)>>wideBits, int64(limit)))
	first, second = first-oldFirst, second-oldSecond
	slide := fine(mul(k.normalX[i], b.y-a.y) - mul(k.normalY[i], b.x-a.x) + mul(t.armB[i], b.spin) - mul(t.armA[i], a.spin))
	slide += wide(mul(p.drag[i], first) + mul(q.drag[i], second))
	oldTangent := t.impulse[i]
	t.impulse[i] = clamp(oldTangent-fine(mul(t.mass[i], slide)), grip)
	k.apply(i, a, b, first, second, t.impulse[i]-oldTangent)
}

func (k *block) warmStart(motions []motion) {
	p, q := &k.points[0], &k.points[1]
	for i := range min(int(k.count), lanes) {
		p.total[i] += p.impulse[i]
		q.total[i] += q.impulse[i]
		k.apply(i, &motions[k.a[i]].velocity, &motions[k.b[i]].velocity, p.impulse[i], q.impulse[i], k.tangent.impulse[i])
	}
}

// push lets a gap close, and undoes an overlap at a rate for each sub-step, in 2.30.
func (k *block) push(motions []motion, rate, give int32) {
	for i := range min(int(k.count), lanes) {
		first, second := k.points[0].gap[i], k.points[1].gap[i]
		first = max(first, fine(mul(rate, first)), -k.maxPush[i])
		second = max(second, fine(mul(rate, second)), -k.maxPush[i])
		k.solve(i, &motions[k.a[i]].velocity, &motions[k.b[i]].velocity, first, second, give)
	}
}

// relax follows the bodies' move, and takes back the speed that push gave them.
func (k *block) relax(motions []motion) {
	p, q := &k.points[0], &k.points[1]
	for i := range min(int(k.count), lanes) {
		a, b := &motions[k.a[i]], &motions[k.b[i]]
		first, second := k.speeds(i, &a.moved, &b.moved)
		p.gap[i], q.gap[i] = clamp(p.gap[i]+first, maxGap), clamp(q.gap[i]+second, maxGap)
		k.solve(i, &a.velocity, &b.velocity, max(p.gap[i], 0), max(q.gap[i], 0), 0)
	}
}

// bounce parts the points that came in fast and were stopped.
func (k *block) bounce(motions []motion) {
	if k.bouncy == 0 {
		return
	}
	p, q := &k.points[0], &k.points[1]
	for i := range min(int(k.count), lanes) {
		if k.bounces(i) {
			k.solve(i, &motions[k.a[i]].velocity, &motions[k.b[i]].velocity, p.bounceBias(i), q.bounceBias(i), 0)
		}
	}
}

func (k *block) bounces(i int) bool { return k.points[0].bounces(i) || k.points[1].bounces(i) }

func (p *point) bounces(i int) bool { return p.rebound[i] > 0 && p.pushed(i) > 0 }

// pushed returns the step's impulse so far.
func (p *point) pushed(i int) int32 { return p.total[i] + p.impulse[i] }

func (p *point) bounceBias(i int) int32 {
	if p.bounces(i) {
		return -p.rebound[i]
	}
	return max(p.gap[i], 0)
}
