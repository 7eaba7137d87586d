package abi

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestPhysicsWritesAreGos(t *testing.T) {
	v, at := fixed.V(2, 3), fixed.V(1, 2)
	corners := []fixed.Vec{{}, fixed.V(2, 0), v}
	defs := []physics.ShapeDef{physics.Circle(fixed.One).At(v, 0), physics.Box(v.X, v.Y), physics.Capsule(v, at, fixed.One), physics.Segment(v, at), physics.Polygon(corners...)}
	shapes := make([]Shape, 5)
	if err := errors.Join(ShapeMake(Circle, corners[2:], fixed.One, &shapes[0]), ShapeMake(Box, corners[2:], 0, &shapes[1]), ShapeMake(Capsule, []fixed.Vec{v, at}, fixed.One, &shapes[2]),
		ShapeMake(Segment, []fixed.Vec{v, at}, 0, &shapes[3]), ShapeMake(Polygon, corners, 0, &shapes[4])); err != nil {
		t.Fatal(err)
	}
	refusedWith(t, ShapeMake(Box, corners, 0, new(Shape)), Invalid, "3 points")
	refusedWith(t, ShapeMake(Polygon, corners, 1, new(Shape)), Invalid, "no radius")
	defs[0].Sensor, defs[0].Layer, defs[0].Mask, defs[0].Restitution = true, 2, 3, 4
	shapes[0].Sensor, shapes[0].Layers, shapes[0].Mask, shapes[0].Restitution = 1, 2, 3, 4
	cases := []twinWrite{
		{"body", func(w access.Writer) {
			physics.AddBody(w, yardBare, physics.BodyDef{Position: v, Velocity: at, Angle: 1, Spin: 2, Damping: 3, AngularDamping: 4, GravityScale: 5, Bullet: true}, defs...)
			physics.AddBody(w, yardBall, physics.BodyDef{NoGravity: true, LockRotation: true, NoSleep: true})
			physics.AddBody(w, yardHero, physics.BodyDef{Type: physics.Static})
		}, func(h Writer) error {
			return errors.Join(AddBody(h, yardBare, &Body{Position: v, Velocity: at, Angle: 1, Spin: 2, Damping: 3, AngularDamping: 4, GravityScale: 5, Flags: Bullet}, shapes),
				AddBody(h, yardBall, &Body{Flags: NoGravity | LockRotation | NoSleep}, nil), AddBody(h, yardHero, &Body{Type: Static}, nil))
		}},
		{"remove body", func(w access.Writer) { physics.RemoveBody(w, yardBall) }, func(h Writer) error { return RemoveBody(h, yardBall) }},
		{"add shape", func(w access.Writer) { physics.AddShape(w, yardBall, defs[1]) }, func(h Writer) error { return AddShape(h, yardBall, &shapes[1]) }},
		{"remove shape", func(w access.Writer) { physics.RemoveShape(w, yardFloor, 1) }, func(h Writer) error { return RemoveShape(h, yardFloor, 1) }},
		{"remove joint", func(w access.Writer) { physics.RemoveJoint(w, yardHinge) }, func(h Writer) error { return RemoveJoint(h, yardHinge) }},
		{"joints", func(w access.Writer) {
			physics.AddJoint(w, yardBare, physics.JointDef{Kind: physics.SpringJoint, A: yardBall, B: yardCrate, AnchorA: v, AnchorB: at, Length: v.X, Hertz: v.Y, DampingRatio: 5, Collide: true})
			physics.AddJoint(w, yardHinge, physics.JointDef{Kind: physics.RevoluteJoint, B: yardCrate, MotorSpeed: 6, MaxTorque: 7})
			physics.AddJoint(w, yardHero, physics.JointDef{Kind: physics.PrismaticJoint, B: yardBall, Axis: v, Limited: true, Lower: -8, Upper: 9})
		}, func(h Writer) error {
			return errors.Join(AddJoint(h, yardBare, &Joint{Kind: Spring, A: yardBall, B: yardCrate, AnchorA: v, AnchorB: at, Length: v.X, Hertz: v.Y, DampingRatio: 5, Collide: 1}),
				AddJoint(h, yardHinge, &Joint{Kind: Revolute, B: yardCrate, MotorSpeed: 6, MaxTorque: 7}),
				AddJoint(h, yardHero, &Joint{Kind: Prismatic, B: yardBall, Axis: v, Limited: 1, Lower: -8, Upper: 9}))
		}},
	}
	for kind, push := range map[uint32]func(w physics.Writer){
		SetPosition:     func(w physics.Writer) { physics.SetPosition(w, yardBall, v) },
		SetVelocity:     func(w physics.Writer) { physics.SetVelocity(w, yardBall, v) },
		Impulse:         func(w physics.Writer) { physics.ApplyImpulse(w, yardBall, v) },
		ImpulseAt:       func(w physics.Writer) { physics.ApplyImpulseAt(w, yardBall, v, at) },
		Force:           func(w physics.Writer) { physics.ApplyForce(w, yardBall, v) },
		ForceAt:         func(w physics.Writer) { physics.ApplyForceAt(w, yardBall, v, at) },
		SetAngle:        func(w physics.Writer) { physics.SetAngle(w, yardBall, v.X) },
		SetSpin:         func(w physics.Writer) { physics.SetSpin(w, yardBall, v.X) },
		AngularImpulse:  func(w physics.Writer) { physics.ApplyAngularImpulse(w, yardBall, v.X) },
		Torque:          func(w physics.Writer) { physics.ApplyTorque(w, yardBall, v.X) },
		SetGravityScale: func(w physics.Writer) { physics.SetGravityScale(w, yardBall, v.X) },
		Wake:            func(w physics.Writer) { physics.Wake(w, yardBall) },
	} {
		cases = append(cases, twinWrite{fmt.Sprint("input ", kind), func(w access.Writer) {
			push(w)
			physics.SetMotor(w, yardHinge, at.X, at.Y)
		}, func(h Writer) error {
			return Push(h, []PhysicsInput{{Entity: yardBall, Kind: kind, Value: v, Point: at}, {Entity: yardHinge, Kind: SetMotor, Value: at}})
		}})
	}
	sameAsGo(t, cases)
}

