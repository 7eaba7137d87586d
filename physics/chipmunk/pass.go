package chipmunk

import (
	"github.com/jakecoffman/cp/v2"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// The places in solve.Joint.Impulses.
const (
	tieX, tieY = 0, 1 // a pin or a groove needs only the first
	gearSlot   = 2
	firstRow   = 3
)

// The places in pass.rows.
const (
	driveRow = iota // a spring or a motor
	lowerRow
	upperRow
	rowCount
)

// pass is a joint's constraints on one kind of velocity. It points into itself, so
// it must not be copied.
//
// cp's bodies are all left at angle 0, with their origins at their centres of
// mass, so that an arm in world axes serves as an anchor.
type pass struct {
	// correction is the share of the joint's error to undo in this step.
	correction float64
	constraint cp.Constraint
	a, b       *bodyFields
	// tie is the pin, the pivot, the groove or nil.
	tie    cp.Constrainer
	pin    cp.PinJoint
	pivot  cp.PivotJoint
	groove cp.GrooveJoint
	gear   cp.GearJoint
	geared bool
	rows   [rowCount]row
}

func (j *pass) load(def *solve.Joint, a, b *cp.Body, correction, dt float64) {
	j.correction = correction
	j.a, j.b, j.tie, j.geared, j.rows = bodyOf(a), bodyOf(b), nil, false, [rowCount]row{}
	// PreStep(dt) undoes an error at the rate (1 - Pow(errorBias, dt)) / dt. Pow
	// differs by CPU unless its exponent is 1, so cp is told that dt is.
	*constraintOf(&j.constraint) = constraintFields{
		a: a, b: b, maxForce: cp.INFINITY, errorBias: 1 - correction/dt, maxBias: solve.MaxSpeed.Float64(),
	}
	j.a.transform, j.b.transform = cp.NewTransformTranslate(j.a.center), cp.NewTransformTranslate(j.b.center)
	armA, armB := vector(def.ArmA), vector(def.ArmB)
	apart := j.b.center.Sub(j.a.center).Add(armB).Sub(armA)

	switch def.Kind {
	case solve.Distance:
		if def.Length == 0 {
			j.loadPivot(def, armA, armB, dt)
		} else if apart.Length() > leastLength {
			j.loadPin(def, armA, armB, apart, dt)
		}
	case solve.Spring:
		if length := apart.Length(); length > leastLength {
			j.rows[driveRow] = rowAlong(j.a, j.b, apart.Mult(1/length), armA, armB).
				spring(length-def.Length.Float64(), def.Hertz.Float64(), def.DampingRatio.Float64(), dt)
		}
	case solve.Revolute:
		j.loadPivot(def, armA, armB, dt)
		turning := j.turning(armA, armB)
		if def.MaxTorque > 0 {
			j.rows[driveRow] = turning.motor(def.MotorSpeed.Float64(), def.MaxTorque.Float64()*dt)
		}
		j.loadLimit(def, turning, def.Angle.Float64(), dt)
	case solve.Prismatic:
		axis := vector(def.Axis)
		travel := apart.Dot(axis)
		armA, armB = j.loadGear(def, armA.Add(axis.Mult(travel)), armB)
		j.loadGroove(def, axis, armA, armB)
		j.loadLimit(def, rowAlong(j.a, j.b, axis, armA, armB), travel, dt)
	case solve.Weld:
		armA, armB = j.loadGear(def, armA, armB)
		j.loadPivot(def, armA, armB, dt)
	}
	for i := range j.rows {
		if r := &j.rows[i]; r.mass > 0 {
			r.impulse = min(max(def.Impulses[firstRow+i].Float64(), r.least), r.most)
		}
	}
}

// turning is B's spin less A's, together with the pivot's answer to a torque.
// cp's motor and rotary limit leave that answer to later iterations, of which a
// small body on a long arm would need thousands.
func (j *pass) turning(armA, armB cp.Vector) row {
	if j.tie == nil || j.a.invInertia+j.b.invInertia == 0 {
		return row{}
	}
	pivot := pivotOf(&j.pivot)
	answer := pivot.mass.Transform(armA.Mult(j.a.invInertia).Add(armB.Mult(j.b.invInertia)).ReversePerp())
	r := newRow(j.a, j.b, answer, 1+armA.Cross(answer), 1+armB.Cross(answer))
	r.drive = r.mass * answer.Dot(pivot.bias)
	return r
}

func (j *pass) loadLimit(def *solve.Joint, r row, position, dt float64) {
	if def.Limited {
		j.rows[lowerRow] = r.stop(position-def.Lower.Float64(), j.correction, dt)
		j.rows[upperRow] = r.reversed().stop(def.Upper.Float64()-position, j.correction, dt)
	}
}

func (j *pass) warmStart() {
	for i := range j.rows {
		if r := &j.rows[i]; r.mass > 0 {
			r.push(r.impulse)
		}
	}
	if j.geared {
		j.gear.ApplyCachedImpulse(1)
	}
	if j.tie != nil {
		j.tie.ApplyCachedImpulse(1)
	}
}

func (j *pass) solve() {
	for i := range j.rows {
		if r := &j.rows[i]; r.mass > 0 {
			r.solve()
		}
	}
	if j.geared {
		j.gear.ApplyImpulse(1)
	}
	if j.tie != nil {
		j.tie.ApplyImpulse(1)
	}
}

func (j *pass) store(def *solve.Joint) {
	var tie cp.Vector
	switch j.tie.(type) {
	case *cp.PinJoint:
		tie.X = pinOf(&j.pin).impulse
	case *cp.PivotJoint:
		tie = pivotOf(&j.pivot).impulse
	case *cp.GrooveJoint:
		tie.X = grooveOf(&j.groove).impulse.Dot(j.groove.GrooveN)
	}
	def.Impulses[tieX], def.Impulses[tieY], def.Impulses[gearSlot] = fixed.FromFloat64(tie.X), fixed.FromFloat64(tie.Y), 0
	if j.geared {
		def.Impulses[gearSlot] = fixed.FromFloat64(gearOf(&j.gear).impulse)
	}
	for i := range j.rows {
		def.Impulses[firstRow+i] = fixed.FromFloat64(j.rows[i].impulse)
	}
}
