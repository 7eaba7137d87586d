package geom

import "github.com/shadowtick/shadowtick/fixed"

// graze is the rounding that is allowed for in deciding whether a cast reaches a rounded surface.
const graze = fixed.Q32(4)

// entry is a Hit before rounding, with its point on the target's core.
type entry struct {
	fraction      fine
	point, normal fixed.Vec
	inside        bool
}

func (e entry) hit(radius fixed.Q32) Hit {
	return Hit{Fraction: e.fraction.round(), Point: advance(e.point, e.normal, radius), Normal: e.normal}
}

// enter casts r at a placed hull.
func (r *Ray) enter(h *Hull) (entry, bool) {
	if radius := r.radius + h.Radius; radius > 0 {
		return r.enterRounded(h, radius)
	}
	return r.enterSharp(h)
}

// enterSharp casts a point at a bare core. Every decision is the sign of an exact product.
func (r *Ray) enterSharp(h *Hull) (entry, bool) {
	var sides [MaxPoints]wide
	var lefts, rights int64
	for i, corner := range h.core() {
		sides[i] = exactCross(r.by, sub(corner, r.from))
		if sides[i].negative() {
			rights++
		} else if !sides[i].zero() {
			lefts++
		}
	}
	switch {
	case lefts == h.Count || rights == h.Count:
		return entry{}, false
	case h.covers(r.from):
		return entry{inside: true}, true
	case r.length == 0:
		return entry{}, false
	case lefts+rights == 0:
		return r.enterEndOn(h)
	}
	edge := -1
	for i := range h.core() {
		start, end := sides[i], sides[h.next(i)]
		if start.negative() || end.positive() || start == end {
			continue
		}
		if edge < 0 || r.heading.along(h.Normals[i]) < r.heading.along(h.Normals[edge]) {
			edge = i
		}
	}
	if edge < 0 {
		return entry{}, false
	}
	next := h.next(edge)
	start, end := h.Points[edge], h.Points[next]
	part, total := turn(r.from, end, start), sides[edge].sub(sides[next])
	if part.negative() || total.less(part) {
		return entry{}, false
	}
	point := between(start, end, sides[edge], wide{}.sub(sides[next]))
	return entry{fraction: share(part, total), point: point, normal: h.Normals[edge]}, true
}

// enterEndOn casts a point at a core that lies on its line.
func (r *Ray) enterEndOn(h *Hull) (entry, bool) {
	point := h.Points[0]
	for _, corner := range h.core() {
		if exactDot(r.by, sub(corner, point)).negative() {
			point = corner
		}
	}
	part, total := exactDot(r.by, sub(point, r.from)), exactDot(r.by, r.by)
	e := entry{fraction: share(part, total), point: point, normal: neg(r.heading.unit())}
	return e, !part.negative() && !total.less(part)
}

// enterRounded casts a point at all that lies within radius of a core: its edges pushed out, and a disc at each corner.
func (r *Ray) enterRounded(h *Hull, radius fixed.Q32) (entry, bool) {
	var across [MaxPoints]fixed.Q32
	lowest, highest := farthest, -farthest
	for i, corner := range h.core() {
		across[i] = r.heading.across(sub(corner, r.from))
		lowest, highest = min(lowest, across[i]), max(highest, across[i])
	}
	if lowest > radius || highest < -radius {
		return entry{}, false
	}
	start := h.nearest(r.from, farthest)
	if start.distance <= radius {
		return entry{point: start.point, normal: start.normal, inside: true}, true
	}
	// Distance from a convex shape never falls once it has stopped falling. Past this test the entry
	// lies ahead, and one that rounding puts behind the start is at the start.
	if r.length == 0 || r.heading.along(start.normal) >= 0 {
		return entry{}, false
	}
	for i, corner := range h.core() {
		next, normal := h.next(i), h.Normals[i]
		if across[i] <= across[next] {
			continue
		}
		push := advance(fixed.Vec{}, normal, radius)
		shift := r.heading.across(push)
		if u, v := across[i]+shift, -across[next]-shift; u >= 0 && v >= 0 {
			point := between(corner, h.Points[next], wide{lo: uint64(u)}, wide{lo: uint64(v)})
			travel := r.heading.along(sub(add(point, push), r.from))
			return entry{fraction: ratio(travel, r.length), point: point, normal: normal}, travel <= r.length+graze
		}
	}
	first, center := chord{travel: farthest}, fixed.Vec{}
	for i, corner := range h.core() {
		if abs(across[i]) > radius {
			continue
		}
		if c := cut(r.heading.along(sub(corner, r.from)), across[i], radius); c.travel < first.travel {
			first, center = c, corner
		}
	}
	if first.travel > r.length+graze {
		return entry{}, false
	}
	return r.enterDisc(center, first), true
}

// chord is where a ray's line enters a disc.
type chord struct {
	travel fixed.Q32
	inward fixed.Vec // unit, toward the center, with x along the ray
}

// cut returns the chord of a disc whose center is at (along, across) from a ray's start.
func cut(along, across, radius fixed.Q32) chord {
	sine := ratio(abs(across), radius)
	cosine := sine.cosine()
	if across < 0 {
		sine = -sine
	}
	return chord{along - cosine.of(radius), heading{cosine, sine}.unit()}
}

func (r *Ray) enterDisc(center fixed.Vec, c chord) entry {
	back := heading{-r.heading.x, r.heading.y} // projecting on this turns by r's angle and a half turn
	normal := fixed.Vec{X: back.along(c.inward), Y: back.across(c.inward)}
	return entry{fraction: ratio(c.travel, r.length), point: center, normal: normal}
}
