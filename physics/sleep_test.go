package physics_test

import (
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

func (r *rig) wantAsleep(want bool, ids ...entity.ID) {
	r.Helper()
	for _, id := range ids {
		if body := r.body(id); body.Asleep != want {
			r.Errorf("tick %d: Asleep is not %v in %+v", r.live.Tick, want, body)
		}
	}
}

// tower stands three crates on y = 0.
func (r *rig) tower(x float64) []entity.ID {
	return []entity.ID{r.add(at(x, 0.499), crate), r.add(at(x, 1.498), crate), r.add(at(x, 2.497), crate)}
}

func TestSleepIsSilentAndLeavesTheStep(t *testing.T) {
	conform(t, earth, func(r *rig) {
		r.add(physics.BodyDef{Type: physics.Kinematic, Position: v(0, -0.5)}, physics.Box(9*one, one))
		r.add(fixedAt(0, 0.5), sensor(physics.Circle(one/4)))
		ids := r.tower(0)
		r.join(physics.JointDef{Kind: physics.DistanceJoint, B: ids[2], AnchorA: v(5, 2.5)})
		r.step(rate/2 - 1)
		r.wantAsleep(false, ids...)
		r.wantKinds(r.watch(2 * rate))
		r.wantAsleep(true, ids...)
		top, hash := r.body(ids[2]), r.hash()
		r.step(1)
		if pairs, contacts := r.world.Listed(); r.world.Gathered()+r.world.GatheredJoints()+pairs+contacts != 0 || r.hash() != hash {
			r.Errorf("a sleeping world has %d bodies, %d pairs and %d contacts in its step, or a new hash", r.world.Gathered(), pairs, contacts)
		}

		for range 3 {
			physics.Wake(r, ids[0])
			r.wantKinds(r.watch(1))
			r.wantAsleep(false, ids...)
			// Without its old impulses the tower would drop at several cm/s.
			r.nearVec("velocity", r.body(ids[2]).Velocity, 0, 0, 0.003)
			r.wantKinds(r.watch(rate))
			r.wantAsleep(true, ids...)
		}
		r.near("drift", r.body(ids[2]).Position.Dist(top.Position), 0, 0.002)
		if rows := r.world.RestingRows(); rows != 4 {
			r.Errorf("%d resting rows hold 4 contacts", rows)
		}
	})
}

func TestWhatWakesAnIsland(t *testing.T) {
	type scene struct {
		*rig
		stand, hook, joint, gate entity.ID
		ids                      []entity.ID
	}
	for _, c := range []struct {
		name  string
		wakes bool
		do    func(s scene)
	}{
		{"an input", true, func(s scene) { physics.ApplyForce(s, s.ids[1], v(0.1, 0)) }},
		{"a member reshaped", true, func(s scene) { physics.AddShape(s, s.ids[0], sensor(ball)) }},
		{"a member removed", true, func(s scene) { s.live.Despawn(s.ids[1]) }},
		{"a member teleported", true, func(s scene) { physics.SetPosition(s, s.ids[1], v(0, 50)) }},
		{"a joint added", true, func(s scene) { s.join(physics.JointDef{Kind: physics.DistanceJoint, B: s.ids[1]}) }},
		{"a joint removed", true, func(s scene) { physics.RemoveJoint(s, s.joint) }},
		{"a motor set", true, func(s scene) { physics.SetMotor(s, s.joint, 0, one) }},
		{"the hook teleported", true, func(s scene) { physics.SetAngle(s, s.hook, one) }},
		{"the hook started", true, func(s scene) { physics.SetSpin(s, s.hook, one) }},
		{"the stand removed", true, func(s scene) { physics.RemoveBody(s, s.stand) }},
		{"the stand teleported", true, func(s scene) { physics.SetPosition(s, s.stand, v(0, -50)) }},
		{"the stand reshaped", true, func(s scene) { physics.SetShape(s, s.stand, 0, layered(crate, 0, 0)) }},
		{"the stand started", true, func(s scene) { physics.SetVelocity(s, s.stand, v(0, -20)) }},
		{"a wall added", true, func(s scene) { s.add(fixedAt(0.9, 1.5), crate) }},
		{"a wall teleported", true, func(s scene) { physics.SetPosition(s, s.add(fixedAt(0, 50), crate), v(0.9, 1.5)) }},
		{"a body touching", true, func(s scene) { s.add(at(0.999, 1.5), ball) }},
		{"a body close by", false, func(s scene) { s.add(at(0.95, 3.45), ball) }},
		{"a wall on another layer", false, func(s scene) { s.add(fixedAt(0.9, 1.5), layered(crate, 0, 0)) }},
		{"the stand told to stay", false, func(s scene) { physics.SetVelocity(s, s.stand, v(0, 0)) }},
		{"the stand reshaped elsewhere", false, func(s scene) { physics.AddShape(s, s.stand, crate.At(v(-5, 0), 0)) }},
		{"a sensor removed", false, func(s scene) { s.live.Despawn(s.gate) }},
		{"a sensor added", false, func(s scene) { s.add(at(0, 1), sensor(ball)) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			conform(t, earth, func(r *rig) {
				s := scene{rig: r, ids: r.tower(0), gate: r.add(fixedAt(0, 1), sensor(ball))}
				s.stand = r.add(physics.BodyDef{Type: physics.Kinematic, Position: v(0, -0.5)}, crate)
				s.hook = r.add(physics.BodyDef{Type: physics.Kinematic, Position: v(0, 2.497)})
				s.joint = r.join(physics.JointDef{Kind: physics.RevoluteJoint, A: s.hook, B: s.ids[2]})
				r.add(fixedAt(9, -0.5), crate)
				others := r.tower(9)
				r.step(rate * 3 / 2)
				r.wantAsleep(true, s.ids...)
				c.do(s)
				r.step(1)
				r.wantAsleep(!c.wakes, s.ids[0], s.ids[2])
				r.wantAsleep(true, others...)
			})
		})
	}
}

func TestSleeperIsStruckAsIfAwake(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		target, cue := r.add(at(0, 0), ball), r.add(physics.BodyDef{Position: v(-5, 0), Velocity: v(4, 0)}, material(ball, 0, 1))
		r.step(rate * 3 / 4)
		r.wantAsleep(true, target)
		r.wantKinds(r.watch(rate/2), physics.ContactBegin, physics.ContactEnd)
		r.nearVec("target", r.body(target).Velocity, 4, 0, 1e-3)
		r.nearVec("cue", r.body(cue).Velocity, 0, 0, 1e-3)
	})
}

