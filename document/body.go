package document

import (
	"slices"
	"strconv"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/shapejson"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

// body has the keys of a body in a scene file.
type body struct {
	position, velocity        fixed.Vec
	angle, spin, gravityScale fixed.Q32
	build
}

// build is the part of a body that no physics input changes.
type build struct {
	kind                        int
	damping, angularDamping     fixed.Q32
	lockRotation, sleep, bullet bool
}

func bodyOf(b physics.Body) body {
	return body{b.Position, b.Velocity, b.Angle, b.Spin, b.GravityScale, build{int(b.Type), b.Damping, b.AngularDamping, b.LockRotation, !b.NoSleep, b.Bullet}}
}

func (b *body) fields() []field {
	return []field{
		{"type", choice{&b.kind, []string{"dynamic", "kinematic", "static"}}},
		{"position", &b.position}, {"angle", &b.angle}, {"velocity", &b.velocity}, {"spin", &b.spin},
		{"damping", &b.damping}, {"angular_damping", &b.angularDamping}, {"gravity_scale", &b.gravityScale},
		{"lock_rotation", &b.lockRotation}, {"sleep", &b.sleep}, {"bullet", &b.bullet},
	}
}

func (b *body) def() physics.BodyDef {
	return physics.BodyDef{
		Type: physics.BodyType(b.kind), Position: b.position, Velocity: b.velocity, Angle: b.angle, Spin: b.spin,
		Damping: b.damping, AngularDamping: b.angularDamping, GravityScale: b.gravityScale, NoGravity: b.gravityScale == 0,
		LockRotation: b.lockRotation, Bullet: b.bullet, NoSleep: !b.sleep,
	}
}

func (p *planner) body(id entity.ID, v *jsonfile.Value) {
	if !v.Present() {
		return
	}
	if p.bodied[id] = v.Kind() != jsonfile.Null; !p.bodied[id] {
		p.then(func(w *ticklite.Writer) { physics.RemoveBody(w, id) })
		return
	}
	old, exists := p.space.Body(id)
	if !exists {
		old.GravityScale = fixed.One
	}
	b, o := bodyOf(old), v.Object()
	p.fields(o, b.fields(), "shapes")
	// A body that is made static, or locked, stops.
	static := physics.BodyType(b.kind) == physics.Static
	if static && !o.Get("velocity").Present() {
		b.velocity = fixed.Vec{}
	}
	if (static || b.lockRotation) && !o.Get("spin").Present() {
		b.spin = 0
	}
	def := b.def()
	if v.Sound() {
		shapejson.Blame(o, def.Check())
	}
	switch {
	case !exists:
		p.then(func(w *ticklite.Writer) { physics.AddBody(w, id, def) })
	case b.build != bodyOf(old).build:
		p.then(func(*ticklite.Writer) { p.physics().Redefine(p.Access, id, def) })
		fallthrough
	default:
		p.then(func(w *ticklite.Writer) { b.steer(w, id, o) })
	}
	for _, shape := range inKeyOrder(o.Get("shapes")) {
		p.shape(id, shape)
	}
}

// steer gives the physics inputs for the keys that are present. They follow those of
// the step's ticklites, and so prevail.
func (b *body) steer(w *ticklite.Writer, id entity.ID, o jsonfile.Object) {
	for _, m := range o.Members {
		switch m.Key() {
		case "position":
			physics.SetPosition(w, id, b.position)
		case "angle":
			physics.SetAngle(w, id, b.angle)
		case "velocity":
			physics.SetVelocity(w, id, b.velocity)
		case "spin":
			physics.SetSpin(w, id, b.spin)
		case "gravity_scale":
			physics.SetGravityScale(w, id, b.gravityScale)
		}
	}
}

// shape is written with its points, since a size and an angle would round.
type shape struct {
	physics.ShapeDef
	kind   int
	points []fixed.Vec
}

func shapeOf(d physics.ShapeDef) *shape {
	return &shape{d, int(d.Kind - physics.KindCircle), slices.Clone(d.Points[:d.Count])}
}

func (s *shape) fields() []field {
	return []field{
		{"kind", choice{&s.kind, []string{"circle", "box", "capsule", "segment", "polygon"}}},
		{"points", &s.points}, {"radius", &s.Radius},
		{"density", &s.Density}, {"friction", &s.Friction}, {"restitution", &s.Restitution},
		{"layers", &s.Layer}, {"mask", &s.Mask}, {"sensor", &s.Sensor},
	}
}

func (p *planner) shape(id entity.ID, v *jsonfile.Value) {
	n, ok := serial(v.Key())
	if !ok || n >= physics.MaxBodyShapes {
		v.Failf("the key is not a shape's number: use \"0\" to \"%d\"", physics.MaxBodyShapes-1)
		return
	}
	number := physics.ShapeNumber(n)
	if v.Kind() == jsonfile.Null {
		p.then(func(w *ticklite.Writer) { physics.RemoveShape(w, id, number) })
		return
	}
	var old physics.ShapeDef
	for have, def := range p.space.Shapes(id) {
		if have == number {
			old = def
		}
	}
	s, o := shapeOf(old), v.Object()
	if old.Kind == 0 {
		s = shapeOf(physics.Circle(0))
		o.Get("kind").Need(`"circle"`)
	}
	p.fields(o, s.fields(), "size")
	s.Kind = physics.KindCircle + physics.ShapeKind(s.kind)
	if size := o.Get("size"); size.Present() {
		if s.Kind != physics.KindBox || o.Get("points").Present() {
			size.Failf("only a box without points has a size: remove it")
		}
		sides := size.Vec(2 * physics.MaxExtent)
		s.points = shapeOf(physics.Box(sides.X, sides.Y)).points
	}
	if want := [...]int{1, 4, 2, 2, len(s.points)}[s.kind]; v.Sound() && len(s.points) != want {
		v.Failf("this %v has %d points: give it %d, as in \"points\": [[0, 0], ...]", s.Kind, len(s.points), want)
	}
	s.Points = [physics.MaxCorners]fixed.Vec{}
	s.Count = uint16(copy(s.Points[:], s.points))
	if v.Sound() {
		shapejson.Blame(o, s.Check())
	}
	if s.ShapeDef != old {
		p.then(func(w *ticklite.Writer) { physics.SetShape(w, id, number, s.ShapeDef) })
	}
}

// serial reads a whole number that is written in the one plain way, so that no two
// keys name the same thing.
func serial(key string) (uint64, bool) {
	n, err := strconv.ParseUint(key, 10, 64)
	return n, err == nil && strconv.FormatUint(n, 10) == key
}
