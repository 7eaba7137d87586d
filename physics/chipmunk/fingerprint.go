package chipmunk

import (
	"encoding/binary"
	"math"

	"github.com/jakecoffman/cp/v2"
	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/scaled"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// probes is how many frames a fingerprint steps: 8 for each kind of joint.
const probes = 40

// Fingerprint measures how this build treats the solver's floats. Builds that
// agree on it simulate alike. It is never 0, and may change with the solver's
// revision or the version of Go. Each call measures afresh.
//
// It steps a few frames that have every kind of contact and joint, and hashes the
// floats before they are rounded, where one fused multiply shows at once. So it
// covers the very instructions that a game runs, in cp and here, and no others:
// math.Exp and math.Sin differ by CPU, but the solver never calls them.
func Fingerprint() uint64 {
	if checkLayouts() != nil {
		return math.MaxUint64 // such a build cannot make a stepper
	}
	var (
		s     stepper
		p     probe
		bytes []byte
	)
	record := func(vectors ...cp.Vector) {
		for _, v := range vectors {
			bytes = binary.LittleEndian.AppendUint64(bytes, math.Float64bits(v.X))
			bytes = binary.LittleEndian.AppendUint64(bytes, math.Float64bits(v.Y))
		}
	}
	for i := range uint64(probes) {
		p.fill(i)
		s.Step(&p.frame)
		for j := range s.bodies {
			if b := bodyOf(&s.bodies[j]); s.loaded[j] {
				record(b.velocity, b.pushOut, cp.Vector{X: b.spin, Y: b.pushOutTurning})
			}
		}
		for j := range s.arbiters {
			arbiter := arbiterOf(&s.arbiters[j])
			for k := range arbiter.contacts {
				point := contactOf(&arbiter.contacts[k])
				record(arbiter.normal, point.armA, point.armB, cp.Vector{X: point.normalImpulse, Y: point.tangentImpulse})
			}
		}
	}
	return max(xxh3.Hash(bytes), 1)
}

// probe is a frame of two circles and two boxes in a heap, with one joint.
type probe struct {
	frame solve.Frame
	hulls [4]geom.Hull
}

func (p *probe) fill(index uint64) {
	r := fixed.NewRand(0, 0, index)
	signed := func() fixed.Q32 { return r.Between(-fixed.One/2, fixed.One/2) }
	positive := func() fixed.Q32 { return r.Between(fixed.One/2, fixed.One) }
	point := func() fixed.Vec { return fixed.Vec{X: signed(), Y: signed()} }

	f := &p.frame
	f.Rate, f.Dt = 120, fixed.Ratio(1, 120)
	f.Bodies, f.Shapes, f.Pairs = f.Bodies[:0], f.Shapes[:0], f.Pairs[:0]
	for i := range int32(len(p.hulls)) {
		if i%2 == 0 {
			p.hulls[i] = geom.Circle(point(), positive())
		} else {
			p.hulls[i] = geom.Rect(point(), fixed.Vec{X: 2 * positive(), Y: 2 * positive()}, fixed.Rotation(0))
		}
		f.Bodies = append(f.Bodies, solve.Body{
			Pose: geom.Pose{Position: point(), Rot: fixed.Rotation(signed())}, Center: point(), Velocity: point(), Spin: signed(),
			InvMass: scaled.From(positive()).Inverse(), InvInertia: scaled.From(positive()).Inverse(), Dynamic: true,
		})
		f.Shapes = append(f.Shapes, solve.Shape{Hull: &p.hulls[i], Body: i})
		for other := range i {
			f.Pairs = append(f.Pairs, solve.Pair{A: other, B: i, Friction: positive(), Restitution: positive(), Contact: solve.Contact{
				Points: 1, NormalImpulse: [2]fixed.Q32{positive()}, TangentImpulse: [2]fixed.Q32{signed()},
			}})
		}
	}
	joint := solve.Joint{
		Kind: solve.Distance + solve.JointKind(index%uint64(solve.Weld)), A: 0, B: 1,
		ArmA: point(), ArmB: point(), Axis: fixed.Rotation(signed()).Apply(fixed.V(1, 0)), Angle: signed(), Length: positive(),
		Hertz: 8 * positive(), DampingRatio: positive(), MotorSpeed: signed(), MaxTorque: 1000 * positive(),
		Limited: index%2 == 0, Lower: -positive() / 8, Upper: positive() / 8,
	}
	for i := range joint.Impulses {
		joint.Impulses[i] = signed()
	}
	f.Joints = append(f.Joints[:0], joint)
}
