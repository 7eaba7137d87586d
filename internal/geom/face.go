package geom

import "github.com/shadowtick/shadowtick/fixed"

// FaceBias (0.00012) is by how much b's face must separate better than a's to give the normal, so that
// the choice does not flicker in a resting stack. It also bounds the error of a manifold's least Separation.
const FaceBias = fixed.Q32(1 << 19)

// face is one edge of a placed hull.
type face struct {
	start, end  fixed.Vec
	first, last int // the corners at start and end
	radius      fixed.Q32
}

func (h *Hull) face(edge int) face {
	next := h.next(edge)
	return face{h.Points[edge], h.Points[next], edge, next, h.Radius}
}

// collideEdges collides hulls of two or more points each.
func (m *Manifold) collideEdges(localA *Hull, pa Pose, localB *Hull, pb Pose, margin fixed.Q32) {
	var a, b Hull
	a.place(localA, pa)
	b.place(localB, pb)
	reach := a.Radius + b.Radius + margin
	i, heightA := a.highestFace(&b, reach)
	if heightA > reach {
		return
	}
	j, heightB := b.highestFace(&a, reach)
	if heightB > reach {
		return
	}
	height := max(heightA, heightB)
	if heightB <= heightA+FaceBias {
		reference, incident := a.face(i), b.face(b.facing(a.Normals[i]))
		if m.clip(&reference, &incident, a.Normals[i], height, margin) {
			return
		}
	}
	if heightB > heightA {
		i = a.facing(b.Normals[j])
		reference, incident := b.face(j), a.face(i)
		if m.clip(&reference, &incident, b.Normals[j], height, margin) {
			m.flip()
			return
		}
	} else {
		j = b.facing(a.Normals[i])
	}
	// No face is over the nearest point: corner meets corner, as when capsules stand end to end.
	if link := bridgeEdges(&a, i, &b, j); link.distance <= reach {
		m.setPoint(link.point, link.normal, link.distance, a.Radius, b.Radius)
		m.Points[0].Feature = feature(link.cornerA, link.cornerB)
	}
}

// clip sets m, which must be empty, to the ends of the part of incident that lies over reference.
// It declines if that part does not come down to height, the best separation of the cores along any face's normal.
func (m *Manifold) clip(reference, incident *face, normal fixed.Vec, height, margin fixed.Q32) bool {
	// The faces run opposite ways, so each one's start pairs with the other's end.
	bases := [2]fixed.Vec{reference.start, reference.end}
	tips := [2]fixed.Vec{incident.end, incident.start}
	toFirst, toSecond := sub(tips[0], bases[0]), sub(tips[1], bases[1])
	overhangs := [2]fixed.Q32{-cross(normal, toFirst), cross(normal, toSecond)}
	heights := [2]fixed.Q32{dot(normal, toFirst), dot(normal, toSecond)}
	if overhang := max(overhangs[0], overhangs[1]); overhang > 0 {
		span := cross(normal, sub(tips[1], tips[0]))
		if overhang > span {
			return false
		}
		rise := heights[1] - heights[0]
		heights[0] += ratio(overhangs[0], span).of(rise)
		heights[1] -= ratio(overhangs[1], span).of(rise)
	}
	if min(heights[0], heights[1]) > height+FaceBias {
		return false
	}
	features := [2]uint32{feature(reference.first, incident.last), feature(reference.last, incident.first)}
	for k := range 2 {
		separation := heights[k] - reference.radius - incident.radius
		if separation > margin {
			continue
		}
		var anchor fixed.Vec
		if overhangs[k] > 0 {
			anchor = advance(bases[k], normal, reference.radius+separation/2)
		} else {
			anchor = advance(tips[k], normal, -incident.radius-separation/2)
		}
		if m.Count == 0 || anchor != m.Points[0].Anchor {
			m.Normal, m.Points[m.Count] = normal, ManifoldPoint{anchor, separation, features[k]}
			m.Count++
		}
	}
	return true
}

// flip exchanges the roles of a and b. The points keep the order of a's corners.
func (m *Manifold) flip() {
	m.Normal = neg(m.Normal)
	for k := range m.Count {
		f := m.Points[k].Feature
		m.Points[k].Feature = f>>8 | f&0xff<<8
	}
	if m.Count == 2 {
		m.Points[0], m.Points[1] = m.Points[1], m.Points[0]
	}
}
