package abi

import (
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

func describeShape(number physics.ShapeNumber, d *physics.ShapeDef) Shape {
	return Shape{
		Points: d.Points, Radius: d.Radius, Density: d.Density, Friction: d.Friction, Restitution: d.Restitution,
		Kind: uint32(d.Kind), PointCount: uint32(d.Count), Layers: uint32(d.Layer), Mask: uint32(d.Mask),
		Sensor: flagIf(d.Sensor, 1), Number: uint32(number),
	}
}

// def leaves the geometry for physics to check.
func (s *Shape) def() (physics.ShapeDef, error) {
	if s.Kind < Circle || s.Kind > Polygon || s.PointCount > physics.MaxCorners {
		return physics.ShapeDef{}, fmt.Errorf("no shape has kind %d and %d points: start from st_shape_make", s.Kind, s.PointCount)
	}
	return physics.ShapeDef{
		Kind: physics.ShapeKind(s.Kind), Count: uint16(s.PointCount), Points: s.Points, Radius: s.Radius,
		Density: s.Density, Friction: s.Friction, Restitution: s.Restitution,
		Layer: physics.Layers(s.Layers), Mask: physics.Layers(s.Mask), Sensor: s.Sensor != 0,
	}, nil
}

// ShapeMake is st_shape_make.
func ShapeMake(kind uint32, points []fixed.Vec, radius fixed.Q32, shape *Shape) error {
	var d physics.ShapeDef
	switch n := len(points); {
	case kind == Circle && n <= 1:
		d = physics.Circle(radius)
		copy(d.Points[:], points)
	case kind == Box && n == 1:
		d = physics.Box(points[0].X, points[0].Y)
	case kind == Capsule && n == 2:
		d = physics.Capsule(points[0], points[1], radius)
	case kind == Segment && n == 2:
		d = physics.Segment(points[0], points[1])
	case kind == Polygon && n >= 3 && n <= physics.MaxCorners:
		d = physics.Polygon(points...)
	default:
		return fmt.Errorf("no shape has kind %d and %d points: give ST_CIRCLE 0 or 1, ST_BOX its size, ST_CAPSULE or ST_SEGMENT 2, and ST_POLYGON 3 to %d", kind, n, physics.MaxCorners)
	}
	if d.Radius != radius {
		return fmt.Errorf("a %v has no radius: pass 0", d.Kind)
	}
	*shape = describeShape(0, &d)
	return nil
}

// ShapesOf is st_shapes_of.
func ShapesOf(h View, id entity.ID, out Out[Shape]) error {
	return reading(h, func(a *state.Access) error { return listShapes(a, id, out) })
}

func listShapes(a *state.Access, id entity.ID, out Out[Shape]) error {
	list := filler[Shape]{out: out}
	for number, d := range peek.Space(a).Shapes(id) {
		list.add(describeShape(number, &d))
	}
	return list.finish()
}

// AddShape is st_add_shape.
func AddShape(h Writer, id entity.ID, shape *Shape) error {
	return writing(h, func(w state.Writer, _ *state.Access) error {
		def, err := shape.def()
		if err == nil {
			physics.AddShape(w, id, def)
		}
		return err
	})
}

// RemoveShape is st_remove_shape.
func RemoveShape(h Writer, id entity.ID, number uint32) error {
	return writing(h, func(w state.Writer, _ *state.Access) error {
		if number >= physics.MaxBodyShapes {
			return fmt.Errorf("no shape has the number %d: use 0 to %d", number, physics.MaxBodyShapes-1)
		}
		physics.RemoveShape(w, id, physics.ShapeNumber(number))
		return nil
	})
}
