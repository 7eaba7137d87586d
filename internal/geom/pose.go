package geom

import "github.com/shadowtick/shadowtick/fixed"

// Pose puts a hull in the world: turned about its local origin, then moved. Rot must be a unit rotation.
type Pose struct {
	Position fixed.Vec
	Rot      fixed.Rot
}

// Apply returns the world position of a local point. Queries see a hull's corners exactly there.
func (p Pose) Apply(local fixed.Vec) fixed.Vec { return add(p.Position, rotate(p.Rot, local)) }

// Unapply returns the local position of a world point.
func (p Pose) Unapply(world fixed.Vec) fixed.Vec { return unrotate(p.Rot, sub(world, p.Position)) }

// from returns p as seen from origin, in world axes.
func (p Pose) from(origin fixed.Vec) Pose { return Pose{sub(p.Position, origin), p.Rot} }
