package document

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/shapejson"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

// maxRest bounds a rest angle, so that sums with it cannot overflow.
const maxRest = fixed.Max / 4

type joint struct {
	physics.JointDef
	kind int
	rest fixed.Q32 // B's angle less A's where the joint's own is zero
}

func (g *game) joint(id entity.ID) (joint, bool) {
	j, ok := g.space.Joint(id)
	if !ok {
		return joint{}, false
	}
	return joint{j.Def, int(j.Def.Kind - physics.DistanceJoint), g.physics().RestAngle(g.Access, id)}, true
}

func (j *joint) fields() []field {
	return []field{
		{"kind", choice{&j.kind, []string{"distance", "spring", "revolute", "prismatic", "weld"}}},
		{"a", &j.A}, {"b", &j.B}, {"anchor_a", &j.AnchorA}, {"anchor_b", &j.AnchorB}, {"rest_angle", &j.rest},
		{"axis", &j.Axis}, {"length", &j.Length}, {"hertz", &j.Hertz}, {"damping_ratio", &j.DampingRatio},
		{"limited", &j.Limited}, {"lower", &j.Lower}, {"upper", &j.Upper},
		{"motor_speed", &j.MotorSpeed}, {"max_torque", &j.MaxTorque}, {"collide", &j.Collide},
	}
}

// joint must follow every body of the document.
func (p *planner) joint(id entity.ID, v *jsonfile.Value) {
	switch v.Kind() {
	case jsonfile.Absent:
		return
	case jsonfile.Null:
		p.then(func(w *ticklite.Writer) { physics.RemoveJoint(w, id) })
		return
	}
	old, exists := p.game.joint(id)
	j, o := old, v.Object()
	if !exists {
		o.Get("kind").Need(`"revolute"`)
	}
	if p.fields(o, j.fields()); !v.Sound() {
		return
	}
	j.Kind = physics.DistanceJoint + physics.JointKind(j.kind)
	shapejson.Blame(o, j.Check())
	for side, end := range [...]entity.ID{j.A, j.B} {
		has, edited := p.bodied[end]
		if !edited {
			_, has = p.space.Body(end)
		}
		if end != 0 && !has {
			o.Get([...]string{"a", "b"}[side]).Failf("that entity has no body: give it one, or name another")
		}
	}
	if j.Length == 0 && (j.Kind == physics.DistanceJoint || j.Kind == physics.SpringJoint) {
		o.Get("length").Failf("a %v joint needs a length: give one from %v", j.Kind, physics.MinSize)
	}
	if j.rest.Abs() > maxRest {
		o.Get("rest_angle").Failf("it is out of range: keep it within ±%v", maxRest)
	}
	if !exists && !o.Get("rest_angle").Present() {
		p.then(func(w *ticklite.Writer) { physics.AddJoint(w, id, j.JointDef) })
	} else if j != old {
		p.then(func(*ticklite.Writer) { p.physics().RestoreJoint(p.Access, id, j.JointDef, j.rest) })
	}
}
