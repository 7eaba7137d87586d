package chipmunk

import (
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
)

const (
	iterations = 10
	slop       = 0.005
	maxPoints  = cp.MAX_CONTACTS_PER_ARBITER
)

type stepper struct {
	collider collider
	// bodies follows the frame's, but only those in a contact or a joint are loaded.
	// The rest never leave fixed point.
	bodies   []cp.Body
	loaded   []bool
	arbiters []cp.Arbiter
	pairs    []int32 // of each arbiter
	points   []cp.Contact
	joints   []joint // follows the frame's
}

// Step follows the order of cp.Space.Step, except that bodies move last.
func (s *stepper) Step(f *solve.Frame) {
	s.bodies, s.loaded = solve.Resize(s.bodies, len(f.Bodies)), solve.Resize(s.loaded, len(f.Bodies))
	clear(s.loaded)
	s.collide(f)

	// PreStep takes each bounce from the velocities before gravity, or a resting
	// body would hop.
	dt, rate := f.Dt.Float64(), correctionRate(f.Dt)
	for i := range s.arbiters {
		s.arbiters[i].PreStep(dt, slop, rate)
	}
	s.joints = solve.Resize(s.joints, len(f.Joints))
	for i := range f.Joints {
		def := &f.Joints[i]
		s.joints[i].load(def, s.load(f, def.A), s.load(f, def.B), dt)
	}
	for i := range f.Bodies {
		b := &f.Bodies[i]
		if b.Dynamic {
			b.Accelerate(f.Dt)
		}
		if s.loaded[i] {
			body := bodyOf(&s.bodies[i])
			body.velocity, body.spin = vector(b.Velocity), b.Spin.Float64()
		}
	}
	for i := range s.arbiters {
		warmStart(arbiterOf(&s.arbiters[i]))
	}
	for i := range s.joints {
		s.joints[i].hold.warmStart()
	}
	for range iterations {
		for i := range s.joints {
			s.joints[i].solve()
		}
		for i := range s.arbiters {
			s.arbiters[i].ApplyImpulse()
		}
	}
	for i := range s.arbiters {
		storeContact(&f.Pairs[s.pairs[i]], arbiterOf(&s.arbiters[i]))
	}
	for i := range s.joints {
		s.joints[i].hold.store(&f.Joints[i])
	}
	s.move(f)
}

// correctionRate is the share of an overlap to undo in a step: cp's default of a
// tenth every 1/60 s. math.Pow would differ by CPU.
func correctionRate(dt fixed.Q32) float64 {
	return (fixed.One - fixed.Ratio(9, 10).Pow(60*dt)).Float64()
}

// collide makes an arbiter for each pair that overlaps. It stands in for
// Arbiter.Update, which needs a Space and mixes materials by other rules.
func (s *stepper) collide(f *solve.Frame) {
	s.collider.load(f)
	s.arbiters, s.pairs = slices.Grow(s.arbiters[:0], len(f.Pairs)), s.pairs[:0]
	s.points = solve.Resize(s.points, maxPoints*len(f.Pairs))
	free := s.points
	for i := range f.Pairs {
		p := &f.Pairs[i]
		normal, count := s.collider.collide(f, p, free[:maxPoints])
		if count == 0 {
			p.Contact = solve.Contact{}
			continue
		}
		s.arbiters, s.pairs = s.arbiters[:len(s.arbiters)+1], append(s.pairs, int32(i))
		arbiter := arbiterOf(&s.arbiters[len(s.arbiters)-1])
		arbiter.bodyA, arbiter.bodyB = s.load(f, f.Shapes[p.A].Body), s.load(f, f.Shapes[p.B].Body)
		arbiter.restitution, arbiter.friction = p.Restitution.Float64(), p.Friction.Float64()
		arbiter.normal, arbiter.count, arbiter.contacts, free = normal, count, free[:count], free[count:]
		for j := range arbiter.contacts {
			point := contactOf(&arbiter.contacts[j])
			point.armA, point.armB = point.armA.Sub(bodyOf(arbiter.bodyA).center), point.armB.Sub(bodyOf(arbiter.bodyB).center)
			normal, tangent := p.Contact.Warm(uint16(point.hash))
			point.normalImpulse, point.tangentImpulse = normal.Float64(), tangent.Float64()
		}
	}
}

