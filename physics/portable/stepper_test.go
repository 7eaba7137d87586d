package portable

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/crew"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// wantSame compares all that a step writes, for the bodies and pairs that want has.
func wantSame(t *testing.T, got, want *rig) {
	t.Helper()
	for i, w := range want.Bodies {
		if g := got.Bodies[i]; g.Velocity != w.Velocity || g.Spin != w.Spin || g.Shift != w.Shift || g.Turn != w.Turn {
			t.Fatalf("body %d = %+v, want %+v", i, g, w)
		}
	}
	for i, w := range want.Pairs {
		if g := got.Pairs[i]; g.Contact != w.Contact {
			t.Fatalf("pair %d = %+v, want %+v", i, g, w)
		}
	}
}

func TestPyramidStands(t *testing.T) {
	r := newRig(t, 120)
	top := r.pyramid(40, 0)
	// Its pairs never change, and finding them takes longer than solving them.
	r.gather()
	r.ghostly = true
	r.run(4)
	r.near("sideways", r.x(top), 0, 0.02)
	r.near("down", 39.5-r.y(top), 0, 0.12)
	r.near("speed", r.fastest(), 0, 0.02)
}

func TestPileSettles(t *testing.T) {
	r := newRig(t, 120)
	r.pile(100, 10)
	// Nothing resists rolling, so a box that lands on a ball rocks for a long time.
	r.run(25)
	r.near("overlap", r.deepest(), 0, 0.025)
	r.near("speed", r.fastest(), 0, 0.02)
}

func TestEveryRateHoldsAStack(t *testing.T) {
	for _, c := range []struct {
		rate int
		sink float64
	}{{1, 0.2}, {5, 0.02}, {15, 0.005}, {30, 0.005}, {60, 0.005}, {144, 0.005}, {239, 0.005}, {1000, 0.005}} {
		r := newRig(t, c.rate)
		top := r.pyramid(2, 0)
		r.run(float64(2 + 20/c.rate))
		r.near(fmt.Sprint("height at ", c.rate), r.y(top), 1.5, c.sink)
		r.near(fmt.Sprint("speed at ", c.rate), r.fastest(), 0, 0.001)
	}
}

func TestFarFromTheOrigin(t *testing.T) {
	near, far := newRig(t, 120), newRig(t, 120)
	near.pyramid(5, 0)
	far.pyramid(5, 90_000)
	near.Bodies[1].Velocity, far.Bodies[1].Velocity = v(8, 1), v(8, 1)
	near.run(1)
	far.run(1)
	wantSame(t, far, near)
}

func TestAFastIslandLeavesOthersAlone(t *testing.T) {
	calm, both := newRig(t, 120), newRig(t, 120)
	calm.pyramid(4, 0)
	both.pyramid(4, 0)
	both.Bodies[both.add(box(1, 1), 50, 0.5, 1)].Velocity = v(9000, 0)
	calm.step()
	both.step()
	calm.Pairs = nil
	wantSame(t, both, calm)
}

func TestAStepperKeepsNothing(t *testing.T) {
	build := func() *rig {
		r := newJointRig(t, 120)
		r.ghostly, r.restitution = false, 0.5
		r.chain(3, 1)
		r.pile(30, 8)
		return r
	}
	used, fresh := build(), build()
	other := newRig(t, 60)
	other.pile(60, 10)
	other.run(1)
	used.stepper = other.stepper
	used.run(1)
	fresh.run(1, func() { fresh.stepper = new(stepper) })
	wantSame(t, used, fresh)
}