func TestSensorsSeeIdleBodies(t *testing.T) {
	for _, kind := range []physics.BodyType{physics.Dynamic, physics.Kinematic} {
		conform(t, fixed.Vec{}, func(r *rig) {
			r.add(physics.BodyDef{Type: kind}, ball)
			r.step(rate)
			gate := r.add(fixedAt(0, 0), sensor(crate))
			r.wantKinds(r.watch(5), physics.SensorBegin)
			physics.SetPosition(r, gate, v(0.1, 0))
			r.wantKinds(r.watch(5))
			physics.SetPosition(r, gate, v(0, 5))
			r.wantKinds(r.watch(5), physics.SensorEnd)
			if pairs, contacts := r.world.Listed(); pairs+contacts != 0 {
				r.Errorf("%d pairs and %d contacts are left in the step", pairs, contacts)
			}
			r.add(physics.BodyDef{Type: physics.Kinematic, Position: v(-2, 0), Velocity: v(8, 0)}, sensor(ball))
			r.wantKinds(r.watch(rate), physics.SensorBegin, physics.SensorEnd)
		})
	}
}

func TestWhatSleeps(t *testing.T) {
	motor := func(r *rig, def physics.JointDef) entity.ID {
		def.Kind, def.B, def.MaxTorque = physics.RevoluteJoint, r.add(at(0, 0), ball), 100*one
		r.join(def)
		return def.B
	}
	for _, c := range []struct {
		name   string
		sleeps bool
		build  func(r *rig) entity.ID
	}{
		{"at rest in space", true, func(r *rig) entity.ID { return r.add(physics.BodyDef{NoGravity: true}, ball) }},
		{"damped", true, func(r *rig) entity.ID {
			return r.add(physics.BodyDef{NoGravity: true, Velocity: v(3, 0), Damping: 5 * one}, ball)
		}},
		{"drifting", false, func(r *rig) entity.ID { return r.add(physics.BodyDef{NoGravity: true, Velocity: v(0.01, 0)}, ball) }},
		{"turning", false, func(r *rig) entity.ID { return r.add(physics.BodyDef{NoGravity: true, Spin: one / 100}, ball) }},
		{"sinking", false, func(r *rig) entity.ID { return r.add(physics.BodyDef{GravityScale: one / 100, Damping: 9 * one}, ball) }},
		{"starting to slide", false, func(r *rig) entity.ID {
			slope := fixed.Rotation(q(0.002))
			r.add(physics.BodyDef{Type: physics.Static, Angle: q(0.002)}, material(physics.Segment(v(-9, 0), v(9, 0)), 0, 0))
			return r.add(physics.BodyDef{Position: slope.Apply(v(0, 0.499)), Angle: q(0.002)}, crate)
		}},
		{"a brake", true, func(r *rig) entity.ID { return motor(r, physics.JointDef{}) }},
		{"a slow motor", false, func(r *rig) entity.ID { return motor(r, physics.JointDef{MotorSpeed: one / 100}) }},
		{"a motor at its limit", true, func(r *rig) entity.ID {
			return motor(r, physics.JointDef{MotorSpeed: -one, Limited: true, Lower: -one / 4})
		}},
		{"on a slow lift", false, func(r *rig) entity.ID {
			r.add(physics.BodyDef{Type: physics.Kinematic, Position: v(0, -0.5), Velocity: v(0, -0.01)}, crate)
			return r.tower(0)[2]
		}},
		{"under a NoSleep body", false, func(r *rig) entity.ID {
			r.floor()
			r.add(physics.BodyDef{Position: v(0, 3.496), NoSleep: true}, crate)
			return r.tower(0)[0]
		}},
		{"a centimetre from a later one", true, func(r *rig) entity.ID {
			r.floor()
			first := r.add(at(0, 0.5), crate)
			r.step(rate / 4)
			r.add(at(1.01, 0.5), crate)
			return first
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			conform(t, earth, func(r *rig) {
				id := c.build(r)
				r.step(2 * rate)
				for range rate {
					r.step(1)
					if r.wantAsleep(c.sleeps, id); r.Failed() {
						return
					}
				}
			})
		})
	}
	r := newRig(t, physics.Config{NoSleep: true})
	id := r.add(at(0, 0), ball)
	r.step(rate)
	r.wantAsleep(false, id)
}

func TestLosingASupportRestartsTheWait(t *testing.T) {
	conform(t, v(0, -1), func(r *rig) {
		r.add(fixedAt(-2, -0.5), crate)
		leg, plank := r.add(fixedAt(2, -0.5), crate), r.add(at(0, 0.499), physics.Box(5*one, one))
		r.step(rate/2 - 1)
		r.live.Despawn(leg)
		r.step(rate / 2)
		r.wantAsleep(false, plank)
	})
}

func TestSleepShowsInChanges(t *testing.T) {
	r := newRig(t, physics.Config{})
	id := r.add(at(0, 0), ball)
	r.add(physics.BodyDef{Type: physics.Kinematic, Position: v(5, 0)}, ball)
	var changes []physics.Change
	for range rate {
		r.step(1)
		changes = slices.AppendSeq(changes, r.space().Changes())
	}
	if !slices.Equal(changes, []physics.Change{{Body: id, Kind: physics.BodyChanged}}) {
		t.Errorf("changes = %v", changes)
	}
}
