package physics_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

func (r *rig) join(def physics.JointDef) entity.ID {
	id := r.live.Spawn()
	physics.AddJoint(r, id, def)
	return id
}

func (r *rig) joint(id entity.ID) physics.Joint {
	r.Helper()
	joint, ok := r.space().Joint(id)
	if !ok {
		r.Fatalf("%v has no joint", id)
	}
	return joint
}

func (r *rig) wantJoints(want ...entity.ID) {
	r.Helper()
	if got := slices.Collect(r.space().Joints()); !slices.EqualFunc(got, want, func(j physics.Joint, id entity.ID) bool { return j.ID == id }) {
		r.Fatalf("joints = %v, want %v", got, want)
	}
}

func TestJointDefCheck(t *testing.T) {
	type def = physics.JointDef
	const a, b, hinge = 1, 2, physics.RevoluteJoint
	for want, d := range map[string]def{
		"kind is 0":                   {B: b},
		"kind is 9":                   {Kind: 9, B: b},
		"B is not set":                {Kind: hinge, A: a},
		"name two bodies":             {Kind: hinge, A: b, B: b},
		"axis is zero":                {Kind: physics.PrismaticJoint, B: b},
		"axis is set on a revolute":   {Kind: hinge, B: b, Axis: v(1, 0)},
		"length is set on a weld":     {Kind: physics.WeldJoint, B: b, Length: one},
		"ratio is set on a distance":  {Kind: physics.DistanceJoint, B: b, Hertz: one},
		"limit is set on a distance":  {Kind: physics.DistanceJoint, B: b, Limited: true},
		"motor is set on a prismatic": {Kind: physics.PrismaticJoint, B: b, Axis: v(1, 0), MaxTorque: one},
		"frequency above 0":           {Kind: physics.SpringJoint, B: b},
		"hertz is 1001":               {Kind: physics.SpringJoint, B: b, Hertz: 1001 * one},
		"damping ratio is -1":         {Kind: physics.SpringJoint, B: b, Hertz: one, DampingRatio: -one},
		"length is -1":                {Kind: physics.DistanceJoint, B: b, Length: -one},
		"set Limited":                 {Kind: hinge, B: b, Upper: one},
		"swap them":                   {Kind: hinge, B: b, Limited: true, Lower: one},
		"upper is 20000":              {Kind: hinge, B: b, Limited: true, Upper: 20_000 * one},
		"max torque is -1":            {Kind: hinge, B: b, MaxTorque: -one},
		"motor speed is 20000":        {Kind: hinge, B: b, MotorSpeed: 20_000 * one},
		"anchor A":                    {Kind: hinge, A: a, B: b, AnchorA: v(90_000, 0)},
		"anchor B":                    {Kind: hinge, B: b, AnchorB: v(90_000, 0)},
	} {
		if err := d.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Check = %v, want an error with %q", err, want)
		}
	}
	r := newRig(t, physics.Config{})
	wantPanic(t, "physics.AddJoint: kind is 0", func() { r.join(def{}) })
	wantPanic(t, "physics.SetMotor: max torque", func() { physics.SetMotor(r, a, 0, -one) })
}

func TestEveryJointBearsWeight(t *testing.T) {
	sunk := 10 / (16 * math.Pi * math.Pi) // g over ω², at 2 Hz
	for _, c := range []struct {
		def  physics.JointDef
		x, y float64
	}{
		{physics.JointDef{Kind: physics.DistanceJoint, AnchorA: v(0, 2)}, 0, 0},
		{physics.JointDef{Kind: physics.DistanceJoint, AnchorA: v(0, 2), Length: 3 * one}, 0, -1},
		{physics.JointDef{Kind: physics.SpringJoint, AnchorA: v(0, 2), Hertz: 2 * one, DampingRatio: one}, 0, -sunk},
		{physics.JointDef{Kind: physics.RevoluteJoint, AnchorA: v(-1, 0), AnchorB: v(-1, 0), Limited: true, Lower: -one / 2}, math.Cos(0.5) - 1, -math.Sin(0.5)},
		{physics.JointDef{Kind: physics.PrismaticJoint, Axis: v(3, -4), Limited: true, Upper: one}, 0.6, -0.8},
		{physics.JointDef{Kind: physics.WeldJoint, AnchorA: v(-1, 0), AnchorB: v(-1, 0)}, 0, 0},
	} {
		for _, onWorld := range []bool{false, true} {
			conform(t, earth, func(r *rig) {
				def := c.def
				// The centre of mass is not at the origin, and the scene is far from it.
				def.B, def.AnchorB = r.add(at(90_000, -3), crate.At(v(0, 3), 0)), def.AnchorB.Add(v(0, 3))
				if onWorld {
					def.AnchorA.X += 90_000 * one
				} else {
					def.A = r.add(fixedAt(90_000, 0))
				}
				r.join(def)
				r.step(3 * rate)
				r.nearVec(def.Kind.String(), r.body(def.B).Center, 90_000+c.x, c.y, 0.015)
				r.wantAsleep(true, def.B)
			})
		}
	}
}

