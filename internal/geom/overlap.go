package geom

import "github.com/shadowtick/shadowtick/fixed"

// Overlap reports whether two hulls share a point. Touching counts. The answer is exact for two circles,
// and for hulls without radius whose corners are where [Pose.Apply] puts them.
func Overlap(a *Hull, pa Pose, b *Hull, pb Pose) bool {
	if a.Count == 1 && b.Count == 1 {
		return within(sub(b.center(pb), a.center(pa)), a.Radius+b.Radius)
	}
	var placedA, placedB Hull
	placedA.place(a, pa)
	placedB.place(b, pb)
	return touches(&placedA, &placedB)
}

// touches is Overlap for placed hulls.
func touches(a, b *Hull) bool {
	radius := a.Radius + b.Radius
	if a.Count == 1 && b.Count == 1 {
		return within(sub(b.Points[0], a.Points[0]), radius)
	}
	return coresMeet(a, b) ||
		radius > 0 && a.coreBox().Grow(radius).Overlaps(b.coreBox()) && coreGap(a, b).distance <= radius
}

// coresMeet is exact. The boxes settle what edges cannot: points, and segments on one line.
func coresMeet(a, b *Hull) bool {
	return a.coreBox().Overlaps(b.coreBox()) && !a.excludes(b.core()) && !b.excludes(a.core())
}

// covers reports, exactly, whether p lies in or on h's core.
func (h *Hull) covers(p fixed.Vec) bool {
	return h.coreBox().Contains(Box{p, p}) && !h.excludes([]fixed.Vec{p})
}

// excludes reports whether some edge of h has all the points strictly outside it.
func (h *Hull) excludes(points []fixed.Vec) bool {
edges:
	for i, start := range h.core() {
		edge := sub(h.Points[h.next(i)], start)
		for _, p := range points {
			if !exactCross(edge, sub(p, start)).negative() {
				continue edges
			}
		}
		return true
	}
	return false
}

func (h *Hull) coreBox() Box {
	box := Box{h.Points[0], h.Points[0]}
	for _, p := range h.core() {
		box = box.Union(Box{p, p})
	}
	return box
}
