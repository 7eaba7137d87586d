package geom

import "github.com/shadowtick/shadowtick/fixed"

// Hit is where a cast first touches its target.
//
// A cast that starts in or on the target is Inside, whichever way it goes: Fraction is 0, Point is its
// start and Normal is zero. A cast of no length is Inside or misses. Grazing the target hits it, and so does
// ending on it. A ray that meets a corner exactly takes the normal of the edge that faces it more squarely;
// one that runs along a segment hits the nearer end, with a normal that points back at it.
type Hit struct {
	Fraction fixed.Q32 // of the way, from 0 to 1
	Point    fixed.Vec // on the target's surface
	Normal   fixed.Vec // unit, out of the target
	Inside   bool
}

// Ray is a moving point or circle, prepared for casting at many targets.
type Ray struct {
	from, by       fixed.Vec
	radius, length fixed.Q32
	heading        heading
}

// NewRay returns the sweep of a circle from one point to from + by. A radius of 0 makes a plain ray.
func NewRay(from, by fixed.Vec, radius fixed.Q32) Ray {
	length, direction := polar(by)
	return Ray{from, by, radius, length, direction}
}

// Cast returns r's first touch of target. Which side of a plain ray a corner lies on is decided exactly,
// so no ray slips between edges that share a corner, even those of different hulls.
func (r *Ray) Cast(target *Hull, p Pose) (Hit, bool) {
	if target.Count != 1 {
		return r.castEdges(target, p)
	}
	center, radius := target.center(p), r.radius+target.Radius
	offset := sub(center, r.from)
	across := r.heading.across(offset)
	if abs(across) > radius {
		return Hit{}, false
	}
	if within(offset, radius) {
		return Hit{Point: r.from, Inside: true}, true
	}
	along := r.heading.along(offset)
	if along < 0 || along-radius > r.length+graze || r.length == 0 {
		return Hit{}, false
	}
	c := cut(along, across, radius)
	if c.travel > r.length && !within(sub(offset, r.by), radius) {
		return Hit{}, false
	}
	return r.enterDisc(center, c).hit(target.Radius), true
}

func (r *Ray) castEdges(target *Hull, p Pose) (Hit, bool) {
	var placed Hull
	placed.place(target, p)
	e, ok := r.enter(&placed)
	switch {
	case !ok:
		return Hit{}, false
	case e.inside:
		return Hit{Point: r.from, Inside: true}, true
	}
	return e.hit(target.Radius), true
}
