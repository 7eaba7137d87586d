package solve

import "github.com/shadowtick/shadowtick/fixed"

// JointKind says how a joint ties two bodies.
type JointKind uint32

// The kinds of joint.
const (
	// Distance keeps the anchors Length apart.
	Distance JointKind = iota + 1
	// Spring pulls the anchors towards Length apart.
	Spring
	// Revolute keeps the anchors together. It may have a limit and a motor.
	Revolute
	// Prismatic keeps Angle at 0 and B's anchor on the line along Axis through
	// A's. It may have a limit.
	Prismatic
	// Weld keeps the anchors together and Angle at 0.
	Weld
)

// Joint is a joint at the start of the step. At least one body is dynamic.
type Joint struct {
	Kind JointKind
	A, B int32
	// ArmA and ArmB lead from each body's Center to its anchor, in world axes.
	ArmA, ArmB fixed.Vec
	// Axis is a unit vector in world axes, which turns with A.
	Axis fixed.Vec
	// Angle is how far B has turned against A since the joint was made. It does
	// not wrap.
	Angle  fixed.Q32
	Length fixed.Q32
	// Hertz and DampingRatio describe a spring, acting on the bodies' effective
	// mass along it.
	Hertz, DampingRatio fixed.Q32
	// Lower and Upper bound Angle, or the travel along Axis, if Limited is set.
	Limited      bool
	Lower, Upper fixed.Q32
	// The motor drives B's spin less A's to MotorSpeed, with at most MaxTorque.
	MotorSpeed, MaxTorque fixed.Q32

	// Impulses come in as the last step left them, or zero. What each means, and
	// its unit, is up to the solver.
	Impulses [6]fixed.Q32
}
