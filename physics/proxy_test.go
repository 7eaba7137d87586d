package physics_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

func TestProxiesAreAsIfMadeAfresh(t *testing.T) {
	r, random := newRig(t, physics.Config{Gravity: earth}), fixed.NewRand(4, 0, 0)
	r.fair()
	r.step(0)
	for round := range uint64(100) {
		r.meddle(round, 20)
		r.step(1)
		if good, wrong := r.world.CheckProxies(); good < 100 || wrong > 0 {
			t.Fatalf("round %d: %d proxies are good and %d are wrong", round, good, wrong)
		}
		if round > 5 && random.Chance(one/5) {
			r.restore(r.live.Tick - 1)
		}
	}
}

// A fast body remembers that its way was clear. 255 is where the count of static
// changes comes round again.
func TestAWallPutInAClearWayStops(t *testing.T) {
	for _, changes := range []int{0, 254, 255} {
		for _, teleports := range []bool{false, true} {
			r := newRig(t, physics.Config{NoSleep: true})
			def := physics.BodyDef{Velocity: v(30, 0)}
			fast, wall := r.add(def, pellet), r.add(fixedAt(0, 50), sheet)
			r.step(2)
			physics.SetVelocity(r, fast, v(0, 0))
			for range changes {
				physics.SetPosition(r, wall, v(0, 50))
				r.step(1)
			}
			physics.SetVelocity(r, fast, def.Velocity)
			if teleports {
				physics.SetPosition(r, wall, v(1.1, 0))
			} else {
				r.add(fixedAt(1.1, 0), sheet)
			}
			if r.step(10); r.body(fast).Position.X > q(1.1) {
				t.Errorf("after %d changes, teleports = %v: the body is at %v", changes, teleports, r.body(fast).Position)
			}
		}
	}
}
