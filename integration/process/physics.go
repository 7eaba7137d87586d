package process

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/shapejson"
	"github.com/shadowtick/shadowtick/physics"
)

const inputOps = "set_position set_velocity apply_impulse apply_force set_angle set_spin set_gravity_scale apply_torque apply_angular_impulse set_motor wake"

// input requests a physics input, and reports whether op is one. Physics checks
// the range of each value.
func (b *batch) input(op string, o jsonfile.Object) bool {
	number := func(key string) fixed.Q32 { return o.Get(key).Need("1").Q32(0, fixed.Min, fixed.Max) }
	vec := func(key string) fixed.Vec { return o.Get(key).Need("[1, 0]").Vec(fixed.Max) }
	switch at := o.Get("point").Present(); {
	case op == "set_position":
		physics.SetPosition(b.out, b.entity(o, "value"), vec("value"))
	case op == "set_velocity":
		physics.SetVelocity(b.out, b.entity(o, "value"), vec("value"))
	case op == "apply_impulse" && at:
		physics.ApplyImpulseAt(b.out, b.entity(o, "value", "point"), vec("value"), vec("point"))
	case op == "apply_impulse":
		physics.ApplyImpulse(b.out, b.entity(o, "value", "point"), vec("value"))
	case op == "apply_force" && at:
		physics.ApplyForceAt(b.out, b.entity(o, "value", "point"), vec("value"), vec("point"))
	case op == "apply_force":
		physics.ApplyForce(b.out, b.entity(o, "value", "point"), vec("value"))
	case op == "set_angle":
		physics.SetAngle(b.out, b.entity(o, "value"), number("value"))
	case op == "set_spin":
		physics.SetSpin(b.out, b.entity(o, "value"), number("value"))
	case op == "set_gravity_scale":
		physics.SetGravityScale(b.out, b.entity(o, "value"), number("value"))
	case op == "apply_torque":
		physics.ApplyTorque(b.out, b.entity(o, "value"), number("value"))
	case op == "apply_angular_impulse":
		physics.ApplyAngularImpulse(b.out, b.entity(o, "value"), number("value"))
	case op == "set_motor":
		physics.SetMotor(b.out, b.entity(o, "speed", "max_torque"), number("speed"), number("max_torque"))
	case op == "wake":
		physics.Wake(b.out, b.entity(o))
	default:
		return false
	}
	return true
}

// body reads a body as a scene file has it.
func (b *batch) body(id entity.ID, o jsonfile.Object) {
	def, shapes := shapejson.Body(o.Only(shapejson.BodyKeys()...))
	physics.AddBody(b.out, id, def, shapes...)
}
