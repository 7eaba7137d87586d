package chipmunk

import (
	"github.com/jakecoffman/cp/v2"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// leastLength is the distance within which two anchors have no direction between
// them: a few steps of a Q32.
const leastLength = 1e-9

// The functions here fill in cp's constraints, whose constructors allocate and
// call math.Pow. Each leaves out a constraint that would divide by zero.

func (j *pass) loadPin(def *solve.Joint, armA, armB, apart cp.Vector, dt float64) {
	if j.a.invMass+j.b.invMass == 0 {
		return
	}
	j.pin = cp.PinJoint{Constraint: &j.constraint, AnchorA: armA, AnchorB: armB, Dist: def.Length.Float64()}
	j.pin.PreStep(1)
	// Besides the arms, the rod itself turns.
	length := apart.Length()
	along := apart.Mult(1 / length)
	sideways := along.Cross(j.b.velocityAt(armB).Sub(j.a.velocityAt(armA)))
	pinOf(&j.pin).bias += along.Dot(j.swerve(armA, armB, dt)) - length*inward(sideways/length, dt)
	j.tie, pinOf(&j.pin).impulse = &j.pin, def.Impulses[tieX].Float64()
}

func (j *pass) loadPivot(def *solve.Joint, armA, armB cp.Vector, dt float64) {
	invMass := j.a.invMass + j.b.invMass
	// Past this, rounding can make the determinant of the pivot's matrix 0 or less.
	const maxLeverage = 1e14
	if j.a.invInertia*armA.LengthSq()+j.b.invInertia*armB.LengthSq() >= maxLeverage*invMass {
		return
	}
	j.pivot = cp.PivotJoint{Constraint: &j.constraint, AnchorA: armA, AnchorB: armB}
	j.pivot.PreStep(1)
	pivot := pivotOf(&j.pivot)
	pivot.bias = pivot.bias.Add(j.swerve(armA, armB, dt))
	j.tie, pivot.impulse = &j.pivot, vector(fixed.Vec{X: def.Impulses[tieX], Y: def.Impulses[tieY]})
}

// swerve is the velocity of B's anchor against A's that keeps them together while
// the arms turn through a step. Without it a joint would drift open, and a
// pendulum would run down.
func (j *pass) swerve(armA, armB cp.Vector, dt float64) cp.Vector {
	return armB.Mult(inward(j.b.spin, dt)).Sub(armA.Mult(inward(j.a.spin, dt)))
}

// inward is the speed at which the tip of a turning arm of length 1 leaves its
// tangent. The estimate fades out past half a radian a step, where it is no good.
func inward(spin, dt float64) float64 {
	square := spin * dt * spin * dt
	return square / max(1, 16*square*square) / (2 * dt)
}

func (b *bodyFields) velocityAt(arm cp.Vector) cp.Vector {
	return b.velocity.Add(arm.Perp().Mult(b.spin))
}

// loadGroove takes for armA the point of the line that is abreast of B's anchor.
// A short groove about that point, laid afresh each step, has no ends to reach.
func (j *pass) loadGroove(def *solve.Joint, axis, armA, armB cp.Vector) {
	if j.a.invMass+j.b.invMass == 0 || def.Axis == (fixed.Vec{}) {
		return
	}
	across, half := axis.Perp(), axis.Mult(1+armA.Length()+armB.Length())
	j.groove = cp.GrooveJoint{Constraint: &j.constraint, GrooveN: across, GrooveA: armA.Sub(half), GrooveB: armA.Add(half), AnchorB: armB}
	j.groove.PreStep(1)
	// cp solves for a pivot and drops the part along the groove, which turns some
	// of the sliding speed into drift off the line. This mass acts only across it.
	groove := grooveOf(&j.groove)
	scaled := across.Mult(rowAlong(j.a, j.b, across, groove.armA, groove.armB).mass)
	*matrixOf(&groove.mass) = matrixFields{scaled.X * across.X, scaled.X * across.Y, scaled.Y * across.X, scaled.Y * across.Y}
	j.tie, groove.impulse = &j.groove, across.Mult(def.Impulses[tieX].Float64())
}

// loadGear locks the angle. Any point then serves as the anchor, so it returns
// arms to the one at which a push does not turn one body against the other. There
// the gear and the tie do not undo each other's work.
func (j *pass) loadGear(def *solve.Joint, armA, armB cp.Vector) (movedA, movedB cp.Vector) {
	invInertia := j.a.invInertia + j.b.invInertia
	if invInertia == 0 {
		return armA, armB
	}
	*gearOf(&j.gear) = gearFields{phase: -def.Angle.Float64(), ratio: 1, inverseRatio: 1, impulse: def.Impulses[gearSlot].Float64()}
	j.gear.Constraint, j.geared = &j.constraint, true
	j.gear.PreStep(1)

	// The point is found as if the angle were 0, so that it is fixed in each body.
	rot := fixed.Rotation(def.Angle)
	turn := vector(fixed.Vec{X: rot.Cos, Y: rot.Sin})
	move := armA.Mult(j.a.invInertia).Add(armB.Unrotate(turn).Mult(j.b.invInertia)).Mult(-1 / invInertia)
	return armA.Add(move), armB.Add(move.Rotate(turn))
}
