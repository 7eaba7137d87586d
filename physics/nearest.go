package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// MaxNearest is the most bodies that NearestK can be asked for.
const MaxNearest = 4096

// Nearest returns the shape closest to a point, if it is within a distance.
// Ties go to the lower id. It panics if the point is past MaxPoint, or the
// distance is negative.
func (s Space) Nearest(point fixed.Vec, within fixed.Q32, f Filter) (Hit, bool) {
	var room [1]Hit
	found := s.nearest("Nearest", room[:0], point, within, 1, &f)
	return room[0], len(found) > 0
}

// NearestK appends to dst the k bodies closest to a point and within a distance,
// the closest first, each by its closest shape. It panics as Nearest does, and
// if k is not from 1 to MaxNearest.
func (s Space) NearestK(dst []Hit, point fixed.Vec, within fixed.Q32, k int, f Filter) []Hit {
	if k < 1 || k > MaxNearest {
		mustBeValid("NearestK", fmt.Errorf("k is %d: use 1 to %d, or Overlap for all that are in range", k, MaxNearest))
	}
	return s.nearest("NearestK", dst, point, within, k, &f)
}

func (s Space) nearest(query string, dst []Hit, point fixed.Vec, reach fixed.Q32, k int, f *Filter) []Hit {
	if !within(point, MaxPoint) || reach < 0 {
		mustBeValid(query, cmp.Or(checkPoint("point", point), checkRange("within", reach, 0, fixed.Max)))
	}
	scene, first, limit := sceneryOf(s), len(dst), min(reach, 4*MaxPoint)
	scene.tree.Nearest(point, limit, func(item uint32) fixed.Q32 {
		shape := scene.shapes.At(int(item))
		if !f.sees(shape) {
			return limit
		}
		distance, closest := geom.PointDistance(&shape.Hull, scene.pose(shape), point)
		if distance <= limit && (distance > 0 || !f.SkipInside) {
			dst = rank(dst, first, k, &Hit{Body: shape.Body, Shape: shape.Number, Point: closest, Distance: distance, Inside: distance == 0})
			if len(dst)-first == k {
				limit = dst[len(dst)-1].Distance
			}
		}
		return limit
	})
	for i := first; i < len(dst); i++ {
		dst[i].Normal = point.Sub(dst[i].Point).Unit()
	}
	return dst
}

// rank puts a hit among the k best, which are sorted in dst[first:].
func rank(dst []Hit, first, k int, hit *Hit) []Hit {
	beats := func(other *Hit) bool { return cmp.Or(cmp.Compare(hit.Distance, other.Distance), byID(hit, other)) < 0 }
	// The hit takes the place of its body's other shape, or else of the worst.
	at := first + slices.IndexFunc(dst[first:], func(other Hit) bool { return other.Body == hit.Body })
	switch {
	case at < first && len(dst)-first < k:
		at, dst = len(dst), append(dst, *hit)
	case at < first && beats(&dst[len(dst)-1]):
		at = len(dst) - 1
	case at < first || !beats(&dst[at]):
		return dst
	}
	for ; at > first && beats(&dst[at-1]); at-- {
		dst[at] = dst[at-1]
	}
	dst[at] = *hit
	return dst
}
