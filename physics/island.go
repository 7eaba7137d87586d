package physics

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
)

const (
	// sleepSpeed is the speed at its rim below which a body is calm: 5 cm/s.
	sleepSpeed = fixed.One / 20
	// A body that nothing slows is at rest only below stillSpeed: 0.1 mm/s.
	stillSpeed = fixed.One / 10_000
	// A body that keeps gaining leastGain, 5 mm/s a second, is starting to slide or
	// topple, however slow it still is.
	leastGain = fixed.One / 200
)

// island is a node of a union-find forest over the frame's awake bodies. Only a
// root's flags count.
type island struct {
	parent int32
	ring   link
	// restless: it cannot sleep. drifting: it would go on moving if left alone.
	// grounded: it touches or is joined to something fixed, which can stop that.
	restless, drifting, grounded bool
}

// rest parks the kinematic bodies that stand still, and puts calm islands to
// sleep. These give up the step's motion, so their contacts fit where they lie.
func (w *world) rest() {
	for i := range w.hands {
		for _, change := range w.hands[i].calms {
			*w.calm.Edit(change.slot) = change.calm
		}
	}
	drowsy := false
	for i := range w.runs {
		r := &w.runs[i]
		for index := range r.each(r.parked) {
			w.idle(w.slotOf(index), 0)
		}
		drowsy = drowsy || r.drowsy
	}
	if !drowsy {
		return
	}
	w.linkIslands()
	for i := range w.runs {
		r := &w.runs[i]
		for index := r.first; index < r.end && r.drowsy; index++ {
			if root := w.islandOf(int32(index)); !root.restless && (root.grounded || !root.drifting) {
				b := &w.frame.Bodies[index]
				b.Velocity, b.Spin, b.Shift, b.Turn = fixed.Vec{}, 0, fixed.Vec{}, 0
				root.ring = w.idle(w.slotOf(index), root.ring)
				r.mayChangeAll()
			}
		}
	}
}

func moves(b *solve.Body) bool { return b.Velocity != fixed.Vec{} || b.Spin != 0 }

// calmRow counts the steps for which a body has been slow, and the last of those
// in which it gained speed. Each stops at half a second.
type calmRow struct{ Steps, Gaining uint16 }

type calmChange struct {
	slot int
	calm calmRow
}

// countCalm adds this step to a body's counts, and reports whether it may sleep.
func (w *world) countCalm(h *hand, slot int, b *solve.Body) bool {
	body, dt, enough := w.bodies.At(slot), w.frame.Dt, uint16((w.frame.Rate+1)/2)
	old, calm := *w.calm.At(slot), calmRow{}
	// Only a bullet that is awake is swept against what comes at it.
	if !body.NoSleep && !body.Bullet && within(b.Velocity, sleepSpeed) {
		// Shift counts too, since a solver can move a body that has no speed.
		if speed := rimSpeed(b.Velocity, b.Spin, body.Rim); speed < sleepSpeed && rimSpeed(b.Shift, b.Turn, body.Rim) < sleepSpeed.Mul(dt) {
			calm.Steps = min(old.Steps+1, enough)
			if speed-rimSpeed(*w.velocities.At(slot), w.turning.At(slot).Spin, body.Rim) > leastGain.Mul(dt) {
				calm.Gaining = min(old.Gaining+1, enough)
			}
		}
	}
	if calm != old {
		h.calms = append(h.calms, calmChange{slot, calm})
	}
	return calm.Steps == enough && 4*calm.Gaining < 3*enough
}

func rimSpeed(velocity fixed.Vec, spin, rim fixed.Q32) fixed.Q32 {
	return velocity.Len().Add(spin.Abs().Mul(rim))
}

func drifts(b *solve.Body, rim fixed.Q32) bool {
	return b.Acceleration != fixed.Vec{} || b.AngularAcceleration != 0 ||
		b.Damping == 0 && !within(b.Velocity, stillSpeed) || b.AngularDamping == 0 && b.Spin.Abs().Mul(rim) > stillSpeed
}

func (w *world) islandOf(body int32) *island {
	for w.islands[body].parent != body {
		node := &w.islands[body]
		node.parent = w.islands[node.parent].parent
		body = node.parent
	}
	return &w.islands[body]
}

func (w *world) linkIslands() {
	f := &w.frame
	for i := range f.Joints {
		j := &f.Joints[i]
		if root := w.tie(j.A, j.B, true); drives(j) {
			root.restless = true
		}
	}
	for i := range f.Pairs {
		if p := &f.Pairs[i]; p.Contact.Points > 0 {
			w.tie(f.Shapes[p.A].Body, f.Shapes[p.B].Body, p.Contact.Touching > 0)
		}
	}
	// Bodies near enough to wake each other must sleep together, or they would take
	// turns for ever.
	for i := range f.Pairs {
		p := &f.Pairs[i]
		a, b := f.Shapes[p.A], f.Shapes[p.B]
		if p.Contact.Points == 0 && (w.couldWake(a.Body, b.Body) || w.couldWake(b.Body, a.Body)) &&
			against(a.Hull, f.Bodies[a.Body].Pose, b.Hull, f.Bodies[b.Body].Pose) {
			w.tie(a.Body, b.Body, false)
		}
	}
}

// drives reports whether a joint has a running motor that no limit holds.
func drives(j *solve.Joint) bool {
	const slack = fixed.One / 100
	held := j.Limited && (j.MotorSpeed > 0 && j.Angle > j.Upper-slack || j.MotorSpeed < 0 && j.Angle < j.Lower+slack)
	return j.MotorSpeed != 0 && j.MaxTorque > 0 && !held
}

// couldWake reports whether a body may stay awake while another falls asleep.
func (w *world) couldWake(body, sleeper int32) bool {
	if !w.frame.Bodies[sleeper].Dynamic || w.islandOf(sleeper).restless {
		return false
	}
	if b := &w.frame.Bodies[body]; !b.Dynamic {
		return moves(b)
	}
	return w.islandOf(body) != w.islandOf(sleeper)
}

// tie links two of the frame's bodies, at least one of them dynamic, and returns
// their island. A firm tie bears weight.
func (w *world) tie(a, b int32, firm bool) *island {
	if !w.frame.Bodies[a].Dynamic {
		a, b = b, a
	}
	root := w.islandOf(a)
	other := island{restless: moves(&w.frame.Bodies[b]), grounded: firm}
	if w.frame.Bodies[b].Dynamic {
		joined := w.islandOf(b)
		other, joined.parent = *joined, root.parent
	}
	root.restless = root.restless || other.restless
	root.drifting = root.drifting || other.drifting
	root.grounded = root.grounded || other.grounded
	return root
}
