package abi

import (
	"errors"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

// JointOf is st_joint_of.
func JointOf(h View, id entity.ID, joint *Joint) error {
	return reading(h, func(a *state.Access) error {
		j, ok := peek.Space(a).Joint(id)
		d := &j.Def
		*joint = Joint{
			A: d.A, B: d.B, AnchorA: d.AnchorA, AnchorB: d.AnchorB, Axis: d.Axis, Length: d.Length, Hertz: d.Hertz, DampingRatio: d.DampingRatio,
			Lower: d.Lower, Upper: d.Upper, MotorSpeed: d.MotorSpeed, MaxTorque: d.MaxTorque,
			Kind: uint32(d.Kind), Limited: flagIf(d.Limited, 1), Collide: flagIf(d.Collide, 1),
		}
		return nothingUnless(ok)
	})
}

// AddJoint is st_add_joint.
func AddJoint(h Writer, id entity.ID, j *Joint) error {
	return writing(h, func(w state.Writer, _ *state.Access) error {
		if j.Reserved != 0 {
			return errors.New("a joint's reserved field is not zero: start from a struct of zeros")
		}
		physics.AddJoint(w, id, physics.JointDef{
			A: j.A, B: j.B, AnchorA: j.AnchorA, AnchorB: j.AnchorB, Axis: j.Axis, Length: j.Length, Hertz: j.Hertz, DampingRatio: j.DampingRatio,
			Lower: j.Lower, Upper: j.Upper, MotorSpeed: j.MotorSpeed, MaxTorque: j.MaxTorque,
			Kind: physics.JointKind(j.Kind), Limited: j.Limited != 0, Collide: j.Collide != 0,
		})
		return nil
	})
}

// RemoveJoint is st_remove_joint.
func RemoveJoint(h Writer, id entity.ID) error { return writeTo(h, id, physics.RemoveJoint) }
