package portable

import (
	"math"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
)

func TestBatchesFindTheManifoldsOfGeom(t *testing.T) {
	random := fixed.NewRand(1, 0, 0)
	between := func(low, high float64) float64 { return low + (high-low)*random.Q32().Float64() }
	var counts [3]int
	for range 20_000 {
		r, scale := newRig(t, 120), math.Pow(10, between(-2, 1.3))
		for range 2 {
			center := v(between(-0.2, 0.2)*scale, 0)
			hull := geom.Rect(center, v(between(0.1, 1)*scale, between(0.1, 1)*scale), fixed.Rotation(0))
			if random.IntN(3) == 0 {
				hull = geom.Circle(center, q(between(0, 0.5)*scale))
			}
			b := &r.Bodies[r.add(hull, between(0, scale), between(0, scale), 1)]
			b.Pose.Rot = fixed.Rotation(q(between(-4, 4)))
		}
		r.Pairs = []solve.Pair{{A: 0, B: 1}}
		s := r.stepper
		s.connect(&r.Frame)
		got, kept := s.contacts[0], r.Pairs[0].Contact
		s.collideHulls(0)
		want := s.contacts[0]
		counts[kept.Points]++
		if kept != r.Pairs[0].Contact {
			t.Fatalf("kept %+v, want %+v", kept, r.Pairs[0].Contact)
		}
		for i := range kept.Points {
			length := max(
				got.armsA[i].grow(got.scaleA).Dist(want.armsA[i].grow(want.scaleA)),
				got.armsB[i].grow(got.scaleB).Dist(want.armsB[i].grow(want.scaleB)),
				abs(fixed.Q32(got.gaps[i])<<got.gapScale-fixed.Q32(want.gaps[i])<<want.gapScale),
			).Float64()
			if length > 5e-8*(1+scale) || max(abs(got.normal.x-want.normal.x), abs(got.normal.y-want.normal.y)) > fineOne>>18 {
				t.Fatalf("at scale %v got %+v, want %+v", scale, got, want)
			}
		}
	}
	if min(counts[0], counts[1], counts[2]) < 1000 {
		t.Errorf("manifolds by length: %v", counts)
	}
}
