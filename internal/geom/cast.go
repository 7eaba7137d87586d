package geom

import "github.com/shadowtick/shadowtick/fixed"

// Cast moves a hull from a pose by a displacement, without turning it, and returns its first touch of target.
// The rules of [Hit] apply, and the start is from.Position. Where flat sides meet, Point is one end of what they share.
func Cast(moving *Hull, from Pose, by fixed.Vec, target *Hull, p Pose) (Hit, bool) {
	if moving.Count == 1 {
		ray := NewRay(moving.center(from), by, moving.Radius)
		hit, ok := ray.Cast(target, p)
		if hit.Inside {
			hit.Point = from.Position
		}
		return hit, ok
	}
	var a, b Hull
	a.place(moving, from)
	b.place(target, p)
	if passes(&a, &b, by) {
		return Hit{}, false
	}
	if touches(&a, &b) {
		return Hit{Point: from.Position, Inside: true}, true
	}
	e, ok := firstTouch(&a, &b, by)
	if !ok {
		return Hit{}, false
	}
	return e.hit(b.Radius), true
}

// firstTouch is Cast for placed hulls that do not touch, and of which a does not pass b.
func firstTouch(a, b *Hull, by fixed.Vec) (first entry, found bool) {
	if a.Radius+b.Radius == 0 {
		s := sweep{by: by}
		if facing := s.crossEdges(a, b, false) + s.crossEdges(b, a, true); facing > 0 {
			return s.last, s.found && !s.fallsShort
		}
	}
	// Convex hulls first touch at a corner of one of them, so cast each one's corners at the other.
	forward, backward := NewRay(fixed.Vec{}, by, a.Radius), NewRay(fixed.Vec{}, neg(by), b.Radius)
	for _, corner := range a.core() {
		forward.from = corner
		if e, ok := forward.enter(b); ok && (!found || e.fraction < first.fraction) {
			first, found = e, true
		}
	}
	for _, corner := range b.core() {
		backward.from = corner
		if e, ok := backward.enter(a); ok && (!found || e.fraction < first.fraction) {
			first, found = entry{fraction: e.fraction, point: corner, normal: neg(e.normal)}, true
		}
	}
	return first, found
}

// passes reports whether a, moving along the line of by, stays wholly to one side of b.
// It is exact if they have no radius.
func passes(a, b *Hull, by fixed.Vec) bool {
	var reach wide
	if radius := a.Radius + b.Radius; radius > 0 {
		length, _ := polar(by)
		reach = product(radius+graze, length+fixed.Q32(1))
	}
	_, leftOfA := b.lead(a.Points[0], neg(by))
	_, rightOfA := b.lead(a.Points[0], by)
	_, ownLeft := a.lead(a.Points[0], by)
	_, ownRight := a.lead(a.Points[0], neg(by))
	return reach.less(leftOfA.add(ownLeft)) || reach.less(rightOfA.add(ownRight))
}
