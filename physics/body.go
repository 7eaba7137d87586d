package physics

import (
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/scaled"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Body is a copy of a body's state. It is plain data.
type Body struct {
	ID   entity.ID
	Type BodyType
	// Position is the body's origin, and Center its centre of mass, in the world.
	Position, Center fixed.Vec
	// Velocity is that of Center.
	Velocity fixed.Vec
	// Angle is kept from -Pi to Pi.
	Angle, Spin fixed.Q32
	// Mass and Inertia are zero unless the body is dynamic, and read as fixed.Max
	// if they are too large for a Q32. A dynamic body whose shapes have no mass
	// has a mass of 1, and nothing but SetSpin turns it.
	Mass, Inertia           fixed.Q32
	Damping, AngularDamping fixed.Q32
	GravityScale            fixed.Q32
	LockRotation, Bullet    bool
	NoSleep                 bool
	// Asleep is set for a dynamic body that is left out of the step until it wakes.
	Asleep bool
}

// AddBody gives an entity a body, in place of any that it has. The body goes
// when the entity is despawned. A bad definition fails the step or the batch.
func AddBody(w Writer, id entity.ID, def BodyDef, shapes ...ShapeDef) {
	a, world := writing(w)
	if len(shapes) > MaxBodyShapes {
		a.Fail(fmt.Errorf("physics.AddBody: there are %d shapes: give a body at most %d", len(shapes), MaxBodyShapes))
		return
	}
	for i := range shapes {
		if err := shapes[i].Check(); err != nil {
			a.Fail(fmt.Errorf("physics.AddBody: shape %d: %w", i, err))
			return
		}
	}
	world.verbs.addBody.Do(a, id, def)
	for i := range shapes {
		if shape := (numberedShape{ShapeNumber(i), shapes[i]}); a.Batch == nil {
			world.setShape(a, id, shape) // spares the verb's second check
		} else {
			world.verbs.setShape.Do(a, id, shape)
		}
	}
}

// RemoveBody takes away an entity's body and shapes, and leaves the entity. The
// next step ends their contacts.
func RemoveBody(w Writer, id entity.ID) {
	a, world := writing(w)
	world.verbs.removeBody.Do(a, id, struct{}{})
}

// bodyRow is what seldom changes. It is zero for a slot without a body.
type bodyRow struct {
	ID         entity.ID
	FirstShape link
	FirstJoint end
	// Island is zero if the body is awake or static. Otherwise it is the slot, plus
	// one, of the next body in a ring of those that wake together.
	Island link
	// Serial and ShapeEdits tell two versions of a body's shapes apart.
	Serial, ShapeEdits      uint32
	Type                    BodyType
	LockRotation, Bullet    bool
	NoSleep                 bool
	Unused                  [7]uint8 // leaves no padding
	LocalCenter             fixed.Vec
	InvMass, InvInertia     scaled.Number
	Damping, AngularDamping fixed.Q32
	GravityScale            fixed.Q32
	Mass, Inertia           fixed.Q32
	// Rim is how far the shapes reach from the centre of mass, and Arm how far their
	// cores do. Inner is half the least width of a solid one.
	Rim, Arm, Inner fixed.Q32
	// Wound is the whole turns that were taken off Angle while the body had joints.
	Wound fixed.Q32
}

func (b *bodyRow) asleep() bool { return b.Type == Dynamic && b.Island != 0 }

func (b *bodyRow) isBullet() bool { return b.Type == Dynamic && b.Bullet }

func (b *bodyRow) worldCenter(pose geom.Pose) fixed.Vec {
	if b.LocalCenter == (fixed.Vec{}) {
		return pose.Position
	}
	return pose.Position.Add(pose.Rot.Apply(b.LocalCenter))
}

// body returns an entity's row to read, or nil if it has no body.
func (w *world) body(at *store.Snapshot, id entity.ID) *bodyRow {
	if body := w.bodies.In(at).At(id.Slot()); body.ID == id && id != 0 {
		return body
	}
	return nil
}

func (w *world) describe(at *store.Snapshot, slot int) Body {
	b, m := w.bodies.In(at).At(slot), w.motionOf(at, slot)
	return Body{
		ID: b.ID, Type: b.Type, Position: m.position, Center: b.worldCenter(m.pose()), Velocity: m.velocity,
		Angle: m.Angle, Spin: m.Spin, Mass: b.Mass, Inertia: b.Inertia,
		Damping: b.Damping, AngularDamping: b.AngularDamping, GravityScale: b.GravityScale,
		LockRotation: b.LockRotation, Bullet: b.Bullet, NoSleep: b.NoSleep, Asleep: b.asleep(),
	}
}

func (w *world) addBody(a *state.Access, id entity.ID, def BodyDef) bool {
	if !a.Alive(id) {
		return false
	}
	w.removeBody(a, id, struct{}{})
	ledger := w.ledger.Edit()
	ledger.Serial++
	body := w.bodies.Edit(id.Slot())
	*body = bodyRow{
		ID: id, Serial: ledger.Serial, Type: def.Type, LockRotation: def.LockRotation, Bullet: def.Bullet, NoSleep: def.NoSleep,
		Damping: def.Damping, AngularDamping: def.AngularDamping, GravityScale: def.gravityScale(),
	}
	m := motion{def.Position, def.Velocity, turningRow{Spin: def.Spin}}
	m.setAngle(def.Angle)
	w.setMotion(id.Slot(), m)
	w.weigh(body)
	w.span(body)
	w.setAwake(id.Slot(), def.Type != Static)
	return true
}

func (w *world) removeBody(_ *state.Access, id entity.ID, _ struct{}) bool {
	if w.body(nil, id) == nil {
		return false
	}
	w.wake(id.Slot())
	body := w.bodies.Edit(id.Slot())
	for body.FirstJoint != 0 {
		w.removeJoint(nil, w.joints.At(body.FirstJoint.row()).ID, struct{}{})
	}
	for body.FirstShape != 0 {
		w.unlink(&body.FirstShape)
	}
	*body = bodyRow{}
	w.setMotion(id.Slot(), motion{})
	w.setAwake(id.Slot(), false)
	return true
}
