package physics_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

var (
	pellet = physics.Circle(q(0.05))
	sheet  = physics.Segment(v(0, -400), v(0, 400))
)

func shot(x, y, vx, vy float64) physics.BodyDef {
	return physics.BodyDef{Position: v(x, y), Velocity: v(vx, vy), Bullet: true}
}

func TestNothingPassesASegment(t *testing.T) {
	shapes := []physics.ShapeDef{pellet, pellet, physics.Box(q(0.1), q(0.1)), physics.Capsule(v(-0.3, 0), v(0.3, 0), q(0.05)), physics.Polygon(v(0, 0), v(1, 0), v(0, 0.2))}
	conform(t, fixed.Vec{}, func(r *rig) {
		wall, random := r.add(fixedAt(0, 0), sheet), fixed.NewRand(1, 0, 0)
		for i := range 600 {
			shape := material(shapes[i%len(shapes)], random.Q32().Float64(), float64(random.IntN(3))/2)
			def := physics.BodyDef{Position: fixed.Vec{X: -random.Between(q(0.045), 5*one)}, Bullet: random.Chance(one / 2)}
			def.Velocity = fixed.Rotation(random.Between(-q(1.5), q(1.5))).Apply(v([]float64{500, 500, 40, 7}[i%4], 0))
			if i%3 == 0 {
				def.Position.X = -random.Between(q(0.045), q(0.08))
			}
			if shape.Kind != physics.KindCircle {
				def.Position.X, def.Angle, def.Spin = def.Position.X-one, 6*random.Q32(), random.Between(-200*one, 200*one)
			}
			id, begun := r.add(def, shape), false
			for range 24 {
				for _, e := range r.watch(1) {
					begun = begun || e.Kind == physics.ContactBegin && e.A == wall && e.B == id
				}
				if body := r.body(id); body.Center.X >= 0 {
					r.Fatalf("shot %d passed: %+v\nfrom %+v", i, body, def)
				}
			}
			if reaches := def.Velocity.X/6 > one-def.Position.X; reaches && !begun {
				r.Fatalf("shot %d gave no event: %+v", i, def)
			}
			r.live.Despawn(id)
		}
	})
}

func TestSweptBodyBouncesAtTheWall(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		r.add(fixedAt(0, 0), sheet)
		id := r.add(shot(-3.05, 0, 400, 300), material(pellet, 0, 0.5))
		r.wantKinds(r.watch(1))
		r.nearVec("stop", r.body(id).Position, -0.05, 2.25, 0.003)
		events := r.watch(3)
		r.wantKinds(events, physics.ContactBegin, physics.ContactEnd)
		r.nearVec("point", events[0].Point, 0, 2.25, 0.003)
		r.nearVec("velocity", r.body(id).Velocity, -200, 300, 0.1)
	})
}

func TestFastSlideLosesNoTime(t *testing.T) {
	tiles := []physics.ShapeDef{physics.Segment(v(-0.5, 0), v(0.5, 0)), crate.At(v(0, -0.5), 0)}
	for _, tile := range tiles {
		for _, shape := range []physics.ShapeDef{ball, crate} {
			for _, bullet := range []bool{false, true} {
				conform(t, earth, func(r *rig) {
					for i := range 110 {
						r.add(fixedAt(float64(i), 0), material(tile, 0, 0))
					}
					id := r.add(physics.BodyDef{Position: v(1, 0.496), Velocity: v(200, 0), Bullet: bullet}, shape)
					r.step(rate / 2)
					r.nearVec(shape.Kind.String()+" on "+tile.Kind.String(), r.body(id).Position, 101, 0.5, 0.02)
				})
			}
		}
	}
}

func TestSlidingBodyStillStopsAtAWall(t *testing.T) {
	conform(t, earth, func(r *rig) {
		r.floor()
		r.add(fixedAt(0, 0), sheet)
		id := r.add(shot(-9, 0.047, 500, 0), material(pellet, 0, 0))
		r.step(10)
		r.nearVec("position", r.body(id).Position, -0.05, 0.05, 0.01)
	})
}

