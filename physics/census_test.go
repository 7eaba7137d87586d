package physics_test

import (
	"slices"
	"testing"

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

func (c *census) checkQueries(t *testing.T, s physics.Space, r *fixed.Rand) {
	t.Helper()
	f := physics.Filter{Layers: physics.Layers(r.IntN(4)), Sensors: r.Chance(one / 2), SkipInside: r.Chance(one / 2)}
	if len(c.bodies) > 0 {
		f.Ignore = []entity.ID{c.bodies[r.IntN(len(c.bodies))].ID}
	}
	from, to, radius := randomPoint(r, 10), randomPoint(r, 10), fixed.Q32(r.IntN(3))*one/4
	probe, angle, within := randomShape(r), r.Between(-4*one, 4*one), r.Between(0, 5*one)
	probeHull, ray := hullOf(probe), geom.NewRay(from, to.Sub(from), radius)

	var cast, nearest physics.Hit
	var overlap []entity.ID
	for i := range c.shapes {
		p := &c.shapes[i]
		if f.Layers != 0 && p.Layer&f.Layers == 0 || p.Sensor && !f.Sensors || slices.Contains(f.Ignore, p.body.ID) {
			continue
		}
		if hit, ok := ray.Cast(&p.hull, p.pose); ok && (!f.SkipInside || !hit.Inside) && (cast.Body == 0 || hit.Fraction < cast.Fraction) {
			cast = physics.Hit{
				Body: p.body.ID, Shape: p.number, Point: hit.Point, Normal: hit.Normal,
				Fraction: hit.Fraction, Distance: from.Dist(to).Mul(hit.Fraction), Inside: hit.Inside,
			}
		}
		if d, point := geom.PointDistance(&p.hull, p.pose, from); d <= within && (!f.SkipInside || d > 0) && (nearest.Body == 0 || d < nearest.Distance) {
			nearest = physics.Hit{Body: p.body.ID, Shape: p.number, Point: point, Normal: from.Sub(point).Unit(), Distance: d, Inside: d == 0}
		}
		if geom.Overlap(&probeHull, geom.Pose{Position: from, Rot: fixed.Rotation(angle)}, &p.hull, p.pose) {
			overlap = append(overlap, p.body.ID)
		}
	}
	if got, ok := s.Cast(from, to, radius, f); got != cast || ok != (cast.Body != 0) {
		t.Errorf("Cast = %+v, want %+v", got, cast)
	}
	if got, ok := s.Nearest(from, within, f); got != nearest || ok != (nearest.Body != 0) {
		t.Errorf("Nearest = %+v, want %+v", got, nearest)
	}
	if got := s.Overlap(nil, probe, from, angle, f); !slices.Equal(got, slices.Compact(overlap)) {
		t.Errorf("Overlap = %v, want %v", got, overlap)
	}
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
