package geom

import (
	"math/rand/v2"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

func TestRayAgainstOracle(t *testing.T) {
	forPairs(t, 5000, func(p *pair) string {
		p.a = Circle(fixed.Vec{}, p.a.Radius)
		ray := NewRay(p.from.Position, p.by, p.a.Radius)
		hit, ok := ray.Cast(&p.b, p.pb)
		return checkHit(p, hit, ok)
	})
}

func TestRayCases(t *testing.T) {
	head := func(fraction, x float64) Hit { return Hit{Fraction: q(fraction), Point: vec(x, 0), Normal: vec(-1, 0)} }
	inside, line := Hit{Inside: true}, Capsule(vec(1, 0), vec(-1, 0), 0)
	for name, c := range map[string]struct {
		length, radius float64 // of a cast from the origin along x
		target         Hull
		pose           Pose
		want           Hit // zero for a miss
	}{
		"long":              {2000, 0, disc(10), at(1000, 0), head(0.495, 990)},
		"far and small":     {100000, 0, disc(0.01), at(90000, 0.006), Hit{q(0.89999992), vec(89999.992, 0), vec(-0.8, -0.6), false}},
		"swept":             {10, 0.5, disc(1), at(5, 1.4), Hit{q(0.44614835), vec(4.64098901, 0.46666667), vec(-0.35901099, -0.93333333), false}},
		"grazes a circle":   {10, 0, disc(1), at(5, 1), Hit{q(0.5), vec(5, 0), vec(0, -1), false}},
		"grazes a side":     {10, 0, rect(2, 2), at(5, 1), head(0.4, 4)},
		"along a segment":   {10, 0, line, at(5, 0), head(0.4, 4)},
		"beside a segment":  {10, 0, line, at(5, 1e-9), Hit{}},
		"ends on a surface": {4, 0, rect(2, 2), at(5, 0), head(1, 4)},
		"leaves a surface":  {10, 0, rect(2, 2), at(-1, 0), inside},
		"concentric":        {10, 1, disc(1), origin, inside},
		"no length, inside": {0, 0, rect(2, 2), origin, inside},
		"no length, clear":  {0, 1, disc(1), at(0, 3), Hit{}},
	} {
		ray := NewRay(fixed.Vec{}, vec(c.length, 0), q(c.radius))
		got, ok := ray.Cast(&c.target, c.pose)
		if ok != (c.want != Hit{}) || got.Inside != c.want.Inside || abs(got.Fraction-c.want.Fraction) > q(1e-8) ||
			!near(got.Point, c.want.Point, 1e-8) || !near(got.Normal, c.want.Normal, 1e-7) {
			t.Errorf("%s: got %v, %v, want %v", name, got, ok, c.want)
		}
	}
}

func TestNoRaySlipsThroughACorner(t *testing.T) {
	r := random{rand.New(rand.NewPCG(6, 7))}
	for i := range 20000 {
		size, joint := r.spread(0.02, 5000), fix(r.arrow(100))
		pose := Pose{fix(r.arrow(90000)), fixed.Rotation(q(r.Float64() * 7))}
		upper, lower := add(joint, vec(size*r.Float64(), size)), add(joint, vec(size*r.Float64(), -size))
		corner := pose.Apply(joint)
		// The second segment is on another body, and the wedge's far side must not be what stops the ray.
		first, second := Capsule(upper, joint, 0), Capsule(corner, pose.Apply(lower), 0)
		wedge := mustPolygon(joint, upper, add(joint, vec(2*size, 0)), lower)
		by := rotate(pose.Rot, fix(complex(r.spread(1, 100000), 0)+r.arrow(0.5)))
		nudge := fixed.Vec{X: fixed.Q32(r.IntN(5) - 2), Y: fixed.Q32(r.IntN(5) - 2)}
		ray := NewRay(add(sub(corner, by), nudge), add(by, by), fixed.Q32(i%3))
		_, hitFirst := ray.Cast(&first, pose)
		_, hitSecond := ray.Cast(&second, origin)
		if hit, ok := ray.Cast(&wedge, pose); !ok || !near(hit.Point, corner, 1e-8) || !hitFirst && !hitSecond {
			t.Fatalf("ray %d slipped: %v, %v, %v", i, hit, hitFirst, hitSecond)
		}
	}
}

func BenchmarkRay(b *testing.B) {
	for _, c := range []struct {
		name      string
		target    Hull
		radius, y float64
	}{
		{"circle/miss", disc(0.5), 0, 3}, {"circle/hit", disc(0.5), 0, 0.5},
		{"rect/miss", rect(1, 1), 0, 3}, {"rect/hit", rect(1, 1), 0, 0.5}, {"rect/swept", rect(1, 1), 0.5, 0.5},
	} {
		b.Run(c.name, func(b *testing.B) {
			ray, p := NewRay(fixed.Vec{}, vec(30, 1), q(c.radius)), turned(10, c.y, 1)
			for b.Loop() {
				ray.Cast(&c.target, p)
			}
		})
	}
}
