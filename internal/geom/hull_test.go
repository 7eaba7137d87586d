package geom

import (
	"encoding/binary"
	"math"
	"reflect"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

func TestHullHasNoPadding(t *testing.T) {
	if size := reflect.TypeFor[Hull]().Size(); int(size) != binary.Size(Hull{}) {
		t.Errorf("size = %d", size)
	}
}

func TestDegenerateHulls(t *testing.T) {
	if Capsule(vec(1, 2), vec(1, 2), one) != Circle(vec(1, 2), one) {
		t.Error("a capsule of no length must be a circle")
	}
	if rect(2, 0) != Capsule(vec(-1, 0), vec(1, 0), 0) || rect(0, 0) != disc(0) {
		t.Error("a flat rectangle must be a segment or a point")
	}
}

func TestBoundsAreTightAndConservative(t *testing.T) {
	forPairs(t, 3000, func(p *pair) string {
		box, g := p.b.Bounds(p.pb), regionOf(&p.b, p.pb)
		for direction, edge := range map[complex128]fixed.Q32{1: box.Max.X, 1i: box.Max.Y, -1: -box.Min.X, -1i: -box.Min.Y} {
			if slack := edge.Float64() - g.support(direction); slack < 0 || slack > 8*p.tolerance {
				return "bounds do not fit"
			}
		}
		return ""
	})
}

func TestExtent(t *testing.T) {
	for _, c := range []struct {
		hull         Hull
		inner, outer float64
	}{
		{Circle(vec(5, 5), q(2)), 2, 2},
		{Capsule(vec(0, 0), vec(6, 8), one), 1, 6},
		{Rect(vec(1, 1), vec(6, 8), fixed.Rotation(one)), 3, 5},
		{mustPolygon(vec(0, 0), vec(4, 0), vec(0, 3)), 1.2, math.Hypot(8.0/3, 1)},
	} {
		if inner, outer := c.hull.Extent(); abs(inner-q(c.inner)) > 8 || abs(outer-q(c.outer)) > 8 {
			t.Errorf("extent = %v, %v, want %v, %v", inner, outer, c.inner, c.outer)
		}
	}
}

func TestMovingTheSceneChangesNoBit(t *testing.T) {
	shift := vec(90000.123, -70000.7)
	forPairs(t, 3000, func(p *pair) string {
		pa, pb, from := p.pa.from(shift), p.pb.from(shift), p.from.from(shift)
		var here, there Manifold
		Collide(&p.a, p.pa, &p.b, p.pb, p.margin, &here)
		Collide(&p.a, pa, &p.b, pb, p.margin, &there)
		gap := Distance(&p.a, pa, &p.b, pb)
		gap.PointA, gap.PointB = add(gap.PointA, shift), add(gap.PointB, shift)
		hit, ok := Cast(&p.a, from, p.by, &p.b, pb)
		if ok {
			hit.Point = add(hit.Point, shift)
		}
		if want, _ := Cast(&p.a, p.from, p.by, &p.b, p.pb); hit != want || here != there || gap != Distance(&p.a, p.pa, &p.b, p.pb) {
			return "answers differ"
		}
		return ""
	})
}

func TestNothingAllocates(t *testing.T) {
	forPairs(t, 100, func(p *pair) string {
		if testing.AllocsPerRun(10, func() {
			var m Manifold
			h, _ := Polygon([]fixed.Vec{{}, {X: one}, {X: one, Y: one}, {Y: one}})
			h.Extent()
			p.a.Mass(one)
			p.a.Bounds(p.pa)
			Collide(&p.a, p.pa, &p.b, p.pb, p.margin, &m)
			Distance(&p.a, p.pa, &p.b, p.pb)
			Overlap(&p.a, p.pa, &p.b, p.pb)
			PointDistance(&p.b, p.pb, p.pa.Position)
			Cast(&p.a, p.from, p.by, &p.b, p.pb)
		}) != 0 {
			return "allocated"
		}
		return ""
	})
}
