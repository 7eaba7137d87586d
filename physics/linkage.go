package physics

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/internal/store"
)

// strain is what a step changes of a joint: the solver's impulses.
type strain = [6]fixed.Q32

// mount returns the pose and whole angle of one side of a joint. The angle may
// overflow, which leaves the difference of two right.
func (w *world) mount(at *store.Snapshot, id entity.ID) (geom.Pose, fixed.Q32) {
	if id == 0 {
		return geom.Pose{Rot: fixed.Rot{Cos: fixed.One}}, 0
	}
	m := w.motionOf(at, id.Slot())
	return m.pose(), w.bodies.In(at).At(id.Slot()).Wound + m.Angle
}

// follow returns the joint of an end, the body on its far side, and the next end
// on the near one.
func (w *world) follow(e end) (j *jointRow, far entity.ID, next end) {
	j = w.joints.At(e.row())
	return j, j.Bodies[1-e.side()], j.Edges[e.side()].Next
}

// exempt reports whether a joint keeps two bodies from colliding. Such a joint is
// in both their lists, so the search ends with the shorter.
func (w *world) exempt(a, b *bodyRow) bool {
	for e, other := a.FirstJoint, b.FirstJoint; e != 0 && other != 0; a, b = b, a {
		j, far, next := w.follow(e)
		if far == b.ID && !j.Collide {
			return true
		}
		e, other = other, next
	}
	return false
}

// gatherJoints fills the frame with the joints of the first awake bodies in it.
// No body can be gathered afterwards.
func (w *world) gatherJoints(awake int) {
	w.frame.Joints, w.jointSlots = w.frame.Joints[:0], w.jointSlots[:0]
	if w.ledger.In(nil).Joints == 0 {
		return
	}
	for i := range awake {
		if !w.frame.Bodies[i].Dynamic {
			continue
		}
		for e := w.bodies.At(w.slotOf(i)).FirstJoint; e != 0; {
			j, far, next := w.follow(e)
			// Of two dynamic bodies, B brings the joint.
			if e.side() == 1 || w.bodies.At(far.Slot()).Type != Dynamic {
				w.gatherJoint(j)
			}
			e = next
		}
	}
	// The world stands in as a body at each anchor, which keeps the arms short.
	for i := range w.frame.Joints {
		if j := &w.frame.Joints[i]; j.A == theWorld {
			pose, _ := w.mount(nil, 0)
			pose.Position, j.ArmA, j.A = j.ArmA, fixed.Vec{}, int32(len(w.frame.Bodies))
			w.frame.Bodies = append(w.frame.Bodies, solve.Body{Pose: pose, Center: pose.Position})
		}
	}
}

const theWorld = -1

func (w *world) gatherJoint(j *jointRow) {
	poseA, angleA := w.mount(nil, j.Bodies[0])
	poseB, angleB := w.mount(nil, j.Bodies[1])
	out := solve.Joint{
		Kind: solve.JointKind(j.Kind), A: theWorld, B: w.gatherBody(j.Bodies[1].Slot()),
		ArmA: poseA.Apply(j.Anchors[0]), Axis: poseA.Rot.Apply(j.Axis), Angle: angleB - angleA - j.Zero,
		Length: j.Length, Hertz: j.Hertz, DampingRatio: j.DampingRatio, Limited: j.Limited, Lower: j.Lower, Upper: j.Upper,
		MotorSpeed: j.Motor.Speed, MaxTorque: j.Motor.MaxTorque, Impulses: *w.strains.At(j.ID.Slot()),
	}
	out.ArmB = poseB.Apply(j.Anchors[1]).Sub(w.frame.Bodies[out.B].Center)
	if j.Bodies[0] != 0 {
		out.A = w.gatherBody(j.Bodies[0].Slot())
		out.ArmA = out.ArmA.Sub(w.frame.Bodies[out.A].Center)
	}
	w.frame.Joints, w.jointSlots = append(w.frame.Joints, out), append(w.jointSlots, j.ID.Slot())
}

func (w *world) scatterJoints() {
	for i, slot := range w.jointSlots {
		if impulses := &w.frame.Joints[i].Impulses; *impulses != *w.strains.At(slot) {
			*w.strains.Edit(slot) = *impulses
		}
	}
}
