package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/boxtree"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Filter chooses the shapes that a query sees. The zero value sees every solid one.
type Filter struct {
	// Layers, if not zero, keeps only the shapes whose Layer shares a bit with it.
	Layers Layers
	// Sensors includes sensors too.
	Sensors bool
	// SkipInside leaves out a shape that a cast starts in, or that holds the
	// point given to Nearest. Overlap ignores it.
	SkipInside bool
	// Ignore lists bodies to leave out, such as the caller's own.
	Ignore []entity.ID
}

func (f *Filter) sees(shape *shapeRow) bool {
	return (f.Layers == 0 || f.Layers&shape.Layer != 0) && (f.Sensors || !shape.Sensor) && !slices.Contains(f.Ignore, shape.Body)
}

// Hit is the answer to Cast or Nearest.
type Hit struct {
	Body  entity.ID
	Shape ShapeNumber
	// Point is on the shape's surface, and Normal points out of it.
	Point, Normal fixed.Vec
	// Fraction is how much of a cast comes before the hit, from 0 to 1. Distance
	// is the same in metres, or for Nearest how far away Point is.
	Fraction, Distance fixed.Q32
	// Inside means that the query starts in or on the shape. Point is then the
	// start, and Normal, Fraction and Distance are zero.
	Inside bool
}

// losesTie reports whether a shape comes before the hit so far, by id and then number.
func (h *Hit) losesTie(shape *shapeRow) bool {
	return h.Body == 0 || shape.Body < h.Body || shape.Body == h.Body && shape.Number < h.Shape
}

// scenery is the version of the tables that a query reads.
type scenery struct {
	tree   boxtree.Index
	shapes store.Rows[shapeRow]
	motion store.Rows[motionRow]
}

func (s Space) scenery() scenery {
	w := s.open()
	return scenery{w.tree.In(s.at), w.shapes.In(s.at), w.motion.In(s.at)}
}

func (s *scenery) pose(shape *shapeRow) geom.Pose { return s.motion.At(shape.Body.Slot()).Pose }

func mustBeValid(query string, err error) {
	if err != nil {
		panic(fmt.Errorf("physics.Space.%s: %w", query, err))
	}
}

// Cast sweeps a circle from one point to another, and returns the first shape
// that it touches. A radius of 0 casts a ray. Ties go to the lower id. It panics
// if a point is past MaxPoint, or the radius is not from 0 to MaxExtent.
func (s Space) Cast(from, to fixed.Vec, radius fixed.Q32, f Filter) (Hit, bool) {
	if !within(from, MaxPoint) || !within(to, MaxPoint) || uint64(radius) > uint64(MaxExtent) {
		mustBeValid("Cast", cmp.Or(checkPoint("from", from), checkPoint("to", to), checkRange("radius", radius, 0, MaxExtent)))
	}
	scene, by := s.scenery(), to.Sub(from)
	ray, best := geom.NewRay(from, by, radius), Hit{Fraction: fixed.One}
	scene.tree.Cast(from, by, fixed.Vec{X: radius, Y: radius}, func(item uint32) fixed.Q32 {
		shape := scene.shapes.At(int(item))
		if !f.sees(shape) {
			return best.Fraction
		}
		hit, ok := ray.Cast(&shape.Hull, scene.pose(shape))
		if ok && (!hit.Inside || !f.SkipInside) && (hit.Fraction < best.Fraction || hit.Fraction == best.Fraction && best.losesTie(shape)) {
			best = Hit{Body: shape.Body, Shape: shape.Number, Point: hit.Point, Normal: hit.Normal, Fraction: hit.Fraction, Inside: hit.Inside}
		}
		return best.Fraction
	})
	if best.Body == 0 {
		return Hit{}, false
	}
	best.Distance = by.Len().Mul(best.Fraction)
	return best, true
}

// Overlap appends to dst, once each and in id order, the bodies that touch a
// shape put at a position and angle. Only the shape's geometry counts, and
// Circle(0) is a point. It panics if that is bad, or the position past MaxPoint.
func (s Space) Overlap(dst []entity.ID, shape ShapeDef, position fixed.Vec, angle fixed.Q32, f Filter) []entity.ID {
	hull, err := shape.hull(0)
	mustBeValid("Overlap", cmp.Or(err, checkPoint("position", position)))
	scene, pose, first := s.scenery(), geom.Pose{Position: position, Rot: fixed.Rotation(angle)}, len(dst)
	scene.tree.Overlap(boxtree.Quantize(hull.Bounds(pose)), func(item uint32) bool {
		if other := scene.shapes.At(int(item)); f.sees(other) && geom.Overlap(&hull, pose, &other.Hull, scene.pose(other)) {
			dst = appendBody(dst, first, other.Body)
		}
		return true
	})
	slices.Sort(dst[first:])
	return dst[:first+len(slices.Compact(dst[first:]))]
}

// appendBody drops the repeats that bodies of several shapes leave before it lets
// a full dst grow, so room for the answer is enough.
func appendBody(dst []entity.ID, first int, id entity.ID) []entity.ID {
	if len(dst) == cap(dst) {
		slices.Sort(dst[first:])
		dst = dst[:first+len(slices.Compact(dst[first:]))]
		if _, found := slices.BinarySearch(dst[first:], id); found {
			return dst
		}
	}
	return append(dst, id)
}

// Nearest returns the shape closest to a point, if it is within a distance.
// Ties go to the lower id. It panics if the point is past MaxPoint, or the
// distance is negative.
func (s Space) Nearest(point fixed.Vec, within fixed.Q32, f Filter) (Hit, bool) {
	mustBeValid("Nearest", cmp.Or(checkPoint("point", point), checkRange("within", within, 0, fixed.Max)))
	scene, best := s.scenery(), Hit{Distance: min(within, 4*MaxPoint)}
	scene.tree.Nearest(point, best.Distance, func(item uint32) fixed.Q32 {
		shape := scene.shapes.At(int(item))
		if !f.sees(shape) {
			return best.Distance
		}
		distance, closest := geom.PointDistance(&shape.Hull, scene.pose(shape), point)
		if (distance > 0 || !f.SkipInside) && (distance < best.Distance || distance == best.Distance && best.losesTie(shape)) {
			best = Hit{Body: shape.Body, Shape: shape.Number, Point: closest, Distance: distance, Inside: distance == 0}
		}
		return best.Distance
	})
	if best.Body == 0 {
		return Hit{}, false
	}
	best.Normal = point.Sub(best.Point).Unit()
	return best, true
}
