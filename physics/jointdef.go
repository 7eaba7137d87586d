package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// JointKind says how a joint ties two bodies. The zero kind is no joint.
type JointKind uint32

const (
	// DistanceJoint keeps the anchors Length apart.
	DistanceJoint = JointKind(solve.Distance)
	// SpringJoint pulls the anchors towards Length apart.
	SpringJoint = JointKind(solve.Spring)
	// RevoluteJoint keeps the anchors together. It may have a limit and a motor.
	RevoluteJoint = JointKind(solve.Revolute)
	// PrismaticJoint lets B's anchor slide along Axis through A's, without turning.
	// It may have a limit.
	PrismaticJoint = JointKind(solve.Prismatic)
	// WeldJoint keeps the anchors together, and the bodies from turning apart.
	WeldJoint = JointKind(solve.Weld)
)

// String returns the kind in one word, as in "revolute".
func (k JointKind) String() string {
	return nameOf(uint32(k), "no joint", "distance", "spring", "revolute", "prismatic", "weld")
}

// JointDef describes a joint to add. Fields that do not apply to its kind must
// be zero.
type JointDef struct {
	Kind JointKind
	// A and B are the bodies. A zero A is the world.
	A, B entity.ID
	// AnchorA and AnchorB are each in their body's frame.
	AnchorA, AnchorB fixed.Vec
	// Axis is a prismatic joint's direction in A's frame, of any length but 0.
	Axis fixed.Vec
	// Length is for a distance or spring joint. Zero stands for the distance
	// between the anchors when the joint is added.
	Length fixed.Q32
	// Hertz is a spring's frequency, whatever the masses. At a DampingRatio of 1
	// it just fails to overshoot.
	Hertz, DampingRatio fixed.Q32
	// Limited keeps a revolute joint's angle, or a prismatic joint's travel, from
	// Lower to Upper.
	Limited      bool
	Lower, Upper fixed.Q32
	// A revolute joint's motor drives B's spin less A's to MotorSpeed, with at most
	// MaxTorque.
	MotorSpeed, MaxTorque fixed.Q32
	// Collide lets the two bodies make contacts with each other.
	Collide bool
}

// Check returns an error that names the first bad field and its remedy.
func (d JointDef) Check() error {
	switch {
	case d.Kind < DistanceJoint || d.Kind > WeldJoint:
		return fmt.Errorf("kind is %d: use DistanceJoint, SpringJoint, RevoluteJoint, PrismaticJoint or WeldJoint", d.Kind)
	case d.B == 0:
		return errors.New("body B is not set: name a body, and leave A zero for the world")
	case d.A == d.B:
		return fmt.Errorf("bodies A and B are both %v: name two bodies, or leave A zero for the world", d.A)
	}
	if err := d.checkUnused(); err != nil {
		return err
	}
	switch {
	case d.Kind == PrismaticJoint && d.Axis == fixed.Vec{}:
		return errors.New("axis is zero: give the direction in which B slides")
	case d.Kind == SpringJoint && d.Hertz <= 0:
		return fmt.Errorf("hertz is %v: give a spring a frequency above 0", d.Hertz)
	case !d.Limited && (d.Lower != 0 || d.Upper != 0):
		return errors.New("lower or upper is set on a joint that is not limited: set Limited, or leave them zero")
	case d.Lower > d.Upper:
		return fmt.Errorf("lower is %v and upper is %v: swap them", d.Lower, d.Upper)
	case d.Length != 0 && (d.Length < MinSize || d.Length > MaxExtent):
		return fmt.Errorf("length is %v: use %v to %v, or 0 for the present distance", d.Length, MinSize, MaxExtent)
	}
	limitA := MaxExtent
	if d.A == 0 {
		limitA = MaxPoint
	}
	return cmp.Or(
		checkVec("anchor A", d.AnchorA, limitA),
		checkVec("anchor B", d.AnchorB, MaxExtent),
		checkRange("hertz", d.Hertz, 0, MaxHertz),
		checkRange("damping ratio", d.DampingRatio, 0, MaxDampingRatio),
		checkRange("lower", d.Lower, -MaxExtent, MaxExtent),
		checkRange("upper", d.Upper, -MaxExtent, MaxExtent),
		motor{d.MotorSpeed, d.MaxTorque}.check(),
	)
}

func (d *JointDef) checkUnused() error {
	var field, kinds string
	switch {
	case d.Axis != fixed.Vec{} && d.Kind != PrismaticJoint:
		field, kinds = "axis", "prismatic"
	case d.Length != 0 && d.Kind != DistanceJoint && d.Kind != SpringJoint:
		field, kinds = "length", "distance or spring"
	case (d.Hertz != 0 || d.DampingRatio != 0) && d.Kind != SpringJoint:
		field, kinds = "hertz or damping ratio", "spring"
	case (d.Limited || d.Lower != 0 || d.Upper != 0) && d.Kind != RevoluteJoint && d.Kind != PrismaticJoint:
		field, kinds = "a limit", "revolute or prismatic"
	case (d.MotorSpeed != 0 || d.MaxTorque != 0) && d.Kind != RevoluteJoint:
		field, kinds = "a motor", "revolute"
	default:
		return nil
	}
	return fmt.Errorf("%s is set on a %v joint: leave it zero, or use a %s joint", field, d.Kind, kinds)
}

type motor struct{ Speed, MaxTorque fixed.Q32 }

func (m motor) check() error {
	return cmp.Or(checkRange("motor speed", m.Speed, -MaxSpin, MaxSpin), checkRange("max torque", m.MaxTorque, 0, fixed.Max))
}