func TestJointAngleCountsWholeTurns(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		hub := r.add(physics.BodyDef{Type: physics.Kinematic, Angle: 3 * one, Spin: -4 * one})
		wheel := r.add(physics.BodyDef{Angle: -one, Spin: 6 * one}, ball)
		id := r.join(physics.JointDef{Kind: physics.RevoluteJoint, A: hub, B: wheel, MotorSpeed: 10 * one, MaxTorque: 10 * one, Limited: true, Upper: 25 * one})
		r.near("first angle", r.joint(id).Angle, 0, 0)
		r.step(2 * rate)
		r.near("angle", r.joint(id).Angle, 20, 0.1)
		r.step(rate)
		r.near("angle at the limit", r.joint(id).Angle, 25, 0.02)
		physics.SetMotor(r, id, -10*one, 10*one)
		r.step(rate / 4) // to get up to speed
		from := r.joint(id).Angle
		r.step(rate)
		r.near("turn on the way back", r.joint(id).Angle-from, -10, 0.01)
		r.near("motor speed", r.joint(id).Def.MotorSpeed, -10, 0)
	})
}

func TestJointBetweenImmovablesOnlyMeasures(t *testing.T) {
	conform(t, earth, func(r *rig) {
		slider := r.add(physics.BodyDef{Type: physics.Kinematic, Position: v(0, 4), Velocity: v(3, 0), Angle: 3 * one})
		id := r.join(physics.JointDef{Kind: physics.PrismaticJoint, B: slider, Axis: v(2, 0)})
		physics.SetAngle(r, slider, -3*one)
		physics.SetMotor(r, id, one, one)
		r.step(rate)
		j := r.joint(id)
		r.near("travel", j.Travel, 3, 1e-6)
		r.near("length", j.Length, 5, 1e-6)
		r.near("angle, the short way round", j.Angle, 2*math.Pi-6, 1e-6)
		if r.world.GatheredJoints() != 0 || j.Def.MaxTorque != 0 {
			r.Errorf("the solver got %d joints, and the joint is %+v", r.world.GatheredJoints(), j)
		}
	})
}

func TestJointGoesWithItsEntityOrEitherBody(t *testing.T) {
	conform(t, earth, func(r *rig) {
		hub := r.add(fixedAt(0, 0))
		var bobs, joints []entity.ID
		for i := range 6 {
			bobs = append(bobs, r.add(at(2*float64(i), -2), ball))
			joints = append(joints, r.join(physics.JointDef{Kind: physics.DistanceJoint, A: hub, B: bobs[i], AnchorA: v(2*float64(i), 0)}))
		}
		r.join(physics.JointDef{Kind: physics.WeldJoint, A: r.live.Spawn(), B: hub})
		r.step(rate)
		r.wantJoints(joints...)
		r.wantAsleep(true, bobs...)

		r.live.Despawn(joints[2])
		physics.RemoveJoint(r, joints[5])
		r.live.Despawn(bobs[0])
		physics.AddBody(r, bobs[3], at(6, -2), ball)
		r.wantJoints(joints[1], joints[4])
		r.step(rate)
		for i, y := range []float64{-2, -7, -7, -2, -7} {
			r.near("height", r.body(bobs[i+1]).Position.Y, y, 0.1)
		}
		physics.RemoveBody(r, hub)
		r.wantJoints()
		r.wantAsleep(false, bobs[1], bobs[4])
	})
}

func TestJointedBodiesCollideOnlyIfAsked(t *testing.T) {
	conform(t, earth, func(r *rig) {
		floor, box := r.floor(), r.add(at(0, 0.499), crate)
		r.add(fixedAt(0, 0), sensor(ball))
		r.wantKinds(r.watch(rate), physics.ContactBegin, physics.SensorBegin)
		// Other joints stand before and after it in both lists.
		other := physics.JointDef{Kind: physics.PrismaticJoint, A: floor, B: box, Axis: v(0, 1), Collide: true}
		r.join(other)
		r.wantKinds(r.watch(1))
		id := r.join(physics.JointDef{Kind: physics.DistanceJoint, A: floor, B: box})
		r.join(other)
		r.wantKinds(r.watch(1), physics.ContactEnd)
		physics.RemoveJoint(r, id)
		r.wantKinds(r.watch(rate), physics.ContactBegin)
	})
}

func TestJointInABatchRefersToItsSpawns(t *testing.T) {
	r := newRig(t, physics.Config{Gravity: earth})
	batch := &state.Access{World: r.shared, Batch: new(state.Batch)}
	bob, id := batch.Spawn(), batch.Spawn()
	physics.AddBody(batch.Writes(), bob, at(0, 0), ball)
	physics.AddJoint(batch.Writes(), id, physics.JointDef{Kind: physics.RevoluteJoint, B: bob})
	physics.SetMotor(batch.Writes(), id, 2*one, 100*one)
	if _, err := r.shared.Check(batch.Batch); err != nil {
		t.Fatal(err)
	}
	r.wantJoints()
	var out state.Outcome
	r.live.Issue(batch.Batch, &out)
	r.step(rate)
	r.near("angle", r.joint(out.Spawned[1]).Angle, 2, 0.05)
	r.near("height", r.body(out.Spawned[0]).Position.Y, 0, 0.005)
}
