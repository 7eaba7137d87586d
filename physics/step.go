package physics

import (
	"slices"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// scratch is memory that each step fills afresh.
type scratch struct {
	frame solve.Frame
	// slots numbers frame.Bodies, and rows numbers boxes.
	slots, rows indexSet
	boxes       []measured
	jointSlots  []int // of frame.Joints

	stale         indexSet
	found, merged []pair

	meetings            []meeting
	newContacts, thawed []contactRow
	newEvents           []Event

	roused  indexSet // rows of shapes
	islands []island
	// woke means that the frame lacks an awake body, and dozed that one fell idle.
	woke, dozed bool

	bullets   []int // in frame.Bodies
	obstacles []obstacle
}

func (s *scratch) reset() {
	s.frame.Bodies, s.boxes, s.newEvents, s.dozed = s.frame.Bodies[:0], s.boxes[:0], s.newEvents[:0], false
	s.slots.clear()
	s.rows.clear()
	s.roused.clear()
}

// Step advances the live state by one tick. It panics with an error at a limit,
// after which the caller must restore the store.
func (w *World) Step() {
	w.reset()
	w.gatherAwake()
	w.applyInputs()
	w.wakeIslands()
	awake := len(w.frame.Bodies)
	w.gatherPairs()
	w.gatherJoints(awake)
	w.frame.Link()

	w.stepper.Step(&w.frame)
	w.sweepFast(awake)
	w.rest(awake)

	w.scatterContacts()
	w.scatterJoints()
	for i := range awake {
		w.scatter(int(w.slots.members[i]), &w.frame.Bodies[i])
	}
	w.dropRoused()
	w.vacateRemoved()
	slices.SortFunc(w.newEvents, compareEvents)
	w.events.Replace(slices.Compact(w.newEvents))
}

// Settle pairs up the shapes that setup added, so that state 0 holds the result
// and a rollback to it does not repeat the work. It changes no hash, and panics
// as Step does.
func (w *World) Settle() {
	w.reset()
	w.updatePairs()
}

// gatherBody returns a body's index in the frame, adding it if need be.
func (w *World) gatherBody(slot int) int32 {
	index, added := w.slots.add(slot)
	if !added {
		return index
	}
	body, m := w.bodies.At(slot), w.motion.At(slot)
	w.frame.Bodies = append(w.frame.Bodies, solve.Body{})
	b := &w.frame.Bodies[index]
	b.Pose, b.Center, b.Velocity, b.Spin = m.Pose, body.worldCenter(m), m.Velocity, m.Spin
	if body.Type == Dynamic {
		b.Dynamic, b.Acceleration = true, w.gravity
		if body.GravityScale != fixed.One {
			b.Acceleration = w.gravity.Scale(body.GravityScale)
		}
		b.Damping, b.AngularDamping = body.Damping, body.AngularDamping
		b.InvMass, b.InvInertia = body.InvMass, body.InvInertia
	}
	return index
}

// teleport applies SetPosition or SetAngle.
func (w *World) teleport(slot int, in *input) {
	body, m := w.bodies.At(slot), w.motion.Edit(slot)
	if in.Kind == setAngle {
		w.turn(body, m, in.Scalar, wrapAngle(wrapAngle(in.Scalar)-m.Angle))
	} else {
		m.Pose.Position = in.Vector
		w.confine(body, m)
	}
	if index, ok := w.slots.find(slot); ok {
		b := &w.frame.Bodies[index]
		b.Pose, b.Center = m.Pose, body.worldCenter(m)
	}
	w.refit(body, m)
	w.disturb(body)
}

// scatter writes a solved body back. One that did not move leaves its page shared.
func (w *World) scatter(slot int, b *solve.Body) {
	body, m := w.bodies.At(slot), w.motion.At(slot)
	if b.TooFast {
		w.newEvents = append(w.newEvents, Event{Kind: TooFast, A: body.ID})
	}
	still := b.Shift == fixed.Vec{} && b.Turn == 0
	if still && b.Velocity == m.Velocity && b.Spin == m.Spin {
		return
	}
	m = w.motion.Edit(slot)
	m.Velocity, m.Spin = b.Velocity, b.Spin
	if b.Turn != 0 {
		w.turn(body, m, m.Angle.Add(b.Turn), b.Turn)
	}
	m.Pose.Position = b.Center.Add(b.Shift).Sub(body.arm(m))
	w.confine(body, m)
	w.refit(body, m)
}

// confine stops a body at the edge of the world.
func (w *World) confine(body *bodyRow, m *motionRow) {
	if within(m.Pose.Position, MaxCoordinate) {
		return
	}
	stop := func(position, velocity *fixed.Q32) {
		if inside := position.Clamp(-MaxCoordinate, MaxCoordinate); inside != *position {
			*position, *velocity = inside, 0
		}
	}
	stop(&m.Pose.Position.X, &m.Velocity.X)
	stop(&m.Pose.Position.Y, &m.Velocity.Y)
	w.newEvents = append(w.newEvents, Event{Kind: LeftWorld, A: body.ID})
}
