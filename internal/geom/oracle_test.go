package geom

import (
	"cmp"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

// The oracle works in float64, with points as complex numbers, and shares no method with the code under test:
// it takes the convex hull of all differences of corners and measures to that.

var origin = at(0, 0)

func q(f float64) fixed.Q32        { return fixed.Q32(math.Round(f * (1 << 32))) }
func vec(x, y float64) fixed.Vec   { return fixed.Vec{X: q(x), Y: q(y)} }
func fix(z complex128) fixed.Vec   { return vec(real(z), imag(z)) }
func float(v fixed.Vec) complex128 { return complex(v.X.Float64(), v.Y.Float64()) }
func at(x, y float64) Pose         { return Pose{vec(x, y), fixed.Rotation(0)} }
func rect(w, h float64) Hull       { return Rect(fixed.Vec{}, vec(w, h), fixed.Rotation(0)) }
func disc(radius float64) Hull     { return Circle(fixed.Vec{}, q(radius)) }

func turned(x, y, angle float64) Pose          { return Pose{vec(x, y), fixed.Rotation(q(angle))} }
func inner(a, b complex128) float64            { return real(a)*real(b) + imag(a)*imag(b) }
func outer(a, b complex128) float64            { return real(a)*imag(b) - imag(a)*real(b) }
func times(z complex128, f float64) complex128 { return z * complex(f, 0) }

// region is all within radius of a counter-clockwise outline.
type region struct {
	points []complex128
	radius float64
}

func regionOf(h *Hull, p Pose) region {
	g := region{radius: h.Radius.Float64()}
	for _, point := range h.core() {
		g.points = append(g.points, float(p.Position)+float(point)*complex(p.Rot.Cos.Float64(), p.Rot.Sin.Float64()))
	}
	return g
}

// minus returns the displacements of o that make it touch g.
func (g region) minus(o region) region {
	var all, outline []complex128
	for _, a := range g.points {
		for _, b := range o.points {
			all = append(all, a-b)
		}
	}
	slices.SortFunc(all, func(a, b complex128) int { return cmp.Or(cmp.Compare(real(a), real(b)), cmp.Compare(imag(a), imag(b))) })
	if all = slices.Compact(all); len(all) == 1 {
		return region{all, g.radius + o.radius}
	}
	for range 2 {
		var chain []complex128
		for _, p := range all {
			for n := len(chain); n >= 2 && outer(chain[n-1]-chain[n-2], p-chain[n-2]) <= 0; n-- {
				chain = chain[:n-1]
			}
			chain = append(chain, p)
		}
		outline = append(outline, chain[:len(chain)-1]...)
		slices.Reverse(all)
	}
	return region{outline, g.radius + o.radius}
}

// distance is negative inside.
func (g region) distance(p complex128) float64 {
	least, inside := math.Inf(1), len(g.points) > 2
	for i, a := range g.points {
		edge, t := g.points[(i+1)%len(g.points)]-a, 0.0
		if edge != 0 {
			t = min(max(inner(p-a, edge)/inner(edge, edge), 0), 1)
		}
		least = min(least, cmplx.Abs(p-a-times(edge, t)))
		inside = inside && outer(edge, p-a) > 0
	}
	if inside {
		least = -least
	}
	return least - g.radius
}

// closestPass returns the least distance along the line from 0 to end.
func (g region) closestPass(end complex128) float64 {
	low, high := 0.0, 1.0
	for range 80 {
		a, b := low+(high-low)*0.49, low+(high-low)*0.51
		if g.distance(times(end, a)) < g.distance(times(end, b)) {
			high = b
		} else {
			low = a
		}
	}
	return g.distance(times(end, low))
}

// support returns how far g reaches along a unit direction.
func (g region) support(direction complex128) float64 {
	most := math.Inf(-1)
	for _, p := range g.points {
		most = max(most, inner(p, direction))
	}
	return most + g.radius
}

type random struct{ *rand.Rand }

func (r random) spread(low, high float64) float64 { return low * math.Pow(high/low, r.Float64()) }
func (r random) arrow(length float64) complex128  { return cmplx.Rect(length, r.Float64()*2*math.Pi) }

func (r random) hull(size float64) Hull {
	var center complex128
	if r.IntN(3) == 0 {
		center = r.arrow(size)
	}
	switch arm := r.arrow(size / 2); r.IntN(7) {
	case 0:
		return Circle(fix(center), q(size/2))
	case 1:
		return Capsule(fix(center-arm), fix(center+arm), q(size*r.spread(0.01, 1)))
	case 2:
		return Capsule(fix(center-arm), fix(center+arm), 0)
	case 3, 4:
		return Rect(fix(center), vec(size, size*r.spread(0.02, 1)), fixed.Rotation(0))
	case 5:
		return Rect(fix(center), vec(size, size*r.spread(0.02, 1)), fixed.Rotation(q(r.Float64()*7)))
	}
	points, squash := make([]fixed.Vec, 3+r.IntN(MaxPoints-2)), r.spread(0.05, 1)
	for i := range points {
		sin, cos := math.Sincos((float64(i) + 0.9*r.Float64()) * 2 * math.Pi / float64(len(points)))
		points[i] = fix(center + complex(size/2*cos, size/2*sin*squash))
	}
	return mustPolygon(points...)
}

func mustPolygon(points ...fixed.Vec) Hull {
	h, err := Polygon(points)
	if err != nil {
		panic(err)
	}
	return h
}

// latticeHull has whole-number corners, so that ties, touches and parallel edges are common.
func (r random) latticeHull() Hull {
	point := func() fixed.Vec { return fixed.V(r.IntN(5)-2, r.IntN(5)-2) }
	switch r.IntN(4) {
	case 0:
		return Circle(point(), fixed.Int(r.IntN(3)))
	case 1:
		return Capsule(point(), point(), fixed.Int(r.IntN(2)))
	case 2:
		if h, err := Polygon([]fixed.Vec{point(), point(), point()}); err == nil {
			return h
		}
	}
	return Rect(point(), fixed.V(2+2*r.IntN(2), 2), fixed.Rotation(0))
}

// pair is two hulls near each other, and a cast of a that starts at from.
type pair struct {
	a, b         Hull
	pa, pb, from Pose
	by           fixed.Vec
	margin       fixed.Q32
	tolerance    float64 // for lengths: 2 × 10^-9 × (1 + the sizes of the hulls)
}

// exact reports whether the package promises to see a bare touch between the hulls.
func (p *pair) exact() bool { return p.a.Radius+p.b.Radius == 0 || p.a.Count+p.b.Count == 2 }

func (r random) pair() pair {
	sizeA, sizeB := r.spread(0.02, 100), r.spread(0.02, 10000)
	if r.IntN(2) == 0 {
		sizeB = sizeA * r.spread(1, 2)
	}
	p := pair{a: r.hull(sizeA), b: r.hull(sizeB), margin: q(sizeA * r.spread(0.01, 1)), tolerance: 2e-9 * (1 + sizeA + sizeB)}
	angle := r.Float64() * 7
	p.pb = Pose{fix(r.arrow(r.spread(1, 100000))), fixed.Rotation(q(angle))}
	p.pa.Rot = fixed.Rotation(q([]float64{angle, angle + r.spread(1e-9, 0.1), r.Float64() * 7}[r.IntN(3)]))

	g := regionOf(&p.b, p.pb)
	i := r.IntN(len(g.points))
	spot := g.points[i] + times(g.points[(i+1)%len(g.points)]-g.points[i], max(0, 2*r.Float64()-1))
	spot += r.arrow(g.radius) + r.arrow(sizeA*r.Float64())
	back := r.arrow(r.spread(0.01, 200000))
	p.pa.Position = fix(spot)
	p.from, p.by = Pose{fix(spot + back), p.pa.Rot}, fix(times(back, -0.8-0.6*r.Float64()))
	return p
}

func (r random) latticePair() pair {
	quarters := []fixed.Rot{{Cos: one}, {Sin: one}, {Cos: -one}, {Sin: -one}}
	pose := func(n int) Pose { return Pose{fixed.V(r.IntN(2*n+1)-n, r.IntN(2*n+1)-n), quarters[r.IntN(4)]} }
	return pair{r.latticeHull(), r.latticeHull(), pose(1), pose(1), pose(4), pose(6).Position, q(0.6), 2e-8}
}

// forPairs checks n seeded pairs, a third of them on the lattice.
func forPairs(t *testing.T, n int, check func(p *pair) string) {
	t.Helper()
	r, failures := random{rand.New(rand.NewPCG(2, 3))}, 0
	for i := range n {
		p := r.pair()
		if i%3 == 0 {
			p = r.latticePair()
		}
		if problem := check(&p); problem != "" {
			t.Errorf("pair %d: %s\na: %v, from %v by %v\nb: %v", i, problem, regionOf(&p.a, p.pa), p.from.Position, p.by, regionOf(&p.b, p.pb))
			if failures++; failures == 3 {
				return
			}
		}
	}
}

func near(a, b fixed.Vec, tolerance float64) bool { return cmplx.Abs(float(a)-float(b)) <= tolerance }
func isUnit(v fixed.Vec) bool                     { return math.Abs(cmplx.Abs(float(v))-1) < 1e-9 }