// load returns a cp body whose origin is the centre of mass.
func (s *stepper) load(f *solve.Frame, index int32) *cp.Body {
	if !s.loaded[index] {
		s.loaded[index] = true
		b, body := &f.Bodies[index], bodyOf(&s.bodies[index])
		body.invMass, body.invInertia = float(b.InvMass), float(b.InvInertia)
		body.center, body.velocity, body.spin = vector(b.Center), vector(b.Velocity), b.Spin.Float64()
		body.pushOut, body.pushOutTurning = cp.Vector{}, 0
	}
	return &s.bodies[index]
}

// warmStart stands in for Arbiter.ApplyCachedImpulse, which skips a new arbiter.
func warmStart(arbiter *arbiterFields) {
	for i := range arbiter.contacts {
		point := contactOf(&arbiter.contacts[i])
		impulse := arbiter.normal.Rotate(cp.Vector{X: point.normalImpulse, Y: point.tangentImpulse})
		bodyOf(arbiter.bodyA).push(impulse.Neg(), point.armA)
		bodyOf(arbiter.bodyB).push(impulse, point.armB)
	}
}

func (b *bodyFields) push(impulse, arm cp.Vector) {
	b.velocity = b.velocity.Add(impulse.Mult(b.invMass))
	b.spin += b.invInertia * arm.Cross(impulse)
}

func storeContact(p *solve.Pair, arbiter *arbiterFields) {
	if p.Contact.Touching == 0 {
		p.Touch = touchOf(arbiter)
	}
	p.Contact = solve.Contact{Points: uint16(arbiter.count), Touching: uint16(arbiter.count)}
	for i := range arbiter.contacts {
		point := contactOf(&arbiter.contacts[i])
		p.Contact.Features[i] = uint16(point.hash)
		p.Contact.NormalImpulse[i] = fixed.FromFloat64(point.normalImpulse)
		p.Contact.TangentImpulse[i] = fixed.FromFloat64(point.tangentImpulse)
	}
}

// touchOf takes the mean of the points on both surfaces.
func touchOf(arbiter *arbiterFields) solve.Touch {
	var sum cp.Vector
	var impulse float64
	centers := bodyOf(arbiter.bodyA).center.Add(bodyOf(arbiter.bodyB).center)
	for i := range arbiter.contacts {
		point := contactOf(&arbiter.contacts[i])
		sum, impulse = sum.Add(centers).Add(point.armA).Add(point.armB), impulse+point.normalImpulse
	}
	return solve.Touch{Point: vec(sum.Mult(0.5 / float64(arbiter.count))), Normal: vec(arbiter.normal), Impulse: fixed.FromFloat64(impulse)}
}

// move is cp.BodyUpdatePosition in fixed point. The velocity that pushes shapes
// apart moves a body, and is then forgotten.
func (s *stepper) move(f *solve.Frame) {
	for i := range f.Bodies {
		b := &f.Bodies[i]
		if !s.loaded[i] || !b.Dynamic {
			b.Shift, b.Turn = b.Velocity.Scale(f.Dt), b.Spin.Mul(f.Dt)
			continue
		}
		body := bodyOf(&s.bodies[i])
		b.Velocity, b.Spin = vec(body.velocity), fixed.FromFloat64(body.spin)
		b.Limit()
		b.Shift = b.Velocity.Add(vec(body.pushOut)).Scale(f.Dt)
		b.Turn = b.Spin.Add(fixed.FromFloat64(body.pushOutTurning)).Mul(f.Dt)
	}
}
