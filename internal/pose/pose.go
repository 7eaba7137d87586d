// Package pose is what a renderer and the character mover read of bodies, straight
// from the tables of package physics.
package pose

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Source is the physics of one simulation.
type Source interface {
	// Poses returns a page of a pinned state.
	Poses(a *state.Access, page int) Page
	// ChangedPoses appends the pages in which a body differs between two pinned states.
	ChangedPoses(dst []int, before, after *state.Access) []int
	// LastSerial is less than the Serial of every body that is added after a state.
	LastSerial(a *state.Access) uint32
	// Hull returns the first solid shape of a body, or nil. It must not be changed, or
	// kept past the next write.
	Hull(a *state.Access, id entity.ID) *geom.Hull
	// Obstacles returns, in no fixed order, the solid shapes of other bodies whose
	// bounds touch a box and that can meet a body's Hull.
	Obstacles(a *state.Access, id entity.ID, box geom.Box) Obstacles
}

// Of returns the source of a world.
func Of(a *state.Access) Source { return a.Open().World.Physics.(Source) }

// Pose is where a body is, and how it moves.
type Pose struct {
	ID                              entity.ID
	Position, Velocity, LocalCenter fixed.Vec
	Angle, Spin                     fixed.Q32
	// Serial differs if the body was replaced, and Teleports if it had a SetPosition.
	// Teleports is in no hash or save, so no result may depend on it.
	Serial, Teleports uint32
}

// Turning is a row of the table of angles.
type Turning struct {
	Rot         fixed.Rot // follows Angle
	Angle, Spin fixed.Q32
}

// Page is one page of entity slots. A part that was never written is nil.
type Page struct {
	Bodies interface {
		Identify(row int) (id entity.ID, serial uint32, localCenter fixed.Vec)
	}
	Positions, Velocities *[store.PageRows]fixed.Vec
	Turning               *[store.PageRows]Turning
	Teleports             *[store.PageRows]uint32
}

// Read fills in the pose of a row, and reports whether it has a body.
func (p *Page) Read(row int, into *Pose) bool {
	if p.Bodies == nil {
		return false
	}
	if into.ID, into.Serial, into.LocalCenter = p.Bodies.Identify(row); into.ID == 0 {
		return false
	}
	turning := rowOf(p.Turning, row)
	into.Position, into.Velocity, into.Angle, into.Spin = rowOf(p.Positions, row), rowOf(p.Velocities, row), turning.Angle, turning.Spin
	into.Teleports = rowOf(p.Teleports, row)
	return true
}

func rowOf[T any](page *[store.PageRows]T, row int) (value T) {
	if page != nil {
		value = page[row]
	}
	return value
}
