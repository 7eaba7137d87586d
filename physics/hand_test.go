package physics_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

// fair has enough of everything that each parallel phase is in several parts.
func (r *rig) fair() {
	random := fixed.NewRand(3, 0, 0)
	r.add(fixedAt(0, -0.5), physics.Box(1000*one, one), sensor(physics.Box(300*one, one)).At(v(0, 4), 0))
	for i := range 200 {
		x := 2*float64(i) - 200
		lower, upper := r.add(at(x, 0.5), physics.Box(one, one)), at(x, 1.5)
		switch i % 5 {
		case 0:
			upper.Position.Y, upper.Velocity, upper.Bullet = 9*one, randomPoint(&random, 100), true
		case 1:
			upper.Position.Y, upper.Velocity, upper.Spin = 9*one, randomPoint(&random, 60), 40*one
		case 2:
			wheel := physics.BodyDef{Position: v(x, 20), Spin: 60 * one}
			r.join(physics.JointDef{Kind: physics.RevoluteJoint, B: r.add(wheel, ball), AnchorA: wheel.Position})
		case 3:
			r.add(physics.BodyDef{Position: v(99_990, 3*x), Velocity: v(9999, 0)}, ball)
			r.join(physics.JointDef{Kind: physics.DistanceJoint, B: lower, AnchorA: v(x, 3)})
		}
		r.add(upper, physics.Box(one, one))
	}
}

func TestWorkersChangeNoHash(t *testing.T) {
	alone, crowd := newRig(t, physics.Config{Gravity: earth}), newRig(t, physics.Config{Gravity: earth}).hire(3)
	alone.fair()
	crowd.fair()
	for tick := range 90 {
		for _, r := range []*rig{alone, crowd} {
			r.meddle(1, 2)
			r.step(1)
		}
		if alone.hash() != crowd.hash() {
			t.Fatalf("the hashes differ at tick %d", tick+1)
		}
	}
}
