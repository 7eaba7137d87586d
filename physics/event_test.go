package physics_test

import (
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

func TestContactEventsGiveThePointNormalAndImpulse(t *testing.T) {
	for _, wall := range []physics.ShapeDef{crate, ball, physics.Capsule(v(0, -1), v(0, 1), one/2)} {
		conform(t, fixed.Vec{}, func(r *rig) {
			// The lower id gets the later shape row, so A and B must be swapped.
			mover := r.add(physics.BodyDef{Position: v(1, 7), Velocity: v(2, 0)})
			target := r.add(fixedAt(3, 7), ball.At(v(0, 20), 0), wall)
			physics.AddShape(r, mover, material(ball, 0, 1))
			events := r.watch(rate)
			r.wantKinds(events, physics.ContactBegin, physics.ContactEnd)
			for _, e := range events {
				if e.A != mover || e.B != target || e.ShapeA != 0 || e.ShapeB != 1 {
					r.Errorf("event = %+v", e)
				}
			}
			r.nearVec("point", events[0].Point, 2.5, 7, 0.02)
			r.nearVec("normal", events[0].Normal, 1, 0, 1e-6)
			r.nearVec("last point", events[1].Point, 2.5, 7, 0.04)
			r.nearVec("last normal", events[1].Normal, 1, 0, 1e-6)
			r.near("last impulse", events[1].Impulse, 0, 0)
			r.near("impulse", events[0].Impulse, 4*r.body(mover).Mass.Float64(), 1e-3)
		})
	}
}

func TestSensorReportsAndPushesNothing(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		walker := r.add(physics.BodyDef{Position: v(-2, 0), Velocity: v(4, 0)}, ball, sensor(ball))
		ghost := r.add(physics.BodyDef{Type: physics.Kinematic, Position: v(-3.2, 0), Velocity: v(4, 0)}, ball)
		gate := r.add(fixedAt(0, 0), sensor(crate))
		r.add(fixedAt(0, 0), layered(crate, 1, 1).At(v(0, 3), 0))
		r.add(fixedAt(0, 3), sensor(crate))
		events := r.watch(2 * rate)
		r.wantKinds(events, physics.SensorBegin, physics.SensorBegin, physics.SensorEnd, physics.SensorEnd)
		if events[0].A != gate || events[0].B != walker || events[3].A != gate || events[3].B != ghost {
			r.Errorf("events = %v", events)
		}
		r.nearVec("point", events[0].Point, -0.5, 0, 0.04)
		r.nearVec("normal", events[0].Normal, -1, 0, 1e-6)
		r.nearVec("last point", events[2].Point, 0.5, 0, 1e-6)
		r.nearVec("last normal", events[2].Normal, 1, 0, 1e-6)
		r.nearVec("velocity", r.body(walker).Velocity, 4, 0, 0)
	})
}

func TestEditsEndContacts(t *testing.T) {
	conform(t, earth, func(r *rig) {
		floor := r.floor()
		id := r.add(at(0, 0.499), crate)
		r.wantKinds(r.watch(10), physics.ContactBegin)

		physics.SetShape(r, id, 0, material(crate, 0.1, 0))
		r.wantKinds(r.watch(1))
		physics.SetShape(r, id, 0, sensor(crate))
		r.wantKinds(r.watch(1), physics.ContactEnd, physics.SensorBegin)
		physics.SetShape(r, id, 0, layered(sensor(crate), 2, 2))
		r.wantKinds(r.watch(1), physics.SensorEnd)
		physics.SetShape(r, id, 0, crate)
		r.wantKinds(r.watch(1), physics.ContactBegin)
		physics.RemoveShape(r, id, 0)
		physics.AddShape(r, id, crate)
		r.wantKinds(r.watch(1), physics.ContactEnd, physics.ContactBegin)

		r.live.Despawn(id)
		heir := r.add(at(0, 0.499), crate)
		events := r.watch(1)
		r.wantKinds(events, physics.ContactEnd, physics.ContactBegin)
		if events[0].A != floor || events[0].B != id || events[1].B != heir || events[0].Normal != (fixed.Vec{}) {
			r.Errorf("events = %v", events)
		}
	})
}

func TestPastReadsStopAtTheirDepth(t *testing.T) {
	r := newRig(t, physics.Config{Lookback: 2})
	id := r.add(physics.BodyDef{Velocity: v(0, rate)}, ball)
	r.add(fixedAt(0, 2), sensor(physics.Circle(one/4)))
	r.step(1)
	r.near("before tick 0", r.space().At(-1).Position(id).Y, 0, 0)
	r.step(5)
	r.near("at tick 4", r.space().At(4).Position(id).Y, 4, 1e-6)
	r.wantKinds(slices.Collect(r.space().EventsAt(4)), physics.SensorEnd)
	wantPanic(t, "physics.Config.Lookback is 2; raise it to 3", func() { r.space().At(4).At(3) })
	wantPanic(t, "raise it to 3", func() { _ = slices.Collect(r.space().EventsAt(3)) })
	wantPanic(t, "raise it to 3", func() { _ = slices.Collect(r.space().At(4).Changes()) })
	wantPanic(t, "future", func() { r.space().At(7) })

	r.live.Recent = 3
	r.wantKinds(slices.Collect(r.space().EventsAt(3)), physics.SensorBegin)
	wantPanic(t, "raise it to 3", func() { r.space().At(3) })
}
