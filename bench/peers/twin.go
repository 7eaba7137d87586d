package main

import (
	"math"

	"github.com/jakecoffman/cp/v2"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
)

// twin copies a game's first state into a cp.Space, and warms that up.
func (t *trial) twin(config sim.Config, warmUp int) *cp.Space {
	game := must(sim.New(config))
	view := must(game.Pin())
	space, world := cp.NewSpace(), view.Physics()
	space.Iterations = 10
	space.SetCollisionSlop(0.005)
	space.SetGravity(vector(config.Physics.Gravity))
	for b := range world.Bodies() {
		body := cp.NewStaticBody()
		if b.Type == physics.Dynamic {
			body = cp.NewBody(b.Mass.Float64(), b.Inertia.Float64())
		}
		body.SetPosition(vector(b.Position))
		body.SetVelocityVector(vector(b.Velocity))
		space.AddBody(body)
		for _, def := range world.Shapes(b.ID) {
			space.AddShape(twinShape(body, def))
		}
	}
	view.Release()
	check(game.Close())
	for range t.of(warmUp) {
		space.Step(1.0 / rate)
	}
	return space
}

func twinShape(body *cp.Body, def physics.ShapeDef) (shape *cp.Shape) {
	var points []cp.Vector
	for _, p := range def.Points[:def.Count] {
		points = append(points, vector(p))
	}
	switch def.Count {
	case 1:
		shape = cp.NewCircle(body, def.Radius.Float64(), points[0])
	case 2:
		shape = cp.NewSegment(body, points[0], points[1], def.Radius.Float64())
	default:
		shape = cp.NewPolyShapeRaw(body, len(points), points, 0)
	}
	// cp multiplies the two sides, and in each scene all shapes are alike.
	shape.SetFriction(math.Sqrt(def.Friction.Float64()))
	shape.SetElasticity(math.Sqrt(def.Restitution.Float64()))
	return shape
}

func castIn(space *cp.Space, from, to fixed.Vec, radius fixed.Q32) {
	space.SegmentQueryFirst(vector(from), vector(to), radius.Float64(), cp.SHAPE_FILTER_ALL)
}

func vector(v fixed.Vec) cp.Vector { return cp.Vector{X: v.X.Float64(), Y: v.Y.Float64()} }