func TestWhatIsSweptAgainstWhat(t *testing.T) {
	plate := physics.Box(q(0.02), 4*one)
	plate.Density = 10_000 * one
	for _, c := range []struct {
		name          string
		bullet, stops bool
		target        physics.BodyDef
		shape         physics.ShapeDef
		joint         *physics.JointDef
	}{
		{"static", false, true, fixedAt(0, 0), plate, nil},
		{"dynamic", false, false, at(0, 0), plate, nil},
		{"bullet and sleeper", true, true, at(0, 0), plate, nil},
		{"bullet and kinematic", true, true, physics.BodyDef{Type: physics.Kinematic}, plate, nil},
		{"two bullets", true, false, shot(0, 0, 0, 0), plate, nil},
		{"another layer", true, false, fixedAt(0, 0), layered(plate, 1, 2), nil},
		{"a sensor", true, false, fixedAt(0, 0), sensor(plate), nil},
		{"joined", true, false, fixedAt(0, 0), plate, &physics.JointDef{Kind: physics.PrismaticJoint, Axis: v(1, 0)}},
		{"joined to collide", true, true, fixedAt(0, 0), plate, &physics.JointDef{Kind: physics.PrismaticJoint, Axis: v(1, 0), Collide: true}},
	} {
		conform(t, fixed.Vec{}, func(r *rig) {
			target := r.add(c.target, c.shape)
			r.step(rate)
			id := r.add(physics.BodyDef{Position: v(-6, 0), Velocity: v(500, 0), Bullet: c.bullet}, pellet)
			if c.joint != nil {
				c.joint.A, c.joint.B = target, id
				r.join(*c.joint)
			}
			r.step(5)
			if x := r.body(id).Position.X; x < 0 != c.stops {
				r.Errorf("%s: x = %v", c.name, x)
			}
		})
	}
}

func TestBulletMeetsAMovingTarget(t *testing.T) {
	for _, c := range []struct {
		name   string
		bullet physics.BodyDef
		target physics.BodyDef
		hits   bool
	}{
		{"head on", shot(-5, 0, 500, 0), physics.BodyDef{Position: v(1, 0), Velocity: v(-400, 0)}, true},
		{"overtaking", shot(-1, 0, 500, 0), physics.BodyDef{Velocity: v(300, 0)}, true},
		{"run down", shot(-5, 0, 0, 0), physics.BodyDef{Velocity: v(-900, 0)}, true},
		{"crossing its line", shot(-2, 0, 480, 0), physics.BodyDef{Position: v(0, -4), Velocity: v(0, 960)}, true},
		{"gone from its line", shot(-2, 0, 480, 0), physics.BodyDef{Velocity: v(0, 960)}, false},
		{"swung at", shot(-0.5, 0.5, 0, 0), physics.BodyDef{Spin: 180 * one}, true},
	} {
		conform(t, fixed.Vec{}, func(r *rig) {
			c.target.Type = physics.Kinematic
			r.add(c.target, physics.Segment(v(0, -1), v(0, 1)))
			r.add(c.bullet, pellet)
			if events := r.watch(2); len(events) > 0 != c.hits {
				r.Errorf("%s: events = %v", c.name, events)
			}
		})
	}
}

func TestBulletReportsAThinSensor(t *testing.T) {
	for _, onBullet := range []bool{false, true} {
		conform(t, fixed.Vec{}, func(r *rig) {
			shape, gate, side := pellet, sensor(sheet), -1.0
			if onBullet {
				shape, gate, side = sensor(pellet), sheet, 1
			}
			r.add(fixedAt(0, 0), gate)
			id := r.add(shot(-2, 1, 500, 0), shape)
			events := r.watch(1)
			r.wantKinds(events, physics.SensorBegin)
			r.nearVec("point", events[0].Point, 0, 1, 0.003)
			r.nearVec("normal", events[0].Normal, side, 0, 1e-6)
			r.wantKinds(r.watch(3), physics.SensorEnd)
			r.near("x", r.body(id).Position.X, -2+4*500.0/rate, 1e-4)
		})
	}
}

func TestWallShieldsASensor(t *testing.T) {
	conform(t, fixed.Vec{}, func(r *rig) {
		r.add(fixedAt(0, 0), sheet, sensor(sheet).At(v(1, 0), 0))
		r.add(shot(-2, 0, 500, 0), pellet)
		r.wantKinds(r.watch(5), physics.ContactBegin)
	})
}

func TestBulletNeitherLeavesARingNorSticksInIt(t *testing.T) {
	const sides = 24
	corner := func(i int) fixed.Vec { return fixed.Rotation(fixed.TwoPi / sides * fixed.Q32(i%sides)).Apply(v(5, 0)) }
	conform(t, earth, func(r *rig) {
		for i := range sides {
			r.add(fixedAt(0, 0), material(physics.Segment(corner(i), corner(i+1)), 0.2, 0))
		}
		random := fixed.NewRand(5, 0, 0)
		for i := range 72 {
			shape := []physics.ShapeDef{pellet, physics.Box(q(0.1), q(0.1)), physics.Circle(q(0.01))}[i%3]
			def := physics.BodyDef{Position: randomPoint(&random, 3), Velocity: random.Direction().Scale(500 * one), Bullet: true}
			id, stalled := r.add(def, material(shape, float64(i/3%2)/2, float64(i/6%3)/2)), 0
			for range 60 {
				from := r.body(id).Position
				r.step(1)
				body := r.body(id)
				if stalled++; body.Velocity.Len() < 20*one || body.Position.Dist(from) > one/50 {
					stalled = 0
				}
				if stalled == 10 || body.Position.Len() > 5*one {
					r.Fatalf("shot %d, stalled for %d steps: %+v", i, stalled, body)
				}
			}
			r.live.Despawn(id)
		}
	})
}
