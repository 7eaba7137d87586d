package scene

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/shapejson"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

// joint reads an entity's joint, and returns the keys that its kind may have.
// The first entities, up to the number given, are bodies.
func (r *reader) joint(o jsonfile.Object, index, bodies int) (keys []string) {
	get := func(key string) *jsonfile.Value {
		keys = append(keys, key)
		return o.Get(key)
	}
	number := func(v *jsonfile.Value) fixed.Q32 { return v.Q32(0, fixed.Min, fixed.Max) }
	kinds := []physics.JointKind{physics.DistanceJoint, physics.SpringJoint, physics.RevoluteJoint, physics.PrismaticJoint, physics.WeldJoint}
	kind := get("kind").Need(`"revolute"`).Choice("joint kind", "distance", "spring", "revolute", "prismatic", "weld")
	a, b := r.jointBody(get("a"), bodies), r.jointBody(get("b").Need(`"wheel"`), bodies)
	if a == b && a != world {
		o.Get("b").Failf(`"a" names the same: join two bodies, or leave "a" out for the world`)
	}
	def := physics.JointDef{
		Kind:    kinds[max(kind, 0)],
		AnchorA: get("anchor_a").Vec(physics.MaxCoordinate),
		AnchorB: get("anchor_b").Vec(physics.MaxExtent),
		Collide: get("collide").Bool(false),
	}
	is := func(k physics.JointKind) bool { return kind < 0 || def.Kind == k }
	if is(physics.DistanceJoint) || is(physics.SpringJoint) {
		def.Length = number(get("length"))
	}
	if is(physics.SpringJoint) {
		def.Hertz, def.DampingRatio = number(get("hertz")), number(get("damping_ratio"))
	}
	if is(physics.RevoluteJoint) || is(physics.PrismaticJoint) {
		limit := get("limit")
		bounds := limit.Vec(fixed.Max)
		def.Limited, def.Lower, def.Upper = limit.Present(), bounds.X, bounds.Y
	}
	if is(physics.RevoluteJoint) {
		def.MotorSpeed, def.MaxTorque = number(get("motor_speed")), number(get("max_torque"))
	}
	if is(physics.PrismaticJoint) {
		def.Axis = get("axis").Vec(physics.MaxExtent)
	}
	between := func(id func(index int) entity.ID) physics.JointDef {
		bound := def
		if bound.B = id(b); a != world {
			bound.A = id(a)
		}
		return bound
	}
	if o.Value().Sound() {
		shapejson.Blame(o, between(func(index int) entity.ID { return entity.ID(index)<<32 | 1 }).Check())
	}
	r.actions = append(r.actions, func(w *ticklite.Writer, ids []entity.ID) {
		physics.AddJoint(w, ids[index], between(func(index int) entity.ID { return ids[index] }))
	})
	return keys
}

// jointBody returns the index of the body with a name, or world if v is absent.
func (r *reader) jointBody(v *jsonfile.Value, bodies int) int {
	name := v.Text()
	if v.Kind() != jsonfile.String {
		return world
	}
	index, ok := r.indexOf[name]
	switch {
	case !ok:
		v.Unknown("body", name, r.names)
	case index >= bodies:
		v.Failf(`%q has no body: name one from "bodies"`, name)
	}
	return index
}
