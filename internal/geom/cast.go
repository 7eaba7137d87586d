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
	// Convex hulls first touch at a corner of one of them, so cast each one's corners at the other.
	forward := NewRay(fixed.Vec{}, by, a.Radius)
	if forward.passes(&a, &b) {
		return Hit{}, false
	}
	if touches(&a, &b) {
		return Hit{Point: from.Position, Inside: true}, true
	}
	backward := Ray{by: neg(by), radius: b.Radius, length: forward.length, heading: heading{-forward.heading.x, -forward.heading.y}}
	first := entry{fraction: fineOne + 1}
	for _, corner := range a.core() {
		forward.from = corner
		if e, ok := forward.enter(&b); ok {
			first = forward.earlier(first, e)
		}
	}
	for _, corner := range b.core() {
		backward.from = corner
		if e, ok := backward.enter(&a); ok {
			e.point, e.normal = corner, neg(e.normal)
			first = forward.earlier(first, e)
		}
	}
	switch {
	case first.fraction > fineOne:
		return Hit{}, false
	case first.inside:
		return Hit{Point: from.Position, Inside: true}, true
	}
	return first.hit(b.Radius), true
}

// passes reports whether a, moving in r's direction, stays wholly to one side of b.
func (r *Ray) passes(a, b *Hull) bool {
	lowest, highest := farthest, -farthest
	for _, corner := range b.core() {
		across := r.heading.across(sub(corner, a.Points[0]))
		lowest, highest = min(lowest, across), max(highest, across)
	}
	var rightmost, leftmost fixed.Q32
	for _, corner := range a.core() {
		across := r.heading.across(sub(corner, a.Points[0]))
		rightmost, leftmost = min(rightmost, across), max(leftmost, across)
	}
	const rounding = 2 // leaves grazing to the exact tests
	reach := a.Radius + b.Radius + rounding
	return lowest-leftmost > reach || rightmost-highest > reach
}

// earlier returns the entry that comes first, or at a tie the one that faces r more squarely.
func (r *Ray) earlier(a, b entry) entry {
	if b.fraction < a.fraction || b.fraction == a.fraction && r.heading.along(b.normal) < r.heading.along(a.normal) {
		return b
	}
	return a
}
