package physics_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/standard"
	"github.com/shadowtick/shadowtick/physics"
)

var all physics.Filter

func TestCastAnswers(t *testing.T) {
	r := newRig(t, physics.Config{})
	far := r.add(fixedAt(1000, 0), physics.Circle(10*one))
	r.add(fixedAt(5, 1.4), physics.Circle(one))
	for i := range 25 { // a crowd on both sides of the casts
		r.add(fixedAt(6+float64(i), 1.6), ball)
		r.add(fixedAt(6+float64(i), -1.1), crate)
	}

	hit, _ := r.space().Cast(v(0, 0), v(2000, 0), 0, all)
	r.near("fraction", hit.Fraction, 0.495, 1e-8)
	r.near("distance", hit.Distance, 990, 1e-5)
	r.nearVec("normal", hit.Normal, -1, 0, 1e-8)
	hit, _ = r.space().Cast(v(0, 0), v(10, 0), one/2, all)
	r.near("circle's distance", hit.Distance, 4.46148, 1e-5)

	hit, _ = r.space().Sweep(physics.Box(2*one, 2*one), fixed.Pi/4, v(900, 0), v(1000, 0), all)
	r.near("a box's corner", hit.Distance, 90-math.Sqrt2, 1e-6)
	r.nearVec("where it lands", hit.Point, 990, 0, 1e-6)
	if hits := r.space().CastAll(nil, v(900, 0), v(900, 0), one, all); len(hits) > 0 {
		t.Errorf("a cast of no length in the open: %+v", hits)
	}

	start := v(1001, 0)
	if hit, _ := r.space().Cast(start, start, 0, all); hit != (physics.Hit{Body: far, Point: start, Inside: true}) {
		t.Errorf("from inside: %+v", hit)
	}
	if hit, ok := r.space().Cast(start, v(2000, 0), 0, physics.Filter{SkipInside: true}); ok {
		t.Errorf("skipping the inside: %+v", hit)
	}
	hit, _ = r.space().Nearest(v(-200_000, 1.4), fixed.Max, all)
	r.near("from the edge", hit.Distance, 200_004, 1e-6)
	r.nearVec("its normal", hit.Normal, -1, 0, 1e-8)
}

func TestTiesGoToTheLowerID(t *testing.T) {
	for _, side := range []float64{-1, 1} {
		r := newRig(t, physics.Config{})
		low, high := r.live.Spawn(), r.live.Spawn()
		physics.AddBody(r, high, fixedAt(5, side), ball)
		physics.AddBody(r, low, fixedAt(5, -side))
		physics.SetShape(r, low, 4, ball)
		physics.SetShape(r, low, 2, ball)
		cast, _ := r.space().Cast(v(0, 0), v(10, 0), one, all)
		nearest, _ := r.space().Nearest(v(0, 0), 10*one, all)
		if cast.Body != low || cast.Shape != 2 || nearest.Body != low || nearest.Shape != 2 {
			t.Errorf("cast = %+v, nearest = %+v", cast, nearest)
		}
		got := r.space().Overlap([]entity.ID{high}, physics.Circle(one), v(5, 0), 0, all)
		if !slices.Equal(got, []entity.ID{high, low, high}) {
			t.Errorf("overlap appended %v", got)
		}
	}
}

func TestBadQueriesNameTheArgument(t *testing.T) {
	s := newRig(t, physics.Config{}).space()
	wantPanic(t, "Cast: to is (1000000, 0): keep", func() { s.Cast(v(0, 0), v(1e6, 0), 0, all) })
	wantPanic(t, "Cast: radius is -1", func() { s.Cast(v(0, 0), v(1, 0), -one, all) })
	wantPanic(t, "Nearest: within is -1", func() { s.Nearest(v(0, 0), -one, all) })
	wantPanic(t, "NearestK: k is 0", func() { s.NearestK(nil, v(0, 0), one, 0, all) })
	wantPanic(t, "lower left corner first", func() { s.OverlapBounds(nil, v(1, 0), v(0, 1), all) })
	wantPanic(t, "Sweep: kind", func() { s.Sweep(physics.ShapeDef{}, 0, v(0, 0), v(1, 0), all) })
	wantPanic(t, "Overlap: kind", func() { s.Overlap(nil, physics.ShapeDef{}, v(0, 0), 0, all) })
	wantPanic(t, "Overlap: position", func() { s.Overlap(nil, ball, v(0, 1e6), 0, all) })
}

func TestReadingAllocatesNothing(t *testing.T) {
	r := newRig(t, physics.Config{Lookback: 2})
	id := r.add(at(0, 0), ball, crate, crate)
	r.add(at(0.9, 0), ball, crate, crate)
	r.step(1)
	s, seen := r.space(), 0
	allocs := testing.AllocsPerRun(10, func() {
		filter := physics.Filter{Ignore: []entity.ID{id}}
		s.Cast(v(-5, 0), v(5, 0), one/4, filter)
		s.At(0).Nearest(v(3, 3), 9*one, filter)
		var room [2]entity.ID
		seen += len(s.Overlap(room[:0], physics.Box(9*one, one), v(0, 0), one, all))
		seen += len(s.OverlapBounds(room[:0], v(-1, -1), v(1, 1), all))
		var hits [6]physics.Hit
		seen += len(s.CastAll(hits[:0], v(-5, 0), v(5, 0), 0, all)) + len(s.NearestK(hits[:0], v(3, 3), 9*one, 2, all))
		seen += len(s.SweepAll(hits[:0], physics.Polygon(v(0, 0), v(1, 0), v(0, 1)), one, v(-5, 0), v(5, 0), filter))
		s.Sweep(crate, 0, v(-5, 0), v(5, 0), filter)
		s.SweepAny(crate, 0, v(-5, 0), v(5, 0), filter)
		s.CastAny(v(-5, 0), v(5, 0), 0, filter)
		for range s.Bodies() {
			seen++
		}
		for range s.Shapes(id) {
			seen++
		}
		for range s.Events() {
			seen++
		}
		for range s.EventsAt(1) {
			seen++
		}
		for range s.Changes() {
			seen++
		}
	})
	if allocs != 0 || seen == 0 {
		t.Errorf("%v allocations, %d items seen", allocs, seen)
	}
}

func TestViewHoldsStillUntilReleased(t *testing.T) {
	r := newRig(t, physics.Config{})
	standard.Swarm(100).Build(r)
	r.step(3)
	view := r.pin(3)
	s := peek.Space(view)
	want := survey(s)
	var readers sync.WaitGroup
	for seed := range 4 {
		readers.Go(func() {
			random := fixed.NewRand(uint64(seed), 0, 0)
			for range 20 {
				want.checkQueries(t, s, &random)
			}
		})
	}
	r.step(5 * retained)
	readers.Wait()

	wantPanic(t, "released", func() {
		for range s.Bodies() {
			view.Closed.Store(true)
		}
	})
	wantPanic(t, "released", func() { s.Cast(v(0, 0), v(1, 0), 0, all) })
	wantPanic(t, "released", func() { s.Position(1) })
}
