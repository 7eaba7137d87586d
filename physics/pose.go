package physics

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Pose is for the runtime: what package present needs of a body.
type Pose struct {
	ID                              entity.ID
	Position, Velocity, LocalCenter fixed.Vec
	Angle, Spin                     fixed.Q32
	// Serial differs if the body was replaced, and Teleports if it had a SetPosition.
	// Teleports is in no hash or save, so no result may depend on it.
	Serial, Teleports uint32
}

// Poses is for the runtime. It reads one page of entity slots.
type Poses struct {
	bodies                *[store.PageRows]bodyRow
	positions, velocities *[store.PageRows]fixed.Vec
	turning               *[store.PageRows]turningRow
	teleports             *[store.PageRows]uint32
}

// PosesOf is for the runtime. It returns a page of a pinned state.
func PosesOf(a *state.Access, page int) Poses {
	w := worldOf(SpaceOf(a))
	return Poses{
		w.bodies.In(a.At).Page(page), w.positions.In(a.At).Page(page), w.velocities.In(a.At).Page(page),
		w.turning.In(a.At).Page(page), w.teleports.In(a.At).Page(page),
	}
}

// Read fills in the pose of a row, and reports whether it has a body.
func (p *Poses) Read(row int, into *Pose) bool {
	if p.bodies == nil || p.bodies[row].ID == 0 {
		return false
	}
	body, turning := &p.bodies[row], rowOf(p.turning, row)
	into.ID, into.Serial, into.LocalCenter, into.Teleports = body.ID, body.Serial, body.LocalCenter, rowOf(p.teleports, row)
	into.Position, into.Velocity, into.Angle, into.Spin = rowOf(p.positions, row), rowOf(p.velocities, row), turning.Angle, turning.Spin
	return true
}

func rowOf[T any](page *[store.PageRows]T, row int) (value T) {
	if page != nil {
		value = page[row]
	}
	return value
}

// ChangedPoses is for the runtime. It visits the pages in which a body differs
// between two pinned states of one world.
func ChangedPoses(before, after *state.Access, visit func(page int) bool) {
	worldOf(SpaceOf(after)).eachChangedPage(before.At, after.At, visit)
}

// LastSerial is for the runtime. Bodies added after a state have a greater Serial.
func LastSerial(a *state.Access) uint32 { return worldOf(SpaceOf(a)).ledger.In(a.At).Serial }
