package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/boxtree"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// Overlap appends to dst, once each and in id order, the bodies that touch a
// shape put at a position and angle. Only the shape's geometry counts, and
// Circle(0) is a point. It panics if that is bad, or the position past MaxPoint.
func (s Space) Overlap(dst []entity.ID, shape ShapeDef, position fixed.Vec, angle fixed.Q32, f Filter) []entity.ID {
	hull := probeHull("Overlap", &shape)
	mustBeValid("Overlap", checkPoint("position", position))
	pose := geom.Pose{Position: position, Rot: fixed.Rotation(angle)}
	return s.bodiesIn(dst, hull.Bounds(pose), &f, func(other *geom.Hull, at geom.Pose) bool {
		return geom.Overlap(&hull, pose, other, at)
	})
}

// OverlapBounds is a cheaper Overlap: it appends the bodies with a shape whose
// upright bounding box touches the box from low to high. It panics if a corner
// is past MaxPoint, or low is above or right of high.
func (s Space) OverlapBounds(dst []entity.ID, low, high fixed.Vec, f Filter) []entity.ID {
	mustBeValid("OverlapBounds", cmp.Or(checkPoint("low", low), checkPoint("high", high)))
	if low.X > high.X || low.Y > high.Y {
		mustBeValid("OverlapBounds", fmt.Errorf("low is %v and high is %v: give the lower left corner first", low, high))
	}
	box := geom.Box{Min: low, Max: high}
	return s.bodiesIn(dst, box, &f, func(other *geom.Hull, at geom.Pose) bool { return other.Bounds(at).Overlaps(box) })
}

func probeHull(query string, shape *ShapeDef) geom.Hull {
	hull, err := shape.hull(0)
	mustBeValid(query, err)
	return hull
}

func (s Space) bodiesIn(dst []entity.ID, box geom.Box, f *Filter, touches func(*geom.Hull, geom.Pose) bool) []entity.ID {
	scene, first := sceneryOf(s), len(dst)
	scene.tree.Overlap(boxtree.Quantize(box), func(item uint32) bool {
		if other := scene.shapes.At(int(item)); f.sees(other) && touches(&other.Hull, scene.pose(other)) {
			dst = appendBody(dst, first, other.Body)
		}
		return true
	})
	slices.Sort(dst[first:])
	return dst[:first+len(slices.Compact(dst[first:]))]
}

// appendBody, before it lets a full dst grow, drops the repeats
// that bodies of several shapes leave, so room for the answer is enough.
func appendBody(dst []entity.ID, first int, body entity.ID) []entity.ID {
	if len(dst) == cap(dst) {
		slices.Sort(dst[first:])
		dst = dst[:first+len(slices.Compact(dst[first:]))]
		if _, found := slices.BinarySearch(dst[first:], body); found {
			return dst
		}
	}
	return append(dst, body)
}
