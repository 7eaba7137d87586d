package physics_test

import (
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/physics"
)

// census is a full copy of a space, which answers by brute force.
type census struct {
	bodies []physics.Body
	shapes []placed // by id and number
}

type placed struct {
	physics.ShapeDef
	body   physics.Body
	number physics.ShapeNumber
	hull   geom.Hull
	pose   geom.Pose
}

func hullOf(d physics.ShapeDef) geom.Hull {
	if d.Count <= 2 {
		return geom.Capsule(d.Points[0], d.Points[d.Count-1], d.Radius)
	}
	hull, err := geom.Polygon(d.Points[:d.Count])
	if err != nil {
		panic(err)
	}
	return hull
}

func survey(s physics.Space) *census {
	c := &census{bodies: slices.Collect(s.Bodies())}
	for _, body := range c.bodies {
		for number, def := range s.Shapes(body.ID) {
			c.shapes = append(c.shapes, placed{def, body, number, hullOf(def), geom.Pose{Position: body.Position, Rot: fixed.Rotation(body.Angle)}})
		}
	}
	return c
}

// changesSince compares two copies in full.
func (c *census) changesSince(before *census) map[physics.Change]bool {
	changes := map[physics.Change]bool{}
	compare := func(a, b *census, missing physics.ChangeKind, missingShape physics.ChangeKind) {
		for _, body := range a.bodies {
			if i := slices.IndexFunc(b.bodies, func(o physics.Body) bool { return o.ID == body.ID }); i < 0 {
				changes[physics.Change{Body: body.ID, Kind: missing}] = true
			} else if b.bodies[i] != body {
				changes[physics.Change{Body: body.ID, Kind: physics.BodyChanged}] = true
			}
		}
		for _, p := range a.shapes {
			if other := b.shape(p.body.ID, p.number); other == nil {
				changes[physics.Change{Body: p.body.ID, Kind: missingShape, Shape: p.number}] = true
			} else if other.ShapeDef != p.ShapeDef {
				changes[physics.Change{Body: p.body.ID, Kind: physics.ShapeChanged, Shape: p.number}] = true
			}
		}
	}
	compare(c, before, physics.BodyAdded, physics.ShapeAdded)
	compare(before, c, physics.BodyRemoved, physics.ShapeRemoved)
	return changes
}

func (c *census) shape(id entity.ID, number physics.ShapeNumber) *placed {
	for i := range c.shapes {
		if p := &c.shapes[i]; p.body.ID == id && p.number == number {
			return p
		}
	}
	return nil
}
