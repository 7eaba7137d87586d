package geom

import "github.com/shadowtick/shadowtick/fixed"

// Manifold is the contact between two hulls. All that Count does not cover is zero.
type Manifold struct {
	Normal fixed.Vec // unit, in world axes, from a to b
	Count  int
	Points [2]ManifoldPoint
}

// ManifoldPoint is one point of contact.
type ManifoldPoint struct {
	Anchor     fixed.Vec // midway between the surfaces, from a's position, in world axes
	Separation fixed.Q32 // along the normal; negative in overlap
	// Feature names the point from step to step, for warm starting: a's corner times 256 plus b's,
	// whichever hull gave the normal. It is 0 if either is a circle.
	Feature uint32
}

// Collide sets m to the points of contact whose Separation is at most margin, which must not be negative.
// Flat sides that face each other get two. Concentric circles get the normal (0, 1).
func Collide(a *Hull, pa Pose, b *Hull, pb Pose, margin fixed.Q32, m *Manifold) {
	*m = Manifold{}
	pa, pb = Pose{Rot: pa.Rot}, pb.from(pa.Position)
	switch {
	case a.Count == 1 && b.Count == 1:
		centerA, centerB := a.center(pa), b.center(pb)
		offset := sub(centerB, centerA)
		if within(offset, a.Radius+b.Radius+margin) {
			distance, direction := polar(offset)
			m.setPoint(centerA, direction.unit(), distance, a.Radius, b.Radius)
		}
	case b.Count == 1:
		m.collideCircle(b.center(pb), b.Radius, a, pa, margin)
		m.Normal = neg(m.Normal)
	case a.Count == 1:
		m.collideCircle(a.center(pa), a.Radius, b, pb, margin)
	case a.upright() && b.upright() && m.collideRects(a, pa, b, pb, margin):
	default:
		m.collideEdges(a, pa, b, pb, margin)
	}
}

// collideCircle gives a normal that points from the circle to h.
func (m *Manifold) collideCircle(center fixed.Vec, radius fixed.Q32, h *Hull, p Pose, margin fixed.Q32) {
	reach := radius + h.Radius + margin
	var f foot
	if local := p.Unapply(center); h.upright() {
		f = h.nearestOnRect(local, reach)
	} else {
		f = h.nearest(local, reach)
	}
	if f.distance <= reach {
		m.setPoint(center, neg(rotate(p.Rot, f.normal)), f.distance, radius, h.Radius)
	}
}

// setPoint makes m the single contact of cores that are distance apart, from the first one's point along normal.
func (m *Manifold) setPoint(point, normal fixed.Vec, distance, radius, otherRadius fixed.Q32) {
	m.Normal, m.Count = normal, 1
	m.Points[0].Anchor = advance(point, normal, (distance+radius-otherRadius)/2)
	m.Points[0].Separation = distance - radius - otherRadius
}

func (m *Manifold) deepest() ManifoldPoint {
	if m.Count == 2 && m.Points[1].Separation < m.Points[0].Separation {
		return m.Points[1]
	}
	return m.Points[0]
}

func feature(cornerA, cornerB int) uint32 { return uint32(cornerA<<8 | cornerB) }
