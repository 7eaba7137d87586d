package geom

import "github.com/shadowtick/shadowtick/fixed"

// upright reports whether h is a rectangle along its local axes, with its corners in Rect's order.
// That is the commonest polygon, and it needs far fewer products than the others.
func (h *Hull) upright() bool {
	p := &h.Points
	return h.Count == 4 && p[0].Y == p[1].Y && p[1].X == p[2].X && p[2].Y == p[3].Y && p[3].X == p[0].X && p[0].X < p[1].X
}

// nearestOnRect is nearest for an upright hull, without the foot's point.
func (h *Hull) nearestOnRect(p fixed.Vec, reach fixed.Q32) foot {
	low, up := h.Points[0], h.Points[2]
	x, y := max(low.X-p.X, p.X-up.X), max(low.Y-p.Y, p.Y-up.Y)
	switch {
	case max(x, y) > reach:
		return foot{distance: max(x, y)}
	case x > 0 && y > 0:
		return cornerFoot(fixed.Vec{X: min(max(p.X, low.X), up.X), Y: min(max(p.Y, low.Y), up.Y)}, p)
	case x > y && x == p.X-up.X:
		return foot{normal: fixed.Vec{X: one}, distance: x}
	case x > y:
		return foot{normal: fixed.Vec{X: -one}, distance: x}
	case y == p.Y-up.Y:
		return foot{normal: fixed.Vec{Y: one}, distance: y}
	}
	return foot{normal: fixed.Vec{Y: -one}, distance: y}
}

// collideRects is collideEdges for upright hulls. It declines where corner meets corner.
func (m *Manifold) collideRects(a *Hull, pa Pose, b *Hull, pb Pose, margin fixed.Q32) bool {
	halfA, halfB := half(sub(a.Points[2], a.Points[0])), half(sub(b.Points[2], b.Points[0]))
	offset := sub(b.middle(pb), a.middle(pa))
	axisB := unrotate(pa.Rot, fixed.Vec{X: pb.Rot.Cos, Y: pb.Rot.Sin}) // in a's axes
	slant := fixed.Vec{X: abs(axisB.X), Y: abs(axisB.Y)}

	i, heightA := highestSide(unrotate(pa.Rot, offset), halfA, halfB, slant)
	if heightA > margin {
		return true
	}
	j, heightB := highestSide(unrotate(pb.Rot, neg(offset)), halfB, halfA, slant)
	if heightB > margin {
		return true
	}
	// Side k of b looks most nearly the same way as side k + turns of a.
	turns := sideToward(axisB) - sideToward(fixed.Vec{X: one})
	flipped := heightB > heightA+FaceBias
	if flipped {
		a, pa, b, pb, i, turns = b, pb, a, pa, j, -turns
	}
	reference, incident := a.side(i, pa), b.side((i+2-turns)&3, pb)
	normal := fixed.Vec{X: pa.Rot.Sin, Y: -pa.Rot.Cos}
	if i&1 != 0 {
		normal = left(normal)
	}
	if i&2 != 0 {
		normal = neg(normal)
	}
	if !m.clip(&reference, &incident, normal, max(heightA, heightB), margin) {
		return false
	}
	if flipped {
		m.flip()
	}
	return true
}

// highestSide is highestFace for rectangles with the given half sizes. The other's center is at offset,
// and slant holds the magnitudes of the cosine and sine of the angle between them.
func highestSide(offset, own, other, slant fixed.Vec) (side int, height fixed.Q32) {
	x := abs(offset.X) - own.X - dot(slant, other)
	y := abs(offset.Y) - own.Y - dot(slant, fixed.Vec{X: other.Y, Y: other.X})
	if x > y {
		return 1 + int(offset.X>>63&2), x
	}
	return 2 - int(offset.Y>>63&2), y
}

// sideToward returns the side of an upright hull that looks most nearly along v.
func sideToward(v fixed.Vec) int {
	if abs(v.X) > abs(v.Y) {
		return 1 + int(v.X>>63&2)
	}
	return 2 - int(v.Y>>63&2)
}

func (h *Hull) middle(p Pose) fixed.Vec {
	if sum := add(h.Points[0], h.Points[2]); sum != (fixed.Vec{}) {
		return p.Apply(half(sum))
	}
	return p.Position
}

func (h *Hull) side(i int, p Pose) face {
	next := (i + 1) & 3
	return face{start: p.Apply(h.Points[i&3]), end: p.Apply(h.Points[next]), first: i, last: next}
}

// Plain describes a circle or an upright rectangle by its middle in the world and
// its half size, which for a circle is zero. Other hulls are not ok.
func (h *Hull) Plain(p Pose) (middle, halfSize fixed.Vec, ok bool) {
	switch {
	case h.Count == 1:
		return h.center(p), fixed.Vec{}, true
	case h.upright():
		return h.middle(p), half(sub(h.Points[2], h.Points[0])), true
	}
	return fixed.Vec{}, fixed.Vec{}, false
}
