package shapejson

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/physics"
)

// BodyKeys returns the keys that Body reads.
func BodyKeys() []string {
	return []string{"type", "position", "angle", "velocity", "spin", "damping", "angular_damping", "gravity_scale", "lock_rotation", "sleep", "bullet", "shapes"}
}

// Body reads a body and its shapes. If o is then sound, physics accepts them.
func Body(o jsonfile.Object) (def physics.BodyDef, shapes []physics.ShapeDef) {
	def = physics.BodyDef{
		Type:           physics.BodyType(max(0, o.Get("type").Choice("body type", "dynamic", "kinematic", "static"))),
		Position:       o.Get("position").Vec(physics.MaxCoordinate),
		Angle:          Angle(o.Get("angle")),
		Velocity:       o.Get("velocity").Vec(physics.MaxSpeed),
		Spin:           o.Get("spin").Q32(0, -physics.MaxSpin, physics.MaxSpin),
		Damping:        o.Get("damping").Q32(0, 0, physics.MaxDamping),
		AngularDamping: o.Get("angular_damping").Q32(0, 0, physics.MaxDamping),
		GravityScale:   o.Get("gravity_scale").Q32(fixed.One, -physics.MaxGravityScale, physics.MaxGravityScale),
		LockRotation:   o.Get("lock_rotation").Bool(false),
		NoSleep:        !o.Get("sleep").Bool(true),
		Bullet:         o.Get("bullet").Bool(false),
	}
	def.NoGravity = def.GravityScale == 0
	Blame(o, def.Check())
	for _, v := range o.Get("shapes").Items(physics.MaxBodyShapes) {
		shapes = append(shapes, Solid(v))
	}
	return def, shapes
}
