package geom

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/scaled"
)

func value(n scaled.Number) float64 {
	m, e := n.Parts()
	return math.Ldexp(float64(m), e)
}

// The oracle integrates round the outline, with arcs as 2,000 chords each, which is good to 10^-6.
func TestMassAgainstIntegration(t *testing.T) {
	forPairs(t, 600, func(p *pair) string {
		m, g := p.b.Mass(q(2.5)), regionOf(&p.b, origin)
		if p.b.Count == 2 && p.b.Radius == 0 {
			if !m.Mass.IsZero() || !m.Inertia.IsZero() {
				return "a segment has mass"
			}
			return ""
		}
		points := g.points
		if len(points) < 3 {
			points = nil
			a, b := g.points[0], g.points[len(g.points)-1]
			for k, end := range []complex128{b, a} {
				for i := range 2001 {
					points = append(points, end+cmplx.Rect(g.radius, cmplx.Phase(b-a)+math.Pi*(float64(k)-0.5+float64(i)/2000)))
				}
			}
		}
		var mass, inertia float64
		var moment complex128
		for i := range points {
			a, b := points[i]-float(m.Center), points[(i+1)%len(points)]-float(m.Center)
			part := 2.5 * outer(a, b) / 2
			mass, moment, inertia = mass+part, moment+times(a+b, part/3), inertia+part*(inner(a, a+b)+inner(b, b))/6
		}
		if math.Abs(value(m.Mass)-mass) > 1e-6*mass || math.Abs(value(m.Inertia)-inertia) > 1e-6*inertia || cmplx.Abs(moment) > mass*p.tolerance {
			return fmt.Sprintf("got %v, %v; want %v, %v; moment %v", value(m.Mass), value(m.Inertia), mass, inertia, moment)
		}
		return ""
	})
}

func TestMassOfSquares(t *testing.T) {
	for _, side := range []float64{0.02, 1, 100, 10000} {
		h := Rect(vec(90000, 3), vec(side, side), fixed.Rotation(0))
		m := h.Mass(one)
		if math.Abs(value(m.Inertia)*6/math.Pow(side, 4)-1) > 1e-7 || m.Center != vec(90000, 3) || side >= 1 && m.Mass.Q32() != q(side*side) {
			t.Errorf("side %v: mass %v, inertia %v, center %v", side, value(m.Mass), value(m.Inertia), m.Center)
		}
	}
}
