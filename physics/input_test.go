package physics_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

func TestEachInput(t *testing.T) {
	// The body is a 2 x 3 box at (1, 1): mass 6, inertia 6.5.
	for name, c := range map[string]struct {
		send       func(w physics.Writer, id entity.ID)
		x, y, spin float64
	}{
		"force":           {func(w physics.Writer, id entity.ID) { physics.ApplyForce(w, id, v(6*rate, 0)) }, 1, 0, 0},
		"force at":        {func(w physics.Writer, id entity.ID) { physics.ApplyForceAt(w, id, v(0, 6*rate), v(7.5, 1)) }, 0, 1, 6},
		"impulse":         {func(w physics.Writer, id entity.ID) { physics.ApplyImpulse(w, id, v(0, -12)) }, 0, -2, 0},
		"impulse at":      {func(w physics.Writer, id entity.ID) { physics.ApplyImpulseAt(w, id, v(6, 0), v(1, 7.5)) }, 1, 0, -6},
		"torque":          {func(w physics.Writer, id entity.ID) { physics.ApplyTorque(w, id, q(6.5*rate)) }, 0, 0, 1},
		"angular impulse": {func(w physics.Writer, id entity.ID) { physics.ApplyAngularImpulse(w, id, q(13)) }, 0, 0, 2},
		"velocity":        {func(w physics.Writer, id entity.ID) { physics.SetVelocity(w, id, v(3, 4)) }, 3, 4, 0},
		"spin":            {func(w physics.Writer, id entity.ID) { physics.SetSpin(w, id, q(-5)) }, 0, 0, -5},
		"in order": {func(w physics.Writer, id entity.ID) {
			physics.ApplyImpulse(w, id, v(60, 0))
			physics.SetVelocity(w, id, v(1, 0))
			physics.SetPosition(w, id, v(9, 9))
			physics.ApplyImpulseAt(w, id, v(6, 0), v(0, 9))
		}, 2, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			conform(t, fixed.Vec{}, func(r *rig) {
				id := r.add(at(1, 1), physics.Box(2*one, 3*one))
				before := r.body(id)
				if c.send(r, id); r.body(id) != before {
					r.Error("an input acted before the step")
				}
				r.step(2) // a force lasts only for the first
				r.nearVec("velocity", r.body(id).Velocity, c.x, c.y, 1e-6)
				r.near("spin", r.body(id).Spin, c.spin, 1e-6)
			})
		})
	}
}

func TestTeleportMovesAStaticBodyAndItsContacts(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		door := r.add(fixedAt(50, 0), physics.Box(4*one, one))
		r.add(at(0, 2.4), ball)
		r.wantKinds(r.watch(1))
		physics.SetPosition(r, door, v(0, 0))
		physics.SetAngle(r, door, fixed.HalfPi+2*fixed.TwoPi)
		physics.SetVelocity(r, door, v(1, 0))
		r.wantKinds(r.watch(1), physics.ContactBegin)
		if body := r.body(door); body.Position != v(0, 0) || body.Angle != fixed.HalfPi || body.Velocity != v(0, 0) {
			r.Errorf("door = %+v", body)
		}
	})
}

func TestGravityScaleActsInItsOwnStep(t *testing.T) {
	conform(t, earth, func(r *rig) {
		id := r.add(at(0, 0), ball)
		physics.SetGravityScale(r, id, -one/2)
		r.step(rate)
		r.near("speed", r.body(id).Velocity.Y, 5, 1e-6)
	})
}

func TestHugeBodyTakesAnImpulse(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		slab := physics.Box(100*one, 100*one)
		light := r.add(at(0, 0), slab)
		slab.Density = 100 * one
		heavy := r.add(at(500, 0), slab)
		physics.ApplyAngularImpulse(r, light, 16_666_667*one)
		physics.ApplyImpulseAt(r, heavy, v(0, 1e8), v(550, 0))
		r.step(1)
		r.near("light spin", r.body(light).Spin, 1, 1e-6)
		r.near("heavy spin", r.body(heavy).Spin, 3, 1e-6)
	})
}

func TestInputsDoNotPassToTheNextOwner(t *testing.T) {
	r := newRig(t, physics.Config{})
	dead, replaced := r.add(at(0, 0), ball), r.add(at(5, 0), ball)
	physics.SetVelocity(r, dead, v(1, 0))
	physics.SetVelocity(r, replaced, v(1, 0))
	r.live.Despawn(dead)
	heir := r.add(at(0, 0), ball)
	physics.AddBody(r, replaced, at(5, 0), ball)

	physics.SetSpin(r, dead, one)
	physics.AddBody(r, dead, at(7, 7))
	physics.RemoveShape(r, dead, 0)
	physics.RemoveBody(r, dead)
	r.step(1)

	if _, ok := r.space().Body(dead); ok || heir.Slot() != dead.Slot() {
		t.Fatalf("%v has a body, or %v did not take its slot", dead, heir)
	}
	for _, id := range []entity.ID{heir, replaced} {
		if body := r.body(id); body.Velocity != v(0, 0) || body.Spin != 0 || body.Mass == one {
			t.Errorf("body = %+v, want it untouched", body)
		}
	}
}
