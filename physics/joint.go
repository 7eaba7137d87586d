package physics

import (
	"iter"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Joint is a copy of a joint's state. It is plain data.
type Joint struct {
	ID entity.ID
	// Def has its Length filled in, its Axis at length 1, and the present motor.
	Def JointDef
	// Angle is how far B has turned against A since the joint was added, whole
	// turns included.
	Angle fixed.Q32
	// Travel is how far B's anchor lies along Axis from A's, and Length how far
	// apart the two are.
	Travel, Length fixed.Q32
}

// AddJoint gives an entity a joint, in place of any that it has. The joint goes
// when the entity or either body does. It is skipped if a body is missing. A bad
// definition fails the step or the batch.
func AddJoint(w Writer, id entity.ID, def JointDef) {
	a, world := writing(w)
	world.verbs.addJoint.Do(a, id, def)
}

// RemoveJoint takes away an entity's joint, and leaves the entity.
func RemoveJoint(w Writer, id entity.ID) {
	a, world := writing(w)
	world.verbs.removeJoint.Do(a, id, struct{}{})
}

// SetMotor changes the motor of a revolute joint, and is skipped for any other.
// A maxTorque of 0 lets the joint turn freely, and a speed of 0 is a brake.
func SetMotor(w Writer, id entity.ID, speed, maxTorque fixed.Q32) {
	a, world := writing(w)
	world.verbs.setMotor.Do(a, id, motor{speed, maxTorque})
}

// Joint returns an entity's joint, if it has one.
func (s Space) Joint(id entity.ID) (Joint, bool) {
	w := worldOf(s)
	j := w.joint(s.at, id)
	if j == nil {
		return Joint{}, false
	}
	return w.describeJoint(s.at, j), true
}

// Joints yields every joint in id order.
func (s Space) Joints() iter.Seq[Joint] {
	return func(yield func(Joint) bool) { s.joints(yield) }
}

// joints looks each row up afresh, since an Apply may edit as it iterates.
func (s Space) joints(yield func(Joint) bool) {
	w := worldOf(s)
	eachSlot(s, w.joints, func(_ int, j *jointRow) bool { return j.ID == 0 || yield(w.describeJoint(s.at, j)) })
}

// jointRow is what seldom changes. It is zero for a slot without a joint. Side 0
// is A, and side 1 is B.
type jointRow struct {
	ID      entity.ID
	Bodies  [2]entity.ID
	Edges   [2]edge
	Anchors [2]fixed.Vec
	Axis    fixed.Vec
	// Zero is B's whole angle less A's when the joint was added.
	Zero                        fixed.Q32
	Length, Hertz, DampingRatio fixed.Q32
	Lower, Upper                fixed.Q32
	Motor                       motor
	Kind                        JointKind
	Limited, Collide            bool
	Unused                      uint16 // leaves no padding
}

// joint returns an entity's row to read, or nil if it has no joint.
func (w *world) joint(at *store.Snapshot, id entity.ID) *jointRow {
	if j := w.joints.In(at).At(id.Slot()); j.ID == id && id != 0 {
		return j
	}
	return nil
}

func (w *world) describeJoint(at *store.Snapshot, j *jointRow) Joint {
	poseA, angleA := w.mount(at, j.Bodies[0])
	poseB, angleB := w.mount(at, j.Bodies[1])
	between := poseB.Apply(j.Anchors[1]).Sub(poseA.Apply(j.Anchors[0]))
	return Joint{
		ID: j.ID, Angle: angleB - angleA - j.Zero, Travel: between.Dot(poseA.Rot.Apply(j.Axis)), Length: between.Len(),
		Def: JointDef{
			Kind: j.Kind, A: j.Bodies[0], B: j.Bodies[1], AnchorA: j.Anchors[0], AnchorB: j.Anchors[1], Axis: j.Axis,
			Length: j.Length, Hertz: j.Hertz, DampingRatio: j.DampingRatio, Limited: j.Limited, Lower: j.Lower, Upper: j.Upper,
			MotorSpeed: j.Motor.Speed, MaxTorque: j.Motor.MaxTorque, Collide: j.Collide,
		},
	}
}

func (w *world) addJoint(a *state.Access, id entity.ID, def JointDef) bool {
	// In a batch, a provisional id and a real one can turn out to be the same.
	if !a.Alive(id) || def.A == def.B || def.A != 0 && w.body(nil, def.A) == nil || w.body(nil, def.B) == nil {
		return false
	}
	w.removeJoint(a, id, struct{}{})
	j := w.joints.Edit(id.Slot())
	*j = jointRow{
		ID: id, Kind: def.Kind, Bodies: [2]entity.ID{def.A, def.B}, Anchors: [2]fixed.Vec{def.AnchorA, def.AnchorB}, Axis: def.Axis.Unit(),
		Length: def.Length, Hertz: def.Hertz, DampingRatio: def.DampingRatio, Limited: def.Limited, Lower: def.Lower, Upper: def.Upper,
		Motor: motor{def.MotorSpeed, def.MaxTorque}, Collide: def.Collide,
	}
	now := w.describeJoint(nil, j)
	j.Zero = now.Angle
	if j.Length == 0 && (j.Kind == DistanceJoint || j.Kind == SpringJoint) {
		if j.Length = max(now.Length, MinSize); j.Length > MaxExtent {
			*j = jointRow{}
			return false
		}
	}
	for side, id := range j.Bodies {
		if id != 0 {
			body := w.bodies.Edit(id.Slot())
			endOf(j.ID.Slot(), side).attach(&body.FirstJoint, w.jointEdge)
			w.rejoined(body)
		}
	}
	w.ledger.Edit().Joints++
	return true
}

func (w *world) removeJoint(_ *state.Access, id entity.ID, _ struct{}) bool {
	if w.joint(nil, id) == nil {
		return false
	}
	j := w.joints.Edit(id.Slot())
	for side, id := range j.Bodies {
		if id != 0 {
			body := w.bodies.Edit(id.Slot())
			endOf(j.ID.Slot(), side).detach(&body.FirstJoint, w.jointEdge)
			w.rejoined(body)
		}
	}
	*j, *w.strains.Edit(id.Slot()) = jointRow{}, strain{}
	w.ledger.Edit().Joints--
	return true
}

func (w *world) jointEdge(e end) *edge { return &w.joints.Edit(e.row()).Edges[e.side()] }

// rejoined follows a change to a body's joints, which decide what it collides with.
func (w *world) rejoined(body *bodyRow) {
	if body.Type == Dynamic {
		w.wake(body.ID.Slot())
		w.outdatePairs(body)
	}
}

func (w *world) setMotor(_ *state.Access, id entity.ID, m motor) bool {
	j := w.joint(nil, id)
	if j == nil || j.Kind != RevoluteJoint {
		return false
	}
	if j.Motor != m {
		w.joints.Edit(id.Slot()).Motor = m
		w.wakeDynamic(j.Bodies[0])
		w.wakeDynamic(j.Bodies[1])
	}
	return true
}
