package chipmunk

import (
	"math"

	"github.com/jakecoffman/cp/v2"
)

// row is a constraint on one speed, for what cp does not do well enough: its
// spring calls math.Exp, and its limits act only once they have been passed.
type row struct {
	a, b *bodyFields
	// The speed is direction·(B's velocity - A's) + leverB × B's spin - leverA × A's.
	direction      cp.Vector
	leverA, leverB float64

	// mass is the impulse that changes the speed by 1. It is 0 for a row that
	// neither body can move along, which is skipped.
	mass float64
	// Each pass adds drive - mass × speed - leak × impulse, and keeps the total in bounds.
	drive, leak          float64
	impulse, least, most float64
}

func newRow(a, b *bodyFields, direction cp.Vector, leverA, leverB float64) row {
	r := row{a: a, b: b, direction: direction, leverA: leverA, leverB: leverB, least: -cp.INFINITY, most: cp.INFINITY}
	if k := (a.invMass+b.invMass)*direction.LengthSq() + a.invInertia*leverA*leverA + b.invInertia*leverB*leverB; k > 0 {
		r.mass = 1 / k
	}
	return r
}

// rowAlong is the speed at which two points part along a direction.
func rowAlong(a, b *bodyFields, direction, armA, armB cp.Vector) row {
	return newRow(a, b, direction, armA.Cross(direction), armB.Cross(direction))
}

func (r row) reversed() row {
	r.direction, r.leverA, r.leverB, r.drive = r.direction.Neg(), -r.leverA, -r.leverB, -r.drive
	return r
}

// motor drives the row to a speed, with at most an impulse.
func (r row) motor(speed, most float64) row {
	r.drive, r.least, r.most = r.drive+r.mass*speed, -most, most
	return r
}

// stop lets the row close a gap in this step, and no more. It undoes a share of
// a gap that is negative.
func (r row) stop(gap, correction, dt float64) row {
	if gap < 0 {
		gap *= correction
	}
	r.drive, r.least = r.drive-r.mass*gap/dt, 0
	return r
}

// spring takes its force from the stretch some way ahead. Looking a whole step
// ahead is stable but damps even a slow spring, and not looking is the reverse.
// So it looks ahead by as many steps as it swings radians in one. It swings at
// most a quarter turn: a rope of stiffer springs would not converge.
func (r row) spring(stretch, hertz, dampingRatio, dt float64) row {
	swing := 2 * math.Pi * min(hertz*dt, 0.25)
	stiffness := swing * swing
	damping := 2*dampingRatio*swing + stiffness*swing
	r.leak = 1 / (1 + damping)
	r.drive = -r.mass * r.leak * stiffness * stretch / dt
	r.mass *= damping * r.leak
	return r
}

func (r *row) solve() {
	speed := r.direction.Dot(r.b.velocity.Sub(r.a.velocity)) + r.leverB*r.b.spin - r.leverA*r.a.spin
	total := min(max(r.impulse+r.drive-r.mass*speed-r.leak*r.impulse, r.least), r.most)
	r.push(total - r.impulse)
	r.impulse = total
}

func (r *row) push(impulse float64) {
	r.a.velocity = r.a.velocity.Sub(r.direction.Mult(impulse * r.a.invMass))
	r.b.velocity = r.b.velocity.Add(r.direction.Mult(impulse * r.b.invMass))
	r.a.spin -= impulse * r.leverA * r.a.invInertia
	r.b.spin += impulse * r.leverB * r.b.invInertia
}
