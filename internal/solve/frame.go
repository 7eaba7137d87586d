package solve

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/crew"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// Margin is the widest gap at which two shapes are sure to be given as a pair.
// A solver must find no contact across a wider one.
const Margin = fixed.One / 50

// Frame is the work of one step.
type Frame struct {
	Dt fixed.Q32
	// Rate is the steps in a second, of which Dt is the rounded inverse.
	Rate int
	// Bodies are the awake ones, and then those that pairs and joints refer to.
	Bodies []Body
	// Shapes are only those that pairs refer to.
	Shapes []Shape
	Pairs  []Pair
	Joints []Joint
	// Crew may share the work, which changes no result. It can be nil.
	Crew *crew.Crew

	ground ground
}

// Shape is a hull on one of the frame's bodies.
type Shape struct {
	// Hull is in the body's frame, and read-only.
	Hull *geom.Hull
	Body int32
}

// Pair is two solid shapes that may touch. At least one is on a dynamic body,
// and they keep their order for as long as both exist.
type Pair struct {
	A, B                  int32
	Friction, Restitution fixed.Q32
	// Contact comes in as the last step left it. If it goes out with no points it
	// is dropped, and comes in zero next time.
	Contact Contact
	// Touch must be set when Contact.Touching goes from 0 to more.
	Touch Touch
}

// Contact is what the state keeps of a pair from one step to the next.
type Contact struct {
	// Points is the length of the manifold. Touching counts those of its points
	// that are more than speculative, which is what events report.
	Points, Touching uint16
	// Features tell the solver which point of the next manifold is the same one.
	Features [2]uint16
	// The impulses are in units of the solver's choosing.
	NormalImpulse, TangentImpulse [2]fixed.Q32
}

// Touch describes a contact for its begin event.
type Touch struct {
	// Point is in the world, and Normal points from A to B.
	Point, Normal fixed.Vec
	// Impulse is the step's total along Normal.
	Impulse fixed.Q32
}

// Warm returns the impulses that the point with a feature had, or zero.
func (c *Contact) Warm(feature uint16) (normal, tangent fixed.Q32) {
	for i := range c.Points {
		if c.Features[i] == feature {
			return c.NormalImpulse[i], c.TangentImpulse[i]
		}
	}
	return 0, 0
}
