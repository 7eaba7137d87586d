package geom

import "github.com/shadowtick/shadowtick/fixed"

// Gap is the shortest line between two hulls, in the world. Distance is 0 exactly when they [Overlap];
// both points are then at their deepest contact, and Normal is that contact's.
type Gap struct {
	Distance       fixed.Q32
	PointA, PointB fixed.Vec
	Normal         fixed.Vec // unit, from a to b
}

// Distance returns the gap between two hulls.
func Distance(a *Hull, pa Pose, b *Hull, pb Pose) Gap {
	var placedA, placedB Hull
	placedA.place(a, pa)
	placedB.place(b, pb)
	if touches(&placedA, &placedB) {
		var m Manifold
		Collide(a, pa, b, pb, MaxCoordinate, &m)
		point := add(pa.Position, m.deepest().Anchor)
		return Gap{PointA: point, PointB: point, Normal: m.Normal}
	}
	link := coreGap(&placedA, &placedB)
	return Gap{
		Distance: max(link.distance-a.Radius-b.Radius, fixed.Q32(1)),
		PointA:   advance(link.point, link.normal, a.Radius),
		PointB:   advance(link.end, link.normal, -b.Radius),
		Normal:   link.normal,
	}
}

// PointDistance returns the point of h that is closest to point, and how far away that is:
// 0 and the point itself exactly when it overlaps h.
func PointDistance(h *Hull, p Pose, point fixed.Vec) (distance fixed.Q32, closest fixed.Vec) {
	var f foot
	if h.Count == 1 {
		center := h.center(p)
		if within(sub(point, center), h.Radius) {
			return 0, point
		}
		f = cornerFoot(center, point)
	} else {
		var placed Hull
		placed.place(h, p)
		f = placed.nearest(point, farthest)
		if placed.covers(point) || h.Radius > 0 && f.distance <= h.Radius {
			return 0, point
		}
	}
	return max(f.distance-h.Radius, fixed.Q32(1)), advance(f.point, f.normal, h.Radius)
}
