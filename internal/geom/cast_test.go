package geom

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"
)

// checkHit judges a cast by distances, which stay well conditioned where a grazing hit's fraction does not.
func checkHit(p *pair, hit Hit, ok bool) string {
	target := regionOf(&p.b, p.pb)
	obstacle, by := target.minus(regionOf(&p.a, p.from)), float(p.by)
	stop, normal := times(by, hit.Fraction.Float64()), float(hit.Normal)
	coarse := p.tolerance + cmplx.Abs(by)/(1<<32) // one step of Fraction
	switch {
	case hit.Inside != Overlap(&p.a, p.from, &p.b, p.pb):
		return fmt.Sprintf("%v disagrees with Overlap", hit)
	case !ok:
		if pass := obstacle.closestPass(by); pass < -p.tolerance || pass < 1e-12 && p.exact() {
			return fmt.Sprintf("missed, but passes at %v", pass)
		}
	case hit.Inside:
		if hit != (Hit{Point: p.from.Position, Inside: true}) {
			return fmt.Sprintf("%v is not the start", hit)
		}
	case hit.Fraction < 0 || hit.Fraction > one || math.Abs(obstacle.distance(stop)) > coarse || obstacle.closestPass(stop) < -coarse:
		return fmt.Sprintf("%v is not the first touch", hit)
	case math.Abs(target.distance(float(hit.Point))) > p.tolerance || !p.b.Bounds(p.pb).Contains(Box{hit.Point, hit.Point}):
		return fmt.Sprintf("%v is off the target", hit)
	case math.Abs(regionOf(&p.a, p.from).distance(float(hit.Point)-stop)) > coarse:
		return fmt.Sprintf("%v is off the moving hull", hit)
	case !isUnit(hit.Normal) || inner(normal, by) > 1e-9*cmplx.Abs(by) || obstacle.support(normal)-inner(normal, stop) > 4*coarse:
		return fmt.Sprintf("the normal of %v does not separate", hit)
	}
	return ""
}

func TestCastAgainstOracle(t *testing.T) {
	hits := 0
	forPairs(t, 5000, func(p *pair) string {
		hit, ok := Cast(&p.a, p.from, p.by, &p.b, p.pb)
		if ok && !hit.Inside {
			hits++
		}
		return checkHit(p, hit, ok)
	})
	if hits < 1000 {
		t.Errorf("only %d hits were checked", hits)
	}
}

func BenchmarkCastRect(b *testing.B) {
	h, from, by, p := rect(1, 1), turned(0, 0, 0.3), vec(30, 1), turned(10, 0.5, 1)
	for b.Loop() {
		Cast(&h, from, by, &h, p)
	}
}
