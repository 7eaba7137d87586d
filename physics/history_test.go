package physics_test

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/physics"
)

func randomPoint(r *fixed.Rand, limit fixed.Q32) fixed.Vec {
	return fixed.Vec{X: r.Between(-limit*one, limit*one), Y: r.Between(-limit*one, limit*one)}
}

func randomShape(r *fixed.Rand) physics.ShapeDef {
	size := func() fixed.Q32 { return r.Between(one/4, one) }
	shape := []physics.ShapeDef{
		physics.Circle(size()), physics.Box(size(), 2*size()), physics.Capsule(v(0, 0), v(1, 0), size()/2),
		physics.Segment(v(-1, 0), v(2, 0)), physics.Polygon(v(0, 0), v(0, 1), fixed.Vec{X: size(), Y: size()}),
	}[r.IntN(5)].At(randomPoint(r, 1), r.Between(0, 6*one))
	shape.Friction, shape.Restitution, shape.Sensor = r.Q32(), r.Q32()/2, r.Chance(one/5)
	return layered(shape, physics.Layers(1+r.IntN(3)), physics.Layers(1+r.IntN(3)))
}

// meddle makes random edits that depend only on the key and the state.
func (r *rig) meddle(key uint64, edits int) {
	random := fixed.NewRand(key, uint64(r.live.Tick), 0)
	ids := slices.Collect(r.live.Entities)
	for range edits {
		def := physics.BodyDef{Type: physics.BodyType(random.IntN(5) % 3), Position: randomPoint(&random, 8), Angle: 9 * random.Q32()}
		if def.Type != physics.Static {
			def.Velocity, def.Spin = randomPoint(&random, 20), 5*random.Q32()
		}
		if len(ids) < 70 && random.Chance(one/2) || len(ids) == 0 {
			ids = append(ids, r.add(def, randomShape(&random), randomShape(&random)))
			continue
		}
		switch id, number := ids[random.IntN(len(ids))], physics.ShapeNumber(random.IntN(3)); random.IntN(10) {
		case 0:
			r.live.Despawn(id)
		case 1:
			physics.RemoveBody(r, id)
		case 2:
			physics.AddBody(r, id, def, randomShape(&random))
		case 3:
			physics.AddShape(r, id, randomShape(&random))
		case 4:
			physics.SetShape(r, id, number, randomShape(&random))
		case 5:
			physics.RemoveShape(r, id, number)
		case 6:
			physics.SetPosition(r, id, def.Position)
		case 7:
			physics.SetAngle(r, id, def.Angle)
		case 8:
			physics.SetGravityScale(r, id, random.Q32())
		case 9:
			physics.ApplyImpulseAt(r, id, randomPoint(&random, 1), r.space().Position(id))
		}
	}
}

func TestEveryVersionAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(4) {
		r, random := newRig(t, physics.Config{Gravity: earth}), fixed.NewRand(seed, 0, 1)
		r.meddle(seed, 150)
		r.step(0)
		states := []*census{survey(r.space())}
		r.checkChanges(r.space(), states[0], new(census))
		for round := range uint64(120) {
			r.meddle(seed<<32|round, 5)
			survey(r.space()).checkQueries(t, r.space(), &random)
			r.step(1)
			states = append(states, survey(r.space()))

			oldest, newest := r.shared.Store.Span()
			tick := oldest + 1 + cadence.Tick(random.IntN(int(newest-oldest)))
			view := r.pin(tick)
			for range 3 {
				states[tick].checkQueries(t, peek.Space(view), &random)
			}
			r.checkChanges(peek.Space(view), states[tick], states[tick-1])
			r.shared.Store.Release(view.Pin)
			if random.Chance(one / 10) {
				r.meddle(round, 5)
				r.restore(tick)
				states = states[:tick+1]
			}
			if t.Failed() {
				t.Fatalf("seed %d, round %d", seed, round)
			}
		}
	}
}

