package physics

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
)

// RestAngle returns B's angle less A's, as they read now, at
// which a joint's Angle would be zero.
func (w *world) RestAngle(a *state.Access, id entity.ID) fixed.Q32 {
	j := w.joint(a.At, id)
	return j.Zero - w.woundApart(a, j)
}

func (w *world) woundApart(a *state.Access, j *jointRow) fixed.Q32 {
	apart := w.body(a.At, j.Bodies[1]).Wound
	if j.Bodies[0] != 0 {
		apart -= w.body(a.At, j.Bodies[0]).Wound
	}
	return apart
}

// RestoreJoint is AddJoint for a joint that may have been
// read from another: it takes the rest angle, and leaves a unit axis as it is.
func (w *world) RestoreJoint(a *state.Access, id entity.ID, def JointDef, rest fixed.Q32) {
	state.Note(w.verbs.addJoint, a, id, def)
	if !w.addJoint(a, id, def) {
		return
	}
	const rounding = fixed.Q32(16)
	j := w.joints.Edit(id.Slot())
	if j.Zero = rest + w.woundApart(a, j); (def.Axis.Len() - fixed.One).Abs() <= rounding {
		j.Axis = def.Axis
	}
}

// Redefine is AddBody for an entity that has a body, and keeps
// its shapes, its joints and the inputs that wait for it.
func (w *world) Redefine(a *state.Access, id entity.ID, def BodyDef) {
	var shapes []numberedShape
	for number, shape := range spaceOf(a).Shapes(id) {
		shapes = append(shapes, numberedShape{number, shape})
	}
	var joints []Joint
	var rests []fixed.Q32
	old := *w.body(nil, id)
	for e := old.FirstJoint; e != 0; {
		var j *jointRow
		j, _, e = w.follow(e)
		joints, rests = append(joints, w.describeJoint(nil, j)), append(rests, w.RestAngle(a, j.ID))
	}
	state.Note(w.verbs.addBody, a, id, def)
	w.addBody(a, id, def)
	for _, shape := range shapes {
		w.setShape(a, id, shape)
	}
	for i, j := range joints {
		w.RestoreJoint(a, j.ID, j.Def, rests[i])
	}
	for i := range w.inputs.Len() {
		if row := w.inputs.At(i); int(row.Slot) == id.Slot() && row.Serial == old.Serial {
			w.inputs.Edit(i).Serial = w.body(nil, id).Serial
		}
	}
}
