package standard

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

// Workshop has every kind of joint, a limit, a motor, a bullet, a chain of
// segments, and a stack that falls asleep and is knocked over.
func Workshop() Scene {
	return Scene{earth(), func(w physics.Writer) (ids []entity.ID) {
		part := func(def physics.BodyDef, shape physics.ShapeDef) entity.ID {
			ids = append(ids, add(w, def, shape))
			return ids[len(ids)-1]
		}
		join := func(def physics.JointDef) { physics.AddJoint(w, w.Spawn(), def) }
		crate, ball := physics.Box(one, one), physics.Circle(fixed.Half)
		wall(w, 0, 0, physics.Chain(fixed.V(-40, 9), fixed.V(-30, 0), fixed.V(-8, 0), fixed.V(0, 0), fixed.V(30, 0), fixed.V(40, 9))...)

		last := physics.JointDef{Kind: physics.RevoluteJoint, AnchorA: fixed.V(10, 12), AnchorB: fixed.Vec{X: -fixed.Half}}
		for i := range 8 {
			last.B = part(at(fixed.Int(10+i)+fixed.Half, 12*one), physics.Capsule(fixed.Vec{X: -one / 3}, fixed.Vec{X: one / 3}, one/8))
			join(last)
			last.A, last.AnchorA = last.B, fixed.Vec{X: fixed.Half}
			last.Limited, last.Lower, last.Upper = true, -fixed.Half, fixed.Half
		}
		join(physics.JointDef{Kind: physics.WeldJoint, A: last.A, AnchorA: last.AnchorA, B: part(at(37*fixed.Half, 12*one), crate), AnchorB: last.AnchorB})
		join(physics.JointDef{Kind: physics.DistanceJoint, AnchorA: fixed.V(22, 9), B: part(at(26*one, 9*one), ball)})
		join(physics.JointDef{Kind: physics.SpringJoint, AnchorA: fixed.V(0, 12), B: part(at(2*one, 9*one), crate), Length: 2 * one, Hertz: one, DampingRatio: one / 10})
		join(physics.JointDef{
			Kind: physics.PrismaticJoint, AnchorA: fixed.V(-5, 9), B: part(at(-5*one, 9*one), crate),
			Axis: fixed.V(1, 1), Limited: true, Lower: -3 * one, Upper: one,
		})

		cart := part(at(-20*one, one), physics.Box(3*one, fixed.Half))
		for _, side := range []fixed.Q32{-one, one} {
			join(physics.JointDef{
				Kind: physics.RevoluteJoint, A: cart, AnchorA: fixed.Vec{X: side, Y: -fixed.Half}, B: part(at(side-20*one, fixed.Half), ball),
				MotorSpeed: -12 * one, MaxTorque: 20 * one,
			})
		}
		for i := range 4 {
			part(at(-10*one, fixed.Int(i)+fixed.Half), crate)
		}
		part(physics.BodyDef{Position: fixed.V(0, 3), Velocity: fixed.V(400, 0), Bullet: true}, physics.Circle(one/20))
		return ids
	}}
}