func TestBodiesShapesJointsAndContactsReadAsInGo(t *testing.T) {
	h, v := yardView(t, stepYard(t, newYard(t, func(w *ticklite.Writer) { physics.RemoveShape(w, yardCrate, 9) }), 2))
	space := v.Physics()
	bodies, want := askTwice(t, func(out Out[Body]) error { return Bodies(h, out) }), slices.Collect(space.Bodies())
	if len(bodies) != len(want) {
		t.Fatalf("there are %d bodies, want %d", len(bodies), len(want))
	}
	for i, flags := range []uint32{0, Bullet, NoGravity, 0} {
		if b := want[i]; bodies[i] != (Body{b.ID, b.Position, b.Velocity, b.Angle, b.Spin, b.Damping, b.AngularDamping, b.GravityScale, b.Mass, uint32(b.Type), flags}) {
			t.Errorf("got %+v for %+v", bodies[i], b)
		}
	}
	some := askTwice(t, func(out Out[Body]) error { return BodiesOf(h, []entity.ID{yardCrate, yardBare, yardBall}, out) })
	if !slices.Equal(some, []Body{bodies[2], {}, bodies[1]}) {
		t.Errorf("the chosen bodies are %+v", some)
	}
	shapes := askTwice(t, func(out Out[Shape]) error { return ShapesOf(h, yardFloor, out) })
	for number, def := range space.Shapes(yardFloor) {
		if got, err := shapes[number].def(); err != nil || got != def || shapes[number].Number != uint32(number) {
			t.Errorf("shape %d is %+v, with error %v", number, shapes[number], err)
		}
	}
	var joint Joint
	if err := JointOf(h, yardHinge, &joint); err != nil || joint != (Joint{Kind: Revolute, B: yardCrate, AnchorA: fixed.V(5, 3)}) {
		t.Errorf("the joint is %+v, with error %v", joint, err)
	}
	refusedWith(t, JointOf(h, yardBall, &joint), Nothing, "")
	contacts, e := askTwice(t, func(out Out[Contact]) error { return Contacts(h, 1, out) }), slices.Collect(space.EventsAt(1))[0]
	if !slices.Equal(contacts, []Contact{{A: yardFloor, B: yardBall, Point: e.Point, Normal: e.Normal, Impulse: e.Impulse, Kind: ContactBegin}}) {
		t.Errorf("the contacts are %+v, want %+v", contacts, e)
	}
}
