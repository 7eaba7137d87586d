package portable

import (
	"math"
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
)

const (
	// Sizes are powers of two from a quarter of a millimetre to 65 km.
	minSize, maxSize = -12, 16
	// maxAgility keeps turning per impulse within 12.20.
	maxAgility = 1000 * wideOne
)

// velocity is in an island's units, and spin is multiplied by the body's size. It
// is padded to 16 bytes, for vector loads.
type velocity struct{ x, y, spin, _ int32 }

func (v *velocity) add(x, y, spin int32) {
	v.x = min(max(v.x+x, -maxSpeed), maxSpeed)
	v.y = min(max(v.y+y, -maxSpeed), maxSpeed)
	v.spin = min(max(v.spin+spin, -maxSpeed), maxSpeed)
}

// member is a body that has a contact or a joint.
type member struct {
	// size is the power of two that scales spin.
	size int32
	// agility is size squared over the radius of gyration squared, in 12.20.
	agility int32
	// The inverse mass is in proportion to invMass, which has 30 bits, times 2^power.
	invMass, power int32
	// free is the final velocity if no constraint acts.
	free velocity
	// unit is the power of two, in steps of 32.32, in which the island counts.
	unit, _ int32
	// gain and spinGain are what the forces add in the step.
	gain     fixed.Vec
	spinGain fixed.Q32
}

// measureMembers applies the whole step's forces and damping to each body, and finds
// its size and pace. The sub-steps replay only the forces: damping that was spread over
// them would go on after a contact had stopped the body, and reverse it.
func (s *stepper) measureMembers(from, to int) {
	for i := from; i < to; i++ {
		m, b := &s.members[i], &s.frame.Bodies[s.nodes[i].body]
		m.weigh(b, int32(s.nodes[i].size))
		m.gain, m.spinGain = fixed.Vec{}, 0
		if b.Dynamic {
			m.gain, m.spinGain = accelerate(b, s.frame.Dt)
		}
		s.expect(int32(i), max(roughLen(b.Velocity)+roughLen(m.gain), ldexp(abs(b.Spin)+abs(m.spinGain), m.size)))
	}
}

func (m *member) weigh(b *solve.Body, size int32) {
	mass, massPower := b.InvMass.Parts()
	inertia, inertiaPower := b.InvInertia.Parts()
	m.size, m.agility, m.invMass, m.power = size, 0, int32(mass>>23), int32(massPower)
	if mass == 0 {
		m.power = math.MinInt16
	} else if inertia != 0 {
		// The radius of gyration squared is the inverse of quotient × 2^power.
		quotient, power := uint64(inertia)<<10/uint64(mass>>21), int32(inertiaPower-massPower-31)
		m.size = min(max(size, (2-power-int32(bits.Len64(quotient)))>>1), maxSize)
		m.agility = int32(min(ldexp(fixed.Q32(quotient), power+wideBits+2*m.size), fixed.Q32(maxAgility)))
	}
}

// accelerate also returns what the body would have gained from rest.
func accelerate(b *solve.Body, dt fixed.Q32) (fixed.Vec, fixed.Q32) {
	velocity, spin := b.Velocity, b.Spin
	b.Accelerate(dt)
	if b.Damping == 0 && b.AngularDamping == 0 && !b.TooFast {
		return minus(b.Velocity, velocity), b.Spin - spin
	}
	forced := solve.Body{
		Acceleration: b.Acceleration, AngularAcceleration: b.AngularAcceleration,
		Damping: b.Damping, AngularDamping: b.AngularDamping,
	}
	forced.Accelerate(dt)
	return forced.Velocity, forced.Spin
}

func (m *member) toUnits(v fixed.Vec, spin fixed.Q32) velocity {
	return velocity{x: toUnits(v.X, m.unit), y: toUnits(v.Y, m.unit), spin: int32(clamp(ldexp(spin, m.size-m.unit), fixed.Q32(maxSpeed)))}
}

func (m *member) fromUnits(v velocity) (fixed.Vec, fixed.Q32) {
	return fixed.Vec{X: fromUnits(v.x, m.unit), Y: fromUnits(v.y, m.unit)}, ldexp(fixed.Q32(v.spin), m.unit-m.size)
}

// startMembers sets the velocities before the first sub-step, and a sub-step's gain.
func (s *stepper) startMembers(from, to int) {
	n := int32(s.tempo.subSteps)
	for i := from; i < to; i++ {
		m, b, v, kick := &s.members[i], &s.frame.Bodies[s.nodes[i].body], &s.velocities[i], &s.kicks[i]
		m.unit = s.unit(i)
		gain, free := m.toUnits(m.gain, m.spinGain), m.toUnits(b.Velocity, b.Spin)
		kick.x, kick.y, kick.spin = gain.x/n, gain.y/n, gain.spin/n
		m.free, *v = free, free
		v.add(-n*kick.x, -n*kick.y, -n*kick.spin)
	}
}

// displacement returns how far a member has moved and turned in the sub-steps so far.
func (s *stepper) displacement(member int32) (fixed.Vec, fixed.Q32) {
	shift, turn := s.members[member].fromUnits(s.travels[member])
	return shift.Scale(s.tempo.h), turn.Mul(s.tempo.h)
}

// finishBodies adds only what the constraints changed, so that a velocity which they
// left alone keeps all its bits.
func (s *stepper) finishBodies(from, to int) {
	dt := s.frame.Dt
	for i := from; i < to; i++ {
		b, index := &s.frame.Bodies[i], s.memberOf[i]-1
		if b.Dynamic && index >= 0 {
			m, v := &s.members[index], &s.velocities[index]
			change, spin := m.fromUnits(velocity{x: v.x - m.free.x, y: v.y - m.free.y, spin: v.spin - m.free.spin})
			b.Velocity, b.Spin = plus(b.Velocity, change), b.Spin.Add(spin)
			b.Limit()
			b.Shift, b.Turn = s.displacement(index)
			continue
		}
		if b.Dynamic {
			b.Accelerate(dt)
		}
		b.Shift, b.Turn = b.Velocity.Scale(dt), b.Spin.Mul(dt)
	}
}
