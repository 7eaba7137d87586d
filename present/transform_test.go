package present_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/present"
	"github.com/shadowtick/shadowtick/ticklite"
)

// play takes steps at 10 Hz, with five frames to each.
func (th *theatre) play(steps int, act func(*ticklite.Writer), see func(*present.Frame)) {
	for range steps {
		th.do(act)
		for range 5 {
			if f := th.frame(20 * time.Millisecond); see != nil {
				see(f)
			}
		}
	}
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-4 }

func TestAnglesFollowTheSpinRoundTheCentreOfMass(t *testing.T) {
	for _, spin := range []float64{2, -2, 45, -90} { // the last two pass half a turn in a step
		th := staged(t, 10)
		var id entity.ID
		th.play(1, func(w *ticklite.Writer) {
			id = w.Spawn()
			weight := physics.Circle(fixed.One / 2)
			weight.Points[0] = vec(2, 0)
			physics.AddBody(w, id, physics.BodyDef{Spin: fixed.FromFloat64(spin)}, weight)
		}, nil)
		th.play(30, nil, func(f *present.Frame) {
			got, want := th.where(f, id), spin*f.Time/10
			if !near(math.Remainder(got.Angle-want, 2*math.Pi), 0) || math.Abs(got.Angle) > math.Pi ||
				!near(got.X, 2-2*math.Cos(want)) || !near(got.Y, -2*math.Sin(want)) {
				t.Fatalf("spin %v at %.2f: got %+v, want an angle of %v", spin, f.Time, got, want)
			}
		})
	}
}

func TestABodyThatIsPlacedEveryTickSlides(t *testing.T) {
	th := staged(t, 10, glider(0, 0))
	th.play(30, func(w *ticklite.Writer) {
		next := fixed.Q32(w.Tick()+1) * fixed.One / 2
		physics.SetPosition(w, th.first, fixed.Vec{X: next})
		physics.SetAngle(w, th.first, next)
	}, func(f *present.Frame) {
		if got := th.where(f, th.first); !near(got.X, f.Time/2) || !near(math.Remainder(got.Angle-f.Time/2, 2*math.Pi), 0) {
			t.Fatalf("at %.2f: %+v", f.Time, got)
		}
	})
}

func TestANewBodyStartsWhereItWasAdded(t *testing.T) {
	for _, reuse := range []bool{false, true} {
		th := staged(t, 10, glider(0, 1))
		th.play(5, nil, nil)
		id, seen := th.first, 0
		th.play(5, func(w *ticklite.Writer) {
			if w.Tick() == 5 && reuse {
				w.Despawn(th.first)
				id = addBall(w, glider(50, 10))
			} else if w.Tick() == 5 {
				physics.AddBody(w, id, glider(50, 10))
			}
		}, func(f *present.Frame) {
			want := present.Transform{ID: th.first, X: f.Time / 10}
			if f.Time > 5 {
				want, seen = present.Transform{ID: id, X: 45 + f.Time}, seen+1
			}
			all := f.Transforms(nil)
			if _, old := f.Transform(th.first); len(all) != 1 || all[0].ID != want.ID || !near(all[0].X, want.X) || old != (want.ID == th.first) {
				t.Fatalf("at %.2f: got %+v, want %+v", f.Time, all, want)
			}
		})
		if seen == 0 || id.Slot() != th.first.Slot() {
			t.Errorf("%v was seen in %d frames", id, seen)
		}
	}
}

func TestASteadyTickAndFrameAllocateNothing(t *testing.T) {
	th := staged(t, 60, slices.Repeat([]physics.BodyDef{glider(0, 1)}, 70)...)
	scope, told := th.stage.Scope(), 0
	present.Watch(scope, health, func(present.Change[int32]) { told++ })
	present.WatchEntities(scope, func(entity.ID, bool) {})
	th.must(present.WatchArea(scope, present.Area{Around: th.first, Enter: 5}, func(entity.ID, bool) {}))
	present.NewLocal[int](th.stage, nil).Set(th.first, 1)
	var all []present.Transform
	hurt := func(w *ticklite.Writer) { health.Set(w, th.first, int32(w.Tick())) }
	var f *present.Frame
	loop := func() {
		th.do(hurt)
		f = th.frame(time.Second / 60)
		all = f.Transforms(all[:0])
	}
	for range 300 {
		loop()
	}
	if n := testing.AllocsPerRun(100, loop); n != 0 || told < 390 || len(all) != 70 {
		t.Errorf("%v allocations, %d events and %d transforms", n, told, len(all))
	}
	for _, each := range all {
		if one := th.where(f, each.ID); one != each {
			t.Fatalf("alone %+v, in bulk %+v", one, each)
		}
	}
}

func BenchmarkTransformsOf10000(b *testing.B) {
	bodies := make([]physics.BodyDef, 10_000)
	for i := range bodies {
		bodies[i] = glider(2*i, 1)
	}
	th := staged(b, 10, bodies...)
	th.play(3, nil, nil)
	f := th.frame(0)
	all := f.Transforms(nil)
	for b.Loop() {
		all = f.Transforms(all[:0])
	}
}
