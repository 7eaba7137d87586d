package chipmunk_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
)

const (
	rate = 120
	one  = fixed.One
)

// scene is the least world that can carry a frame from step to step, so that what
// it computes depends on the solver alone. Body 0 is static, at the origin.
type scene struct {
	solve.Frame
	testing.TB
	stepper solve.Stepper
	gravity fixed.Vec
	density fixed.Q32
	angles  []fixed.Q32
	// made holds the joints as they were with every body at angle 0.
	made []solve.Joint
}

func newScene(tb testing.TB, gravity float64) *scene {
	s := &scene{Frame: solve.Frame{Dt: fixed.Ratio(1, rate), Rate: rate}, TB: tb, gravity: v(0, -gravity), density: one}
	s.Bodies, s.angles = []solve.Body{{Pose: geom.Pose{Rot: fixed.Rotation(0)}}}, []fixed.Q32{0}
	s.renew()
	return s
}

func (s *scene) renew() {
	var err error
	if s.stepper, err = chipmunk.Solver().(solve.Solver).NewStepper(); err != nil {
		s.Fatal(err)
	}
}

// add takes a hull that is centred on its origin. It collides with nothing yet.
func (s *scene) add(at fixed.Vec, hull geom.Hull) int32 {
	mass := hull.Mass(s.density)
	s.Bodies, s.angles = append(s.Bodies, solve.Body{
		Pose: geom.Pose{Position: at, Rot: fixed.Rotation(0)}, Center: at,
		Dynamic: true, Acceleration: s.gravity, InvMass: mass.Mass.Inverse(), InvInertia: mass.Inertia.Inverse(),
	}), append(s.angles, 0)
	return int32(len(s.Bodies) - 1)
}

// solid gives a body a shape that collides with those of all other bodies.
func (s *scene) solid(body int32, hull geom.Hull) {
	for i, other := range s.Shapes {
		if other.Body != body {
			s.Pairs = append(s.Pairs, solve.Pair{A: int32(i), B: int32(len(s.Shapes)), Friction: one / 4, Restitution: one / 2})
		}
	}
	s.Shapes = append(s.Shapes, solve.Shape{Hull: &hull, Body: body})
}

// join takes anchors in the world.
func (s *scene) join(j solve.Joint, anchorA, anchorB fixed.Vec) {
	j.ArmA, j.ArmB = anchorA.Sub(s.Bodies[j.A].Center), anchorB.Sub(s.Bodies[j.B].Center)
	s.Joints, s.made = append(s.Joints, j), append(s.made, j)
}

func (s *scene) step(n int) {
	for range n {
		s.Link()
		s.stepper.Step(&s.Frame)
		for i := range s.Bodies {
			b := &s.Bodies[i]
			b.Center, s.angles[i] = b.Center.Add(b.Shift), s.angles[i]+b.Turn
			b.Pose = geom.Pose{Position: b.Center, Rot: fixed.Rotation(s.angles[i])}
		}
		for i, made := range s.made {
			j, rotA, rotB := &s.Joints[i], s.Bodies[made.A].Pose.Rot, s.Bodies[made.B].Pose.Rot
			j.ArmA, j.ArmB, j.Axis, j.Angle = rotA.Apply(made.ArmA), rotB.Apply(made.ArmB), rotA.Apply(made.Axis), s.angles[j.B]-s.angles[j.A]
		}
	}
}

// shake throws every body, and then takes some steps. A heap that comes to rest
// forgets small differences.
func (s *scene) shake(r *fixed.Rand, steps int) {
	for i := 1; i < len(s.Bodies); i++ {
		s.Bodies[i].Velocity = r.Direction().Scale(6 * one)
	}
	s.step(steps)
}

// apart leads from a joint's anchor on A to that on B.
func (s *scene) apart(joint int) fixed.Vec {
	j := &s.Joints[joint]
	return s.Bodies[j.B].Center.Add(j.ArmB).Sub(s.Bodies[j.A].Center.Add(j.ArmA))
}

func (s *scene) hash() uint64 {
	var text []byte
	for i, b := range s.Bodies {
		text = fmt.Appendln(text, b.Center, b.Velocity, b.Spin, s.angles[i])
	}
	for _, j := range s.Joints {
		text = fmt.Appendln(text, j.Impulses)
	}
	return xxh3.Hash(text)
}

func (s *scene) near(what string, got fixed.Q32, want, tolerance float64) {
	s.Helper()
	if math.Abs(got.Float64()-want) > tolerance {
		s.Fatalf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

// lively has a paddle that stirs jointed pairs of every kind in a bowl.
func lively(tb testing.TB) *scene {
	s, r := newScene(tb, 10), fixed.NewRand(1, 0, 0)
	// Large impulses keep a float's low bits when rounded to 32.32, so that builds
	// which differ show it early.
	s.density = 10_000 * one
	bowl := []fixed.Vec{v(-6, 40), v(-5, 2), v(-2, 0), v(2, 0), v(5, 2), v(6, 40)}
	for i := range len(bowl) - 1 {
		s.solid(0, geom.Capsule(bowl[i], bowl[i+1], 0))
	}
	paddle := s.add(v(0, 2.5), box(4, 0.5))
	s.solid(paddle, box(4, 0.5))
	s.join(solve.Joint{Kind: solve.Revolute, B: paddle, MotorSpeed: 3 * one, MaxTorque: 500 * s.density}, v(0, 2.5), v(0, 2.5))
	hulls := []geom.Hull{box(1, 0.75), geom.Circle(v(0, 0), one/2), geom.Capsule(v(-0.25, 0), v(0.25, 0), one/4)}
	for i := range 10 {
		at := fixed.V(i%2*4-2, 5+i/2*2)
		var ends [2]int32
		for k := range ends {
			hull := hulls[(i+k)%len(hulls)]
			ends[k] = s.add(at.Add(v(1.5*float64(k)-0.75, 0)), hull)
			s.solid(ends[k], hull)
			s.Bodies[ends[k]].Velocity = r.Direction().Scale(3 * one)
		}
		j := solve.Joint{
			Kind: solve.JointKind(i%5 + 1), A: ends[0], B: ends[1], Axis: v(1, 0), Length: one,
			Hertz: 3 * one, DampingRatio: one / 16, Limited: true, Lower: -one / 2, Upper: one / 2,
		}
		var half fixed.Vec
		if j.Kind == solve.Distance || j.Kind == solve.Spring {
			half = v(0.5, 0)
		}
		s.join(j, at.Sub(half), at.Add(half))
	}
	return s
}

func q(x float64) fixed.Q32    { return fixed.FromFloat64(x) }
func v(x, y float64) fixed.Vec { return fixed.Vec{X: q(x), Y: q(y)} }

func box(width, height float64) geom.Hull {
	return geom.Rect(fixed.Vec{}, v(width, height), fixed.Rotation(0))
}
