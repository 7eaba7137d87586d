package scene

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/shapejson"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

// body reads an entity's body, and returns the keys that a body may have.
func (r *reader) body(o jsonfile.Object, index int) (keys []string) {
	get := func(key string) *jsonfile.Value {
		keys = append(keys, key)
		return o.Get(key)
	}
	def := physics.BodyDef{
		Type:           physics.BodyType(max(0, get("type").Choice("body type", "dynamic", "kinematic", "static"))),
		Position:       get("position").Vec(physics.MaxCoordinate),
		Angle:          shapejson.Angle(get("angle")),
		Velocity:       get("velocity").Vec(physics.MaxSpeed),
		Spin:           get("spin").Q32(0, -physics.MaxSpin, physics.MaxSpin),
		Damping:        get("damping").Q32(0, 0, physics.MaxDamping),
		AngularDamping: get("angular_damping").Q32(0, 0, physics.MaxDamping),
		GravityScale:   get("gravity_scale").Q32(fixed.One, -physics.MaxGravityScale, physics.MaxGravityScale),
		LockRotation:   get("lock_rotation").Bool(false),
		NoSleep:        !get("sleep").Bool(true),
		Bullet:         get("bullet").Bool(false),
	}
	def.NoGravity = def.GravityScale == 0
	shapejson.Blame(o, def.Check())
	var shapes []physics.ShapeDef
	for _, v := range get("shapes").Items(physics.MaxBodyShapes) {
		shapes = append(shapes, shapejson.Solid(v))
	}
	r.actions = append(r.actions, func(w *ticklite.Writer, ids []entity.ID) { physics.AddBody(w, ids[index], def, shapes...) })
	return keys
}
