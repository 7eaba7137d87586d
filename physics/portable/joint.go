package portable

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/scaled"
	"github.com/shadowtick/shadowtick/internal/solve"
)

const (
	// maxJointLeverage bounds an arm over a radius of gyration, which keeps the
	// pivots of a joint between 2^-22 and 2^22.
	maxJointLeverage = 1024
	// minPivot is what rounding may leave of a row that cannot move.
	minPivot = fixed.One >> 26
	// maxLever is a power of two, in metres.
	maxLever = 14
)

// joint has up to three rows. The first held of them are equalities, and the
// third may instead carry a limit and a motor.
type joint struct {
	*solve.Joint
	// a and b index the members.
	a, b int32
	// alone says that no other joint moves its bodies.
	alone bool
	// offset leads from A's centre to B's at the start of the step.
	offset fixed.Vec

	// These are the inverse masses and inertias over the sum of the inverse masses.
	shareA, shareB     fixed.Q32
	agilityA, agilityB scaled.Number
	// lever is the length that turns an angle into a distance, of about the
	// radius of gyration.
	lever fixed.Q32

	held, count int
	rows        [3]jointRow
	// The matrix of the rows is factored as L D Lᵀ. below has L under its
	// diagonal, and pivots has D.
	below  [3][2]fixed.Q32
	pivots [3]fixed.Q32
	// coupling is the last row of the matrix itself.
	coupling [3]fixed.Q32

	softness softness
	// The limits are in the third row's metres, and so are the motor's speed and impulse.
	lower, upper, motorSpeed, maxMotor fixed.Q32
}

// jointRow has the speed direction·(vB - vA) + armB × spinB - armA × spinA.
type jointRow struct {
	direction  fixed.Vec
	armA, armB fixed.Q32
	// turnA and turnB are the spins that a unit of impulse gives.
	turnA, turnB fixed.Q32
	// position is the row's error, or the travel that a limit bounds.
	position fixed.Q32
}

func (s *stepper) gatherJoints(f *solve.Frame) {
	s.joints = s.joints[:0]
	for i := range f.Joints {
		def := &f.Joints[i]
		if f.Bodies[def.A].InvMass.IsZero() && f.Bodies[def.B].InvMass.IsZero() {
			continue
		}
		a, b := s.enlist(end{def.A, minSize, roleOf(&f.Bodies[def.A])}), s.enlist(end{def.B, minSize, roleOf(&f.Bodies[def.B])})
		s.join(a, b)
		s.joints = append(s.joints, joint{Joint: def, a: a, b: b})
		// A kinematic body has no radius of gyration to give it a size.
		for _, index := range [...]int32{a, b} {
			if n := &s.nodes[index]; n.role != dynamic {
				n.size = max(n.size, 0)
			} else {
				n.joints = min(n.joints+1, 2)
			}
		}
	}
}

// shapeJoint finds what is constant through the step, and makes room in the
// island's range for the speeds that the joint may cause.
func (s *stepper) shapeJoint(f *solve.Frame, j *joint) {
	a, b := &f.Bodies[j.A], &f.Bodies[j.B]
	j.alone = max(s.nodes[j.a].joints, s.nodes[j.b].joints) == 1
	j.offset = b.Center.Sub(a.Center)
	sum := a.InvMass.Add(b.InvMass)
	j.shareA, j.shareB = a.InvMass.Div(sum).Q32(), b.InvMass.Div(sum).Q32()
	armA := j.ArmA
	if j.Kind == solve.Prismatic {
		armA = j.offset.Add(j.ArmB)
	}
	j.agilityA, j.agilityB = jointAgility(a.InvInertia.Div(sum), armA), jointAgility(b.InvInertia.Div(sum), j.ArmB)
	j.lever = fixed.One
	if agility := j.agilityA.Add(j.agilityB); !agility.IsZero() {
		j.lever = ldexp(fixed.One, min(max(-log2(agility)>>1, minSize), maxLever))
	}

	j.softness, j.held = s.tempo.joint, 2
	switch j.Kind {
	case solve.Distance:
		j.held = 1
	case solve.Spring:
		j.softness, j.held = s.tempo.spring(j.Hertz, j.DampingRatio), 1
	case solve.Revolute:
		j.lower, j.upper = j.Lower.Mul(j.lever), j.Upper.Mul(j.lever)
		j.maxMotor = scaled.From(j.MaxTorque).Mul(sum).Mul(scaled.From(s.tempo.h)).Div(scaled.From(j.lever)).Q32()
		j.motorSpeed = j.MotorSpeed.Mul(j.lever)
	case solve.Prismatic:
		j.lower, j.upper = j.Lower, j.Upper
	case solve.Weld:
		j.held = 3
	}
	j.count = j.held
	if j.held == 2 && (j.Limited || j.maxMotor > 0) {
		j.count = 3
	}
	j.dropStale()
	j.aim(s)
	s.expect(s.lead(j.a, j.b), j.pace(s))
}