func TestFreeBodies(t *testing.T) {
	r := newRig(t, 120)
	falling := r.add(ball(0.5), 0, 100, 1)
	r.gravity = fixed.Vec{}
	left, right := r.add(ball(0.5), -1, 0, 1), r.add(ball(0.5), 1, 0, 1)
	r.Bodies[left].Velocity, r.Bodies[right].Velocity = v(-3, 0), v(3, 0)
	r.Bodies[left].Damping, r.Bodies[right].Damping = q(5), q(5)
	r.run(1)
	r.near("fall", 100-r.y(falling), gravity/2*(1+1.0/120), 1e-5)
	r.run(5)
	if r.x(left) != -r.x(right) || r.Bodies[left].Velocity != (fixed.Vec{}) || r.Bodies[right].Velocity != (fixed.Vec{}) {
		t.Errorf("thrown bodies = %+v and %+v", r.Bodies[left], r.Bodies[right])
	}
}

func TestDampingIsTheSameInContact(t *testing.T) {
	r := newRig(t, 120)
	r.friction = 0
	r.floor()
	sliding, flying := r.add(box(1, 1), 0, 0.5, 1), r.add(box(1, 1), 0, 500, 1)
	for _, b := range []int32{sliding, flying} {
		r.Bodies[b].Velocity, r.Bodies[b].Damping = v(3, 0), q(20)
	}
	r.run(2, func() {
		if got, want := r.Bodies[sliding].Velocity.X, r.Bodies[flying].Velocity.X; got != want {
			t.Fatalf("speed = %v, want %v", got, want)
		}
	})
}

func TestTopSpeedsDoNotWrap(t *testing.T) {
	random := fixed.NewRand(3, 0, 0)
	for range 200 {
		r := newRig(t, 120)
		r.gravity, r.restitution = fixed.Vec{}, float64(random.IntN(2))
		for i := range 6 {
			b := &r.Bodies[r.add(box(1, 1), float64(i%3), float64(i/3), []float64{0.01, 1, 100}[random.IntN(3)])]
			b.Velocity, b.Spin = random.Direction().Scale(solve.MaxSpeed/4), random.Between(-solve.MaxSpin, solve.MaxSpin)/4
		}
		energy := func() (sum float64) {
			for _, b := range r.Bodies {
				speed, spin := b.Velocity.Len().Float64(), b.Spin.Float64()
				sum += (speed*speed + spin*spin/6) / b.InvMass.Q32().Float64()
			}
			return sum
		}
		before := energy()
		r.step()
		if after := energy(); after > 1.05*before {
			t.Errorf("at restitution %v, energy grew by a factor of %v", r.restitution, after/before)
		}
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	r := newJointRig(t, 120)
	r.ghostly = false
	r.chain(3, 1)
	r.pile(30, 8)
	r.run(1)
	if n := testing.AllocsPerRun(10, func() { r.stepper.Step(&r.Frame) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkStep times the solver alone, with its narrow phase, on one settled frame.
// The flag -cpu sets the workers.
func BenchmarkStep(b *testing.B) {
	for _, scene := range []struct {
		name  string
		build func(*rig)
	}{
		{"pile", func(r *rig) { r.pile(1000, 40) }},
		{"pyramid", func(r *rig) { r.pyramid(40, 0) }},
		{"chain", func(r *rig) { r.ghostly = true; r.add(ball(1), 0, 0, 0); r.chain(100, 1) }},
		{"free", func(r *rig) {
			r.ghostly = true
			for range 10_000 {
				r.add(ball(0.5), 0, 0, 1)
			}
		}},
	} {
		b.Run(scene.name, func(b *testing.B) {
			r := newRig(b, 120)
			scene.build(r)
			r.run(4)
			r.gather()
			bodies, pairs, joints := slices.Clone(r.Bodies), slices.Clone(r.Pairs), slices.Clone(r.Joints)
			r.Crew = crew.New(runtime.GOMAXPROCS(0))
			defer r.Crew.Close()
			b.ReportAllocs()
			for b.Loop() {
				copy(r.Bodies, bodies)
				copy(r.Pairs, pairs)
				copy(r.Joints, joints)
				r.stepper.Step(&r.Frame)
			}
			b.ReportMetric(float64(len(r.stepper.order)), "lanes")
			b.ReportMetric(r.deepest(), "overlap")
		})
	}
}