func (r *rig) checkChanges(s physics.Space, now, before *census) {
	r.Helper()
	list, got := slices.Collect(s.Changes()), map[physics.Change]bool{}
	for _, c := range list {
		got[c] = true
	}
	sorted := slices.IsSortedFunc(list, func(a, b physics.Change) int { return cmp.Compare(a.Body, b.Body) })
	if want := now.changesSince(before); !maps.Equal(got, want) || len(list) != len(want) || !sorted {
		r.Errorf("Changes = %v, want %v", list, want)
	}
}

func TestHashesDependOnTheStateAlone(t *testing.T) {
	for _, solver := range solvers {
		config := physics.Config{Gravity: earth, Solver: solver}
		straight, twisted, random := newRig(t, config), newRig(t, config), fixed.NewRand(0, 0, 0)
		advance := func(r *rig, key uint64) {
			r.meddle(key, 4)
			r.step(1)
		}
		for _, r := range []*rig{straight, twisted} {
			r.meddle(1, 150)
			r.step(0)
		}
		for tick := range cadence.Tick(150) {
			advance(straight, 1)
			for range random.IntN(4) {
				advance(twisted, 2)
			}
			twisted.restore(tick)
			if tick%7 == 0 {
				twisted.world.Scramble(&random)
			}
			if advance(twisted, 1); twisted.hash() != straight.hash() {
				t.Fatalf("%s: the hashes differ at tick %d", solver.Name(), tick+1)
			}
		}
	}
}

// bustle is meddle for a yard that is calm enough to sleep.
func (r *rig) bustle(key uint64) {
	random := fixed.NewRand(key, uint64(r.live.Tick), 1)
	ids := slices.Collect(r.live.Entities)[1:] // all but the floor
	id, other := ids[random.IntN(len(ids))], ids[random.IntN(len(ids))]
	place := fixed.Vec{X: random.Between(-40*one, 40*one), Y: random.Between(one/2, one)}
	switch random.IntN(40) {
	case 0:
		r.live.Despawn(id)
	case 1:
		physics.Wake(r, id)
	case 2:
		physics.SetPosition(r, id, place)
	case 3:
		physics.SetShape(r, id, 1, randomShape(&random))
	case 4:
		physics.SetVelocity(r, id, randomPoint(&random, fixed.Q32(random.IntN(2))))
	case 5:
		r.add(physics.BodyDef{Type: physics.BodyType(random.IntN(3)), Position: place}, randomShape(&random))
	case 6:
		r.add(physics.BodyDef{Position: place.Add(v(0, 4)), Velocity: random.Direction().Scale(300 * one), Bullet: true, Damping: 9 * one}, pellet)
	case 7:
		if id != other {
			r.join(physics.JointDef{Kind: physics.DistanceJoint, A: other, B: id, Collide: random.Chance(one / 2)})
		}
	case 8:
		physics.SetMotor(r, r.join(physics.JointDef{Kind: physics.RevoluteJoint, B: id, AnchorA: r.space().Position(id)}), 0, one)
	}
}

func TestSleepJointsAndBulletsDependOnTheStateAlone(t *testing.T) {
	for _, solver := range solvers {
		config := physics.Config{Gravity: earth, Solver: solver}
		straight, twisted, random := newRig(t, config), newRig(t, config), fixed.NewRand(0, 0, 0)
		for _, r := range []*rig{straight, twisted} {
			r.floor()
			for i := range 12 {
				r.tower(6*float64(i) - 35)
				r.add(physics.BodyDef{Type: physics.BodyType(1 + i%2), Position: v(6*float64(i)-35, 1)}, sensor(ball))
			}
			r.step(0)
		}
		open, asleep, wakings := map[touch]bool{}, map[entity.ID]bool{}, 0
		for tick := range cadence.Tick(900) {
			straight.bustle(1)
			straight.replay(open, straight.watch(1))
			for range random.IntN(3) {
				twisted.bustle(2)
				twisted.step(1)
			}
			twisted.restore(tick)
			if tick%3 == 0 {
				twisted.world.Scramble(&random)
			}
			twisted.bustle(1)
			if twisted.step(1); twisted.hash() != straight.hash() {
				t.Fatalf("%s: the hashes differ at tick %d", solver.Name(), tick+1)
			}
			for body := range straight.space().Bodies() {
				if asleep[body.ID] && !body.Asleep {
					wakings++
				}
				asleep[body.ID] = body.Asleep
			}
		}
		for _, id := range slices.Collect(straight.live.Entities) {
			straight.live.Despawn(id)
		}
		if straight.replay(open, straight.watch(1)); len(open) > 0 || wakings < 30 {
			t.Errorf("%s: %d contacts never ended, and %d bodies woke", solver.Name(), len(open), wakings)
		}
	}
}

