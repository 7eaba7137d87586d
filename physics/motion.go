package physics

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/pose"
	"github.com/shadowtick/shadowtick/internal/store"
)

// motion is a copy of what a step changes of a body. The state has it in three
// tables, so that coasting copies and hashes only a quarter of it.
type motion struct {
	position, velocity fixed.Vec
	turningRow
}

// turningRow has the layout of pose.Turning, so a page of one is a page of the other.
type turningRow pose.Turning

func (w *world) motionOf(at *store.Snapshot, slot int) motion {
	return motion{*w.positions.In(at).At(slot), *w.velocities.In(at).At(slot), *w.turning.In(at).At(slot)}
}

func (w *world) setMotion(slot int, m motion) {
	*w.positions.Edit(slot) = m.position
	if *w.velocities.At(slot) != m.velocity {
		*w.velocities.Edit(slot) = m.velocity
	}
	if *w.turning.At(slot) != m.turningRow {
		*w.turning.Edit(slot) = m.turningRow
	}
}

func (m *motion) pose() geom.Pose { return geom.Pose{Position: m.position, Rot: m.Rot} }

func (w *world) pose(shape *shapeRow) geom.Pose {
	slot := shape.Body.Slot()
	return geom.Pose{Position: *w.positions.At(slot), Rot: w.turning.At(slot).Rot}
}

func (t *turningRow) setAngle(angle fixed.Q32) {
	t.Angle = wrapAngle(angle)
	t.Rot = fixed.Rotation(t.Angle)
}

// turn sets an angle that the body came to by turning some way from its last. It
// returns the whole turns that were taken off.
func (t *turningRow) turn(angle, by fixed.Q32) (whole fixed.Q32) {
	unwrapped := t.Angle + by
	t.setAngle(angle)
	return unwrapped - t.Angle
}

// wind counts the whole turns that were taken off a body's angle.
func (w *world) wind(slot int, whole fixed.Q32) {
	if whole != 0 && w.bodies.At(slot).FirstJoint != 0 {
		w.bodies.Edit(slot).Wound += whole
	}
}

func wrapAngle(angle fixed.Q32) fixed.Q32 {
	if angle < -fixed.Pi || angle > fixed.Pi {
		angle %= fixed.TwoPi
		if angle > fixed.Pi {
			angle -= fixed.TwoPi
		} else if angle < -fixed.Pi {
			angle += fixed.TwoPi
		}
	}
	return angle
}

// teleport applies SetPosition or SetAngle.
func (w *world) teleport(slot int, in *input) {
	m := w.motionOf(nil, slot)
	if in.Kind == setAngle {
		w.wind(slot, m.turn(in.Scalar, wrapAngle(wrapAngle(in.Scalar)-m.Angle)))
	} else {
		m.position = in.Vector
		*w.teleports.Edit(slot)++
	}
	w.put(slot, &m)
	body := w.bodies.At(slot)
	if index, ok := w.slots.find(slot); ok {
		b := &w.frame.Bodies[index]
		b.Pose, b.Center = m.pose(), body.worldCenter(m.pose())
	}
	w.disturb(body)
}

// put gives a body any motion, but stops it at the edge of the world.
func (w *world) put(slot int, m *motion) {
	body := w.bodies.At(slot)
	if !within(m.position, MaxCoordinate) {
		confine(&m.position.X, &m.velocity.X)
		confine(&m.position.Y, &m.velocity.Y)
		w.hands[0].note(LeftWorld, body)
	}
	w.setMotion(slot, *m)
	w.forgetProxies(body)
	w.refit(slot)
}

func confine(position, velocity *fixed.Q32) {
	if inside := position.Clamp(-MaxCoordinate, MaxCoordinate); inside != *position {
		*position, *velocity = inside, 0
	}
}
