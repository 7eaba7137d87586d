package physics

import (
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// ApplyForce pushes a dynamic body at its centre of mass for one step.
func ApplyForce(w Writer, id entity.ID, force fixed.Vec) {
	a, world := writing(w)
	world.verbs.vector[applyForce].Do(a, id, force)
}

// ApplyForceAt is ApplyForce at a point in the world.
func ApplyForceAt(w Writer, id entity.ID, force, point fixed.Vec) {
	a, world := writing(w)
	world.verbs.atPoint[applyForceAt].Do(a, id, atPoint{force, point})
}

// ApplyImpulse adds to a dynamic body's momentum.
func ApplyImpulse(w Writer, id entity.ID, impulse fixed.Vec) {
	a, world := writing(w)
	world.verbs.vector[applyImpulse].Do(a, id, impulse)
}

// ApplyImpulseAt is ApplyImpulse at a point in the world.
func ApplyImpulseAt(w Writer, id entity.ID, impulse, point fixed.Vec) {
	a, world := writing(w)
	world.verbs.atPoint[applyImpulseAt].Do(a, id, atPoint{impulse, point})
}

// ApplyTorque twists a dynamic body for one step.
func ApplyTorque(w Writer, id entity.ID, torque fixed.Q32) {
	a, world := writing(w)
	world.verbs.scalar[applyTorque].Do(a, id, torque)
}

// ApplyAngularImpulse adds to a dynamic body's angular momentum.
func ApplyAngularImpulse(w Writer, id entity.ID, impulse fixed.Q32) {
	a, world := writing(w)
	world.verbs.scalar[applyAngularImpulse].Do(a, id, impulse)
}

// SetVelocity sets the velocity of a dynamic or kinematic body.
func SetVelocity(w Writer, id entity.ID, velocity fixed.Vec) {
	a, world := writing(w)
	world.verbs.vector[setVelocity].Do(a, id, velocity)
}

// SetSpin sets the spin of a dynamic or kinematic body, unless its rotation is
// locked.
func SetSpin(w Writer, id entity.ID, spin fixed.Q32) {
	a, world := writing(w)
	world.verbs.scalar[setSpin].Do(a, id, spin)
}

// SetPosition teleports the origin of a body of any type.
func SetPosition(w Writer, id entity.ID, position fixed.Vec) {
	a, world := writing(w)
	world.verbs.vector[setPosition].Do(a, id, position)
}

// SetAngle turns a body of any type about its origin.
func SetAngle(w Writer, id entity.ID, angle fixed.Q32) {
	a, world := writing(w)
	world.verbs.scalar[setAngle].Do(a, id, angle)
}

// SetGravityScale sets how much of the world's gravity a body feels, from
// -MaxGravityScale to MaxGravityScale.
func SetGravityScale(w Writer, id entity.ID, scale fixed.Q32) {
	a, world := writing(w)
	world.verbs.scalar[setGravityScale].Do(a, id, scale)
}

// Wake wakes a dynamic body and its island, and starts its wait for sleep afresh.
// Every other input does that too.
func Wake(w Writer, id entity.ID) {
	a, world := writing(w)
	world.verbs.wake.Do(a, id, struct{}{})
}

type inputKind uint64

const (
	applyForce inputKind = iota
	applyForceAt
	applyImpulse
	applyImpulseAt
	applyTorque
	applyAngularImpulse
	setVelocity
	setSpin
	setPosition
	setAngle
	setGravityScale
	wakeUp
	inputKinds
)

type input struct {
	Kind          inputKind
	Vector, Point fixed.Vec
	Scalar        fixed.Q32
}

// inputRow is an input that waits for the step.
type inputRow struct {
	// Serial is the body's, so that one which takes its place is left alone.
	Slot, Serial uint32
	Input        input
}

func (w *world) queueInput(id entity.ID, in input) bool {
	body := w.body(nil, id)
	if body == nil {
		return false
	}
	if w.inputs.Len() == MaxInputs {
		panic(fmt.Errorf("the limit is %d physics inputs a step: add up those for one body first", MaxInputs))
	}
	*w.inputs.Append() = inputRow{uint32(id.Slot()), body.Serial, in}
	return true
}

// applyInputs empties the queue into the frame.
func (w *world) applyInputs() {
	for i := range w.inputs.Len() {
		row := w.inputs.At(i)
		slot, in := int(row.Slot), &row.Input
		body := w.bodies.At(slot)
		if body.ID == 0 || body.Serial != row.Serial {
			continue
		}
		if body.Type == Dynamic || body.Type == Kinematic && in.starts() {
			w.wake(slot)
		}
		switch {
		case in.Kind == setPosition || in.Kind == setAngle:
			w.teleport(slot, in)
		case in.Kind == setGravityScale:
			if body.Type == Dynamic {
				b := w.awakeBody(slot)
				b.Acceleration = b.Acceleration.Sub(w.gravity.Scale(body.GravityScale)).Add(w.gravity.Scale(in.Scalar))
			}
			body = w.bodies.Edit(slot)
			body.GravityScale = in.Scalar
		case w.isAwake(slot):
			in.push(w.awakeBody(slot), body.LockRotation)
		}
	}
	if w.inputs.Len() > 0 {
		// Only the sum is limited, so that inputs which cancel do so exactly.
		for i := range w.frame.Bodies {
			w.frame.Bodies[i].Limit()
		}
		w.inputs.Truncate(0)
	}
}

// starts reports whether an input sets a kinematic body moving.
func (in *input) starts() bool {
	return in.Kind == setVelocity && in.Vector != fixed.Vec{} || in.Kind == setSpin && in.Scalar != 0
}

func (w *world) awakeBody(slot int) *solve.Body {
	index := w.gatherBody(slot)
	return &w.frame.Bodies[index]
}

// push relies on the inverses being zero for what must not move or turn.
func (in *input) push(b *solve.Body, locked bool) {
	switch in.Kind {
	case applyForceAt:
		b.AngularAcceleration = b.AngularAcceleration.Add(b.Twist(in.Vector, in.Point))
		fallthrough
	case applyForce:
		b.Acceleration = b.Acceleration.Add(b.Shove(in.Vector))
	case applyImpulseAt:
		b.Spin = b.Spin.Add(b.Twist(in.Vector, in.Point))
		fallthrough
	case applyImpulse:
		b.Velocity = b.Velocity.Add(b.Shove(in.Vector))
	case applyTorque:
		b.AngularAcceleration = b.AngularAcceleration.Add(b.InvInertia.Scale(in.Scalar))
	case applyAngularImpulse:
		b.Spin = b.Spin.Add(b.InvInertia.Scale(in.Scalar))
	case setVelocity:
		b.Velocity = in.Vector
	case setSpin:
		if !locked {
			b.Spin = in.Scalar
		}
	}
}
