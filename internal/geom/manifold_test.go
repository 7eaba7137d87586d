package geom

import (
	"fmt"
	"math"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

// The least Separation is the signed distance, and the normal parts the hulls by as much, both within FaceBias.
func TestCollideAgainstOracle(t *testing.T) {
	forPairs(t, 20000, func(p *pair) string {
		var m Manifold
		Collide(&p.a, p.pa, &p.b, p.pb, p.margin, &m)
		a, b := regionOf(&p.a, p.pa), regionOf(&p.b, p.pb)
		want, slack := b.minus(a).distance(0), FaceBias.Float64()+p.tolerance
		if m.Count == 0 {
			if want < p.margin.Float64()-slack || m != (Manifold{}) {
				return fmt.Sprintf("no contact at %v", want)
			}
			return ""
		}
		parting := -b.minus(a).support(-float(m.Normal))
		if !isUnit(m.Normal) || math.Abs(m.deepest().Separation.Float64()-want) > slack || math.Abs(parting-want) > 2*slack {
			return fmt.Sprintf("%v parts them by %v, want %v", m, parting, want)
		}
		for _, point := range m.Points[:m.Count] {
			middle, step := float(p.pa.Position)+float(point.Anchor), times(float(m.Normal), point.Separation.Float64()/2)
			if point.Separation > p.margin || a.distance(middle-step) > p.tolerance || b.distance(middle+step) > p.tolerance {
				return fmt.Sprintf("%v is off the hulls", m)
			}
		}
		if m.Count == 2 && m.Points[0].Feature == m.Points[1].Feature {
			return fmt.Sprintf("%v repeats a feature", m)
		}
		return ""
	})
}

func TestCollideCases(t *testing.T) {
	pill, log := Capsule(vec(0, -1), vec(0, 1), q(0.5)), Capsule(vec(-1, 0), vec(1, 0), q(0.5))
	line, up := Capsule(vec(-2, 0), vec(2, 0), 0), vec(0, 1)
	for name, c := range map[string]struct {
		a, b       Hull
		pose       Pose
		count      int
		normal     fixed.Vec // zero where any will do
		separation float64
	}{
		"upright capsules":    {pill, pill, at(0, 2.9), 1, up, -0.1},
		"parallel capsules":   {log, log, at(0.5, 0.9), 2, up, -0.1},
		"capsule on a floor":  {line, pill, at(0, 1.4), 1, up, -0.1},
		"stacked boxes":       {rect(1, 1), rect(1, 1), at(0, 1.01), 2, up, 0.01},
		"small box, far out":  {rect(10000, 2), rect(0.02, 0.02), at(4000, 1.01), 2, up, 0},
		"box corners":         {rect(1, 1), rect(1, 1), at(1.006, 1.008), 1, vec(0.6, 0.8), 0.01},
		"circle on a corner":  {rect(2, 2), disc(0.6), at(1.3, 1.4), 1, vec(0.6, 0.8), -0.1},
		"circle on a capsule": {disc(0.1), log, at(1.3, 0.4), 1, vec(0.6, 0.8), -0.1},
		"circle deep in box":  {rect(10, 10), disc(1), at(-3, 1), 1, vec(-1, 0), -3},
		"crossing capsules":   {log, pill, at(0, 0.8), 1, up, -1.2},
		"crossing segments":   {line, line, turned(0, 1.5, math.Pi/2), 1, up, -0.5},
		"coincident circles":  {disc(1), disc(1), origin, 1, up, -2},
		"coincident capsules": {pill, pill, origin, 2, fixed.Vec{}, -1},
		"coincident boxes":    {rect(1, 1), rect(1, 1), origin, 2, fixed.Vec{}, -1},
	} {
		var m Manifold
		Collide(&c.a, origin, &c.b, c.pose, q(0.02), &m)
		if m.Count != c.count || !isUnit(m.Normal) || c.normal != (fixed.Vec{}) && !near(m.Normal, c.normal, 1e-7) ||
			abs(m.deepest().Separation-q(c.separation)) > q(1e-8) {
			t.Errorf("%s: %v", name, m)
		}
	}
}

func TestFeaturesSurviveRocking(t *testing.T) {
	for _, h := range []Hull{rect(1, 1), mustPolygon(outline(-0.5, -0.5, 0.5, -0.5, 0.6, 0, 0.5, 0.5, -0.5, 0.5)...)} {
		var rest, m Manifold
		Collide(&h, origin, &h, at(0, 0.999), q(0.02), &rest)
		for i := range 441 {
			x, angle := float64(i%21-10)*0.02, float64(i/21-10)*0.001
			Collide(&h, origin, &h, turned(x, 0.999, angle), q(0.02), &m)
			if m.Count != 2 || m.Points[0].Feature != rest.Points[0].Feature || m.Points[1].Feature != rest.Points[1].Feature {
				t.Fatalf("at %v, turned %v: %v, but at rest %v", x, angle, m, rest)
			}
			if math.Abs(angle) < 1e-9 && m.Normal != rest.Normal {
				t.Fatalf("normal = %v", m.Normal)
			}
		}
	}
}

func TestCollideMirrorsExactly(t *testing.T) {
	flip := func(v fixed.Vec) fixed.Vec { return fixed.Vec{X: -v.X, Y: v.Y} }
	mirror := func(p Pose) Pose { return Pose{flip(p.Position), p.Rot.Inverse()} }
	hulls, n := []Hull{disc(0.5), rect(1, 2), Capsule(vec(-1, 0), vec(1, 0), q(0.3))}, 0
	forPairs(t, 3000, func(p *pair) string {
		n++
		a, b := &hulls[n/3%3], &hulls[n/9%3]
		pa, pb := turned(0, 0, float64(n)), Pose{vec(math.Sincos(float64(n * n))), p.pb.Rot}
		var m, twin Manifold
		Collide(a, pa, b, pb, one, &m)
		Collide(a, mirror(pa), b, mirror(pb), one, &twin)
		if m.Count != twin.Count || m.Normal != flip(twin.Normal) {
			return fmt.Sprintf("%v against %v", m, twin)
		}
		for k, point := range m.Points[:m.Count] {
			if other := twin.Points[m.Count-1-k]; point.Anchor != flip(other.Anchor) || point.Separation != other.Separation {
				return fmt.Sprintf("%v against %v", m, twin)
			}
		}
		return ""
	})
}

func BenchmarkCollide(b *testing.B) {
	ball, box, log := disc(0.5), rect(1, 1), Capsule(vec(-1, 0), vec(1, 0), q(0.5))
	for _, c := range []struct {
		name string
		a, b *Hull
		y    float64
	}{
		{"circles", &ball, &ball, 0.95}, {"circles/apart", &ball, &ball, 1.2}, {"circle-rect", &ball, &box, 0.95},
		{"rects", &box, &box, 0.99}, {"rects/apart", &box, &box, 1.2}, {"capsule-rect", &log, &box, 0.99},
	} {
		b.Run(c.name, func(b *testing.B) {
			var m Manifold
			pa, pb, margin := turned(0, 0, 0.01), turned(0.2, c.y, 0.02), q(0.02)
			for b.Loop() {
				Collide(c.a, pa, c.b, pb, margin, &m)
			}
		})
	}
}
