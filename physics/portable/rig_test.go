package portable

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/scaled"
	"github.com/shadowtick/shadowtick/internal/solve"
)

const gravity = 10

// rig keeps a frame from step to step. Each body has one shape, about its centre.
type rig struct {
	testing.TB
	solve.Frame
	stepper               *stepper
	angles                []fixed.Q32
	ties                  []tie
	gravity               fixed.Vec
	friction, restitution float64
	// ghostly turns collisions off.
	ghostly bool
}

// tie is what is constant of a joint, in the bodies' frames.
type tie struct{ armA, armB, axis fixed.Vec }

func newRig(tb testing.TB, rate int) *rig {
	return &rig{TB: tb, stepper: &stepper{kernel: fastestKernel()}, Frame: solve.Frame{Rate: rate, Dt: fixed.Ratio(1, int64(rate))}, gravity: v(0, -gravity), friction: 0.6}
}

func q(x float64) fixed.Q32    { return fixed.FromFloat64(x) }
func v(x, y float64) fixed.Vec { return fixed.Vec{X: q(x), Y: q(y)} }

func box(width, height float64) geom.Hull {
	return geom.Rect(fixed.Vec{}, v(width, height), fixed.Rotation(0))
}

func ball(radius float64) geom.Hull { return geom.Circle(fixed.Vec{}, q(radius)) }

// add makes a dynamic body, or with no mass one that keeps its velocity.
func (r *rig) add(hull geom.Hull, x, y, mass float64) int32 {
	b := solve.Body{Pose: geom.Pose{Position: v(x, y), Rot: fixed.Rotation(0)}, Center: v(x, y)}
	if mass > 0 {
		unit := hull.Mass(fixed.One)
		b.Dynamic, b.Acceleration, b.InvMass = true, r.gravity, scaled.From(q(mass)).Inverse()
		b.InvInertia = b.InvMass.Mul(unit.Mass).Div(unit.Inertia)
	}
	index := int32(len(r.Bodies))
	r.Bodies, r.Shapes, r.angles = append(r.Bodies, b), append(r.Shapes, solve.Shape{Hull: &hull, Body: index}), append(r.angles, 0)
	return index
}

// floor has its top at y = 0.
func (r *rig) floor() int32 { return r.add(box(200, 2), 0, -1, 0) }

// tie adds a joint between two points in the world, before the bodies have turned.
func (r *rig) tie(j solve.Joint, a, b fixed.Vec) {
	r.Joints = append(r.Joints, j)
	r.ties = append(r.ties, tie{a.Sub(r.Bodies[j.A].Center), b.Sub(r.Bodies[j.B].Center), j.Axis})
}

// gather brings the pairs and joints up to date.
func (r *rig) gather() {
	for i, t := range r.ties {
		j := &r.Joints[i]
		a, b := r.Bodies[j.A].Pose.Rot, r.Bodies[j.B].Pose.Rot
		j.ArmA, j.ArmB, j.Axis, j.Angle = a.Apply(t.armA), b.Apply(t.armB), a.Apply(t.axis), r.angles[j.B]-r.angles[j.A]
	}
	if r.ghostly {
		return
	}
	boxes, order := make([]geom.Box, len(r.Bodies)), make([]int32, len(r.Bodies))
	for i := range boxes {
		boxes[i], order[i] = r.Shapes[i].Hull.Bounds(r.Bodies[i].Pose).Grow(solve.Margin/2), int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(boxes[a].Min.X, boxes[b].Min.X) })
	keys := make([]int64, 0, len(r.Pairs))
	for i, a := range order {
		for _, b := range order[i+1:] {
			if boxes[b].Min.X > boxes[a].Max.X {
				break
			}
			if boxes[a].Overlaps(boxes[b]) && (r.Bodies[a].Dynamic || r.Bodies[b].Dynamic) {
				keys = append(keys, int64(min(a, b))<<32|int64(max(a, b)))
			}
		}
	}
	slices.Sort(keys)
	old := r.Pairs
	r.Pairs = make([]solve.Pair, len(keys))
	for i, key := range keys {
		p := &r.Pairs[i]
		p.A, p.B, p.Friction, p.Restitution = int32(key>>32), int32(key), q(r.friction), q(r.restitution)
		for ; len(old) > 0 && int64(old[0].A)<<32|int64(old[0].B) <= key; old = old[1:] {
			if old[0].A == p.A && old[0].B == p.B {
				p.Contact = old[0].Contact
			}
		}
	}
}

func (r *rig) scatter() {
	for i := range r.Bodies {
		b := &r.Bodies[i]
		b.Center, r.angles[i] = b.Center.Add(b.Shift), r.angles[i]+b.Turn
		b.Pose = geom.Pose{Position: b.Center, Rot: fixed.Rotation(r.angles[i])}
	}
}

func (r *rig) step() {
	r.gather()
	r.stepper.Step(&r.Frame)
	r.scatter()
}

// run steps for a time, and calls each watcher after every step.
func (r *rig) run(seconds float64, watchers ...func()) {
	for range int(math.Round(seconds * float64(r.Rate))) {
		r.step()
		for _, watch := range watchers {
			watch()
		}
	}
}

func (r *rig) x(body int32) float64 { return r.Bodies[body].Center.X.Float64() }
func (r *rig) y(body int32) float64 { return r.Bodies[body].Center.Y.Float64() }

func (r *rig) fastest() (speed float64) {
	for i := range r.Bodies {
		speed = max(speed, r.Bodies[i].Velocity.Len().Float64())
	}
	return speed
}

func (r *rig) deepest() (overlap float64) {
	for i := range r.Pairs {
		var m geom.Manifold
		r.Collide(&r.Pairs[i], 0, &m)
		overlap = max(overlap, -m.Points[0].Separation.Float64(), -m.Points[1].Separation.Float64())
	}
	return overlap
}

func (r *rig) near(what string, got, want, tolerance float64) {
	r.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		r.Errorf("%s = %.6g, want %.6g ± %v", what, got, want, tolerance)
	} else if testing.Verbose() {
		r.Logf("%s = %.6g (%.6g ± %v)", what, got, want, tolerance)
	}
}

// pyramid stacks unit boxes about x, and returns the top one.
func (r *rig) pyramid(base int, x float64) (top int32) {
	r.add(box(200, 2), x, -1, 0)
	for row := range base {
		for i := range base - row {
			top = r.add(box(1, 1), x+float64(i)-float64(base-row-1)/2, float64(row)+0.5, 1)
		}
	}
	return top
}

// pile drops circles and boxes into a bin.
func (r *rig) pile(count int, width float64) {
	r.floor()
	r.add(box(1, 60), -width/2-0.5, 30, 0)
	r.add(box(1, 60), width/2+0.5, 30, 0)
	random, across := fixed.NewRand(1, 0, 0), int((width-2)/1.15)
	for i := range count {
		x, y := 1.15*float64(i%across)-width/2+1.5+random.Q32().Float64()/10, 1+1.1*float64(i/across)
		if i%2 == 0 {
			r.add(ball(0.5), x, y, math.Pi/4)
		} else {
			r.add(box(1, 1), x, y, 1)
		}
	}
}