func jointAgility(agility scaled.Number, arm fixed.Vec) scaled.Number {
	gyration := scaled.From(roughLen(arm) / maxJointLeverage)
	if most := gyration.Mul(gyration).Inverse(); !most.IsZero() && agility.Cmp(most) > 0 {
		return most
	}
	return agility
}

// aim sets the rows from where the bodies now are.
func (j *joint) aim(s *stepper) {
	shiftA, turnA := s.displacement(j.a)
	shiftB, turnB := s.displacement(j.b)
	rotA := rotation(turnA)
	armA, armB := rotA.Apply(j.ArmA), rotation(turnB).Apply(j.ArmB)
	gap := j.offset.Add(shiftB.Sub(shiftA)).Add(armB.Sub(armA))
	along := func(direction, armA fixed.Vec) jointRow {
		return jointRow{direction: direction, armA: armA.Cross(direction), armB: armB.Cross(direction), position: gap.Dot(direction)}
	}
	angle := jointRow{armA: j.lever, armB: j.lever, position: j.Angle.Add(turnB.Sub(turnA)).Mul(j.lever)}
	switch j.Kind {
	case solve.Distance, solve.Spring:
		j.rows[0] = along(gap.Unit(), armA)
		j.rows[0].position -= j.Length
	case solve.Prismatic:
		axis, reach := rotA.Apply(j.Axis), armA.Add(gap)
		j.rows = [3]jointRow{along(axis.Perp(), reach), angle, along(axis, reach)}
	default:
		j.rows = [3]jointRow{along(fixed.Vec{X: fixed.One}, armA), along(fixed.Vec{Y: fixed.One}, armA), angle}
	}
	j.factor()
}

func rotation(angle fixed.Q32) fixed.Rot {
	if angle == 0 {
		return fixed.Rot{Cos: fixed.One}
	}
	return fixed.Rotation(angle)
}

func (j *joint) factor() {
	for i := range j.count {
		r := &j.rows[i]
		r.turnA, r.turnB = j.agilityA.Scale(r.armA), j.agilityB.Scale(r.armB)
		var reduced [3]fixed.Q32
		for n := range i + 1 {
			other := &j.rows[n]
			reduced[n] = r.direction.Dot(other.direction).Add(r.turnA.Mul(other.armA)).Add(r.turnB.Mul(other.armB))
			j.coupling[n] = reduced[n]
			for m := range n {
				reduced[n] = reduced[n].Sub(reduced[m].Mul(j.below[n][m]))
			}
			if n < i {
				j.below[i][n] = j.overPivot(reduced[n], n)
			}
		}
		j.pivots[i] = reduced[i]
	}
}

// overPivot gives zero for a row that cannot move, which leaves it out.
func (j *joint) overPivot(q fixed.Q32, row int) fixed.Q32 {
	if j.pivots[row] < minPivot {
		return 0
	}
	return q.Div(j.pivots[row])
}
