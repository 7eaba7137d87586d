package physics

import (
	"cmp"
	"slices"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// Cast moves a circle from one point to another, and returns the first shape
// that it touches. A radius of 0 casts a ray. Ties go to the lower id. It panics
// if a point is past MaxPoint, or the radius is not from 0 to MaxExtent.
func (s Space) Cast(from, to fixed.Vec, radius fixed.Q32, f Filter) (Hit, bool) {
	p := circlePath("Cast", from, to, radius)
	return s.first(&p, &f)
}

// CastAny reports whether Cast would hit. It stops at the first shape found,
// which makes it the quick test for a line of sight.
func (s Space) CastAny(from, to fixed.Vec, radius fixed.Q32, f Filter) bool {
	p := circlePath("CastAny", from, to, radius)
	return s.any(&p, &f)
}

// CastAll appends to dst a hit for every shape on the way, the first first.
func (s Space) CastAll(dst []Hit, from, to fixed.Vec, radius fixed.Q32, f Filter) []Hit {
	p := circlePath("CastAll", from, to, radius)
	return s.all(dst, &p, &f)
}

// Sweep is Cast for any shape, which keeps its angle while its origin moves from
// one point to the other. Only the shape's geometry counts; it panics if that is bad.
func (s Space) Sweep(shape ShapeDef, angle fixed.Q32, from, to fixed.Vec, f Filter) (Hit, bool) {
	hull := probeHull("Sweep", &shape)
	p := hullPath("Sweep", &hull, angle, from, to)
	return s.first(&p, &f)
}

// SweepAny is CastAny for any shape.
func (s Space) SweepAny(shape ShapeDef, angle fixed.Q32, from, to fixed.Vec, f Filter) bool {
	hull := probeHull("SweepAny", &shape)
	p := hullPath("SweepAny", &hull, angle, from, to)
	return s.any(&p, &f)
}

// SweepAll is CastAll for any shape.
func (s Space) SweepAll(dst []Hit, shape ShapeDef, angle fixed.Q32, from, to fixed.Vec, f Filter) []Hit {
	hull := probeHull("SweepAll", &shape)
	p := hullPath("SweepAll", &hull, angle, from, to)
	return s.all(dst, &p, &f)
}

// path is a moving circle or hull, and the box around it that the tree follows.
type path struct {
	center, by, extent fixed.Vec

	ray  geom.Ray   // if hull is nil
	hull *geom.Hull // at pose
	pose geom.Pose
}

func circlePath(query string, from, to fixed.Vec, radius fixed.Q32) path {
	if !within(from, MaxPoint) || !within(to, MaxPoint) || uint64(radius) > uint64(MaxExtent) {
		mustBeValid(query, cmp.Or(checkPoint("from", from), checkPoint("to", to), checkRange("radius", radius, 0, MaxExtent)))
	}
	by := to.Sub(from)
	return path{center: from, by: by, extent: fixed.Vec{X: radius, Y: radius}, ray: geom.NewRay(from, by, radius)}
}

func hullPath(query string, hull *geom.Hull, angle fixed.Q32, from, to fixed.Vec) path {
	mustBeValid(query, cmp.Or(checkPoint("from", from), checkPoint("to", to)))
	pose := geom.Pose{Position: from, Rot: fixed.Rotation(angle)}
	box := hull.Bounds(pose)
	extent := fixed.Vec{X: (box.Max.X - box.Min.X + 1) / 2, Y: (box.Max.Y - box.Min.Y + 1) / 2} //shadowtick:allow one step, to round up
	return path{center: box.Min.Add(extent), by: to.Sub(from), extent: extent, hull: hull, pose: pose}
}

// follow calls visit for the hits on a path, roughly in order. visit returns the
// greatest fraction that it still wants, or a negative one to stop.
func (s Space) follow(p *path, f *Filter, visit func(hit Hit) fixed.Q32) {
	scene, limit := sceneryOf(s), fixed.One
	scene.tree.Cast(p.center, p.by, p.extent, func(item uint32) fixed.Q32 {
		shape := scene.shapes.At(int(item))
		if !f.sees(shape) {
			return limit
		}
		var hit geom.Hit
		var ok bool
		if p.hull == nil {
			hit, ok = p.ray.Cast(&shape.Hull, scene.pose(shape))
		} else {
			hit, ok = geom.Cast(p.hull, p.pose, p.by, &shape.Hull, scene.pose(shape))
		}
		if ok && hit.Fraction <= limit && (!hit.Inside || !f.SkipInside) {
			limit = visit(Hit{Body: shape.Body, Shape: shape.Number, Point: hit.Point, Normal: hit.Normal, Fraction: hit.Fraction, Inside: hit.Inside})
		}
		return limit
	})
}

func (s Space) first(p *path, f *Filter) (best Hit, found bool) {
	s.follow(p, f, func(hit Hit) fixed.Q32 {
		if !found || hit.Fraction < best.Fraction || byID(&hit, &best) < 0 {
			best, found = hit, true
		}
		return best.Fraction
	})
	if found {
		best.Distance = p.by.Len().Mul(best.Fraction)
	}
	return best, found
}

func (s Space) any(p *path, f *Filter) (found bool) {
	s.follow(p, f, func(Hit) fixed.Q32 {
		found = true
		return fixed.Q32(-1)
	})
	return found
}

func (s Space) all(dst []Hit, p *path, f *Filter) []Hit {
	first, length := len(dst), p.by.Len()
	s.follow(p, f, func(hit Hit) fixed.Q32 {
		hit.Distance = length.Mul(hit.Fraction)
		dst = append(dst, hit)
		return fixed.One
	})
	slices.SortFunc(dst[first:], func(a, b Hit) int { return cmp.Or(cmp.Compare(a.Fraction, b.Fraction), byID(&a, &b)) })
	return dst
}