// touch identifies a contact or a sensor's overlap.
type touch struct {
	a, b           entity.ID
	shapeA, shapeB physics.ShapeNumber
	sensor         bool
}

// TestEventsTrackTrueOverlaps replays the events into a set, which must hold the
// pairs that overlap as the step starts and none that are apart.
func TestEventsTrackTrueOverlaps(t *testing.T) {
	conform(t, earth, func(r *rig) {
		open, checked := map[touch]bool{}, 0
		r.meddle(3, 150)
		for range 40 {
			r.meddle(3, 5)
			r.replay(open, r.watch(1))
			before := survey(r.space()) // no teleport waits now
			r.replay(open, r.watch(1))
			for i := range before.shapes {
				for j := range before.shapes {
					if before.checkTouch(r, open, i, j) {
						checked++
					}
				}
			}
			for key := range open {
				if before.shape(key.a, key.shapeA) == nil || before.shape(key.b, key.shapeB) == nil {
					r.Fatalf("%+v never ended", key)
				}
			}
		}
		if checked < 500 {
			r.Errorf("only %d overlaps were checked", checked)
		}
	})
}

func (r *rig) replay(open map[touch]bool, events []physics.Event) {
	if !slices.IsSortedFunc(events, func(a, b physics.Event) int { return cmp.Or(cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B)) }) {
		r.Fatalf("unsorted events: %v", events)
	}
	for _, e := range events {
		key := touch{e.A, e.B, e.ShapeA, e.ShapeB, e.Kind == physics.SensorBegin || e.Kind == physics.SensorEnd}
		switch begins := e.Kind == physics.ContactBegin || e.Kind == physics.SensorBegin; {
		case e.B == 0:
		case begins == open[key]:
			r.Fatalf("%+v is out of turn", e)
		case begins:
			open[key] = true
		default:
			delete(open, key)
		}
	}
}

func (c *census) checkTouch(r *rig, open map[touch]bool, i, j int) (touches bool) {
	a, b := &c.shapes[i], &c.shapes[j]
	livelier := min(a.body.Type, b.body.Type)
	meets := a.body.ID != b.body.ID && !b.Sensor && a.Layer&b.Mask != 0 && b.Layer&a.Mask != 0 &&
		(a.Sensor && livelier != physics.Static || !a.Sensor && livelier == physics.Dynamic && i < j)
	var near, deep bool
	if meets && a.pose.Position.Dist(b.pose.Position) < 8*one {
		var m geom.Manifold
		geom.Collide(&a.hull, a.pose, &b.hull, b.pose, q(0.02), &m)
		near = geom.Distance(&a.hull, a.pose, &b.hull, b.pose).Distance < q(0.02)
		deep = min(m.Points[0].Separation, m.Points[1].Separation) < -q(0.01)
	}
	touches = len(open) > 0 && open[touch{a.body.ID, b.body.ID, a.number, b.number, a.Sensor}]
	if touches && !near || !touches && deep {
		r.Fatalf("tick %d: touching is %v for\n%+v\n%+v", r.live.Tick, touches, a, b)
	}
	return touches
}
