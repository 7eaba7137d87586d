package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/scaled"
)

// ShapeKind says which constructor made a shape.
type ShapeKind uint16

// The zero kind is no shape.
const (
	KindCircle ShapeKind = iota + 1
	KindBox
	KindCapsule
	KindSegment
	KindPolygon
)

// String returns the kind as a scene file names it, as in "circle".
func (k ShapeKind) String() string {
	return nameOf(uint32(k), "no shape", "circle", "box", "capsule", "segment", "polygon")
}

// Layers is a set of 32 collision layers, one to a bit.
type Layers uint32

// AllLayers has every layer in it.
const AllLayers = ^Layers(0)

// ShapeDef describes a shape in its body's frame. Make one with Circle, Box,
// Capsule, Segment or Polygon, and then set other fields as needed. It starts
// with density 1 and friction 0.6, on layer 0 (Layers(1 << 0)), and hits every layer.
type ShapeDef struct {
	Kind ShapeKind
	// The first Count points are a circle's centre, the ends of a capsule or
	// segment, or the corners of a box or polygon.
	Count  uint16
	Points [MaxCorners]fixed.Vec
	Radius fixed.Q32

	// Density is in kilograms a square metre.
	Density fixed.Q32
	// Two shapes use the geometric mean of their frictions, and the larger of
	// their restitutions, which run from 0 to 1.
	Friction, Restitution fixed.Q32
	// Two shapes meet only if the Layer of each shares a bit with the other's Mask.
	Layer, Mask Layers
	// Sensor makes a shape that reports overlaps, pushes nothing and has no mass.
	Sensor bool
}

const defaultFriction = (6*fixed.One + fixed.Q32(5)) / 10

func shapeOf(kind ShapeKind, radius fixed.Q32, points ...fixed.Vec) ShapeDef {
	d := ShapeDef{
		Kind: kind, Count: uint16(min(len(points), 1<<16-1)), Radius: radius,
		Density: fixed.One, Friction: defaultFriction, Layer: 1, Mask: AllLayers,
	}
	copy(d.Points[:], points)
	return d
}

// Circle returns a disc about the body's origin.
func Circle(radius fixed.Q32) ShapeDef { return shapeOf(KindCircle, radius, fixed.Vec{}) }

// Box returns a rectangle of a full width and height about the body's origin.
func Box(width, height fixed.Q32) ShapeDef {
	x, y := max(width, 0)/2, max(height, 0)/2
	return shapeOf(KindBox, 0, fixed.Vec{X: -x, Y: -y}, fixed.Vec{X: x, Y: -y}, fixed.Vec{X: x, Y: y}, fixed.Vec{X: -x, Y: y})
}

// Capsule returns all that lies within radius of the line from a to b.
func Capsule(a, b fixed.Vec, radius fixed.Q32) ShapeDef { return shapeOf(KindCapsule, radius, a, b) }

// Segment returns a line from a to b, which is solid from both sides and has no mass.
func Segment(a, b fixed.Vec) ShapeDef { return shapeOf(KindSegment, 0, a, b) }

// Polygon returns a convex polygon of 3 to MaxCorners points, in either winding.
func Polygon(points ...fixed.Vec) ShapeDef { return shapeOf(KindPolygon, 0, points...) }

// At returns the shape turned by angle about the body's origin, and then moved
// by offset.
func (d ShapeDef) At(offset fixed.Vec, angle fixed.Q32) ShapeDef {
	rot := fixed.Rotation(angle)
	for i := range min(d.Count, MaxCorners) {
		d.Points[i] = rot.Apply(d.Points[i]).Add(offset)
	}
	return d
}

// Check returns an error that names the first bad field and its remedy.
func (d ShapeDef) Check() error {
	hull, err := d.hull(MinSize)
	err = cmp.Or(err,
		checkRange("density", d.Density, 0, fixed.Max),
		checkRange("friction", d.Friction, 0, MaxFriction),
		checkRange("restitution", d.Restitution, 0, fixed.One))
	if err != nil || d.Sensor {
		return err
	}
	if mass := hull.Mass(d.Density).Mass; !mass.IsZero() && (mass.Cmp(scaled.From(MinMass)) < 0 || mass.Cmp(scaled.From(MaxMass)) > 0) {
		return fmt.Errorf("density is %v, which gives a mass outside %v to %v: change the density, or use 0 for no mass", d.Density, MinMass, MaxMass)
	}
	return nil
}

// hull checks and builds the geometry. No radius, length or width may be below least.
func (d *ShapeDef) hull(least fixed.Q32) (hull geom.Hull, err error) {
	if err := d.checkFields(least); err != nil {
		return hull, err
	}
	// Halving and turning may each take a few steps off a size that was given as least.
	const rounding = fixed.Q32(16)
	a, b := d.Points[0], d.Points[1]
	switch d.Kind {
	case KindCircle:
		return geom.Circle(a, d.Radius), nil
	case KindCapsule, KindSegment:
		if a.Dist(b) < least-rounding {
			return hull, fmt.Errorf("a and b are %v apart: put them at least %v apart, or use a circle", a.Dist(b), least)
		}
		return geom.Capsule(a, b, d.Radius), nil
	case KindBox:
		if side := min(a.Dist(b), b.Dist(d.Points[2])); side == 0 || side < least-rounding {
			return hull, fmt.Errorf("size is too small: use a width and height of at least %v", MinSize)
		}
	}
	if hull, err = geom.Polygon(d.Points[:d.Count]); err != nil {
		return hull, fmt.Errorf("points: %w", err)
	}
	if least > 0 {
		if inner, _ := hull.Extent(); 2*inner < least-rounding {
			return hull, fmt.Errorf("points make a polygon only %v wide: make it at least %v, or use a segment", 2*inner, least)
		}
	}
	return hull, nil
}

func (d *ShapeDef) checkFields(least fixed.Q32) error {
	switch {
	case d.Kind == 0 || d.Kind > KindPolygon:
		return errors.New("kind is not that of a shape: make the shape with Circle, Box, Capsule, Segment or Polygon")
	case d.Kind == KindPolygon && (d.Count < 3 || d.Count > MaxCorners):
		return fmt.Errorf("points has %d entries: give a polygon 3 to %d, and split a larger one", d.Count, MaxCorners)
	case d.Kind != KindPolygon && d.Count != [...]uint16{KindCircle: 1, KindBox: 4, KindCapsule: 2, KindSegment: 2}[d.Kind]:
		return fmt.Errorf("count is %d for a %v: leave it as the constructor set it", d.Count, d.Kind)
	}
	for _, p := range d.Points[:d.Count] {
		if !within(p, MaxExtent) {
			field := [...]string{KindCircle: "center", KindBox: "size", KindCapsule: "a or b", KindSegment: "a or b", KindPolygon: "points"}[d.Kind]
			return fmt.Errorf("%s reaches %v: keep x and y within ±%v of the body's origin", field, p, MaxExtent)
		}
	}
	if d.Kind == KindCircle || d.Kind == KindCapsule {
		return checkRange("radius", d.Radius, least, MaxExtent)
	}
	if d.Radius != 0 {
		return fmt.Errorf("radius is %v for a %v: leave it 0, or use a circle or capsule", d.Radius, d.Kind)
	}
	return nil
}
