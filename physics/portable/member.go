package portable

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
)

const (
	// Sizes are powers of two from a quarter of a millimetre to 65 km.
	minSize, maxSize = -12, 16
	// maxAgility keeps turning per impulse within 12.20.
	maxAgility = 1000 * wideOne
)

// velocity is in an island's units, and spin is multiplied by the body's size.
type velocity struct{ x, y, spin int32 }

// motion is the part of a member that the blocks use. Its halves are padded to 16
// bytes, for vector loads.
type motion struct {
	velocity velocity
	_        int32
	// moved is the velocity at which the body last moved.
	moved velocity
	_     int32
}

// member is a body that has a contact or a joint.
type member struct {
	body int32
	// parent leads to the member that stands for the island.
	parent  int32
	colours uint32
	dynamic bool
	// still marks a body that is at rest in any unit, and so joins no islands.
	still bool

	// arm is the longest of its contacts, and size the power of two that scales spin.
	arm  fixed.Q32
	size int
	// agility is size squared over the radius of gyration squared, in 12.20.
	agility int32
	// pace is the greatest speed that the body is expected to meet.
	pace fixed.Q32
	// unit is the power of two, in steps of 32.32, in which its island counts.
	unit int

	// gain and spinGain are what the forces add in the step.
	gain     fixed.Vec
	spinGain fixed.Q32
	// free is the final velocity if no constraint acts, and kick a sub-step's gain.
	free, kick velocity
	// travel sums the velocities at which it moved.
	travel [3]int32
}

// enlist returns a body's index in members, adding it if need be.
func (s *stepper) enlist(f *solve.Frame, body int32) int32 {
	if s.memberOf[body] == 0 {
		b := &f.Bodies[body]
		s.members = append(s.members, member{
			body: body, parent: int32(len(s.members)), dynamic: b.Dynamic,
			still: !b.Dynamic && b.Velocity == fixed.Vec{} && b.Spin == 0,
		})
		s.memberOf[body] = int32(len(s.members))
	}
	return s.memberOf[body] - 1
}

// measure applies the whole step's forces and damping to the body, and finds its
// size and pace. The sub-steps replay only the forces: damping that was spread over
// them would go on after a contact had stopped the body, and reverse it.
func (m *member) measure(f *solve.Frame) {
	b := &f.Bodies[m.body]
	m.size = min(max(powerAbove(m.arm), minSize), maxSize)
	if !b.InvInertia.IsZero() && !b.InvMass.IsZero() {
		ratio := b.InvInertia.Div(b.InvMass)
		m.size = min(max(m.size, (1-log2(ratio))>>1), maxSize)
		m.agility = int32(min(ratio.Scale(1<<uint(wideBits+2*m.size+4))>>4, maxAgility))
	}
	if b.Dynamic {
		b.Accelerate(f.Dt)
		forced := solve.Body{
			Acceleration: b.Acceleration, AngularAcceleration: b.AngularAcceleration,
			Damping: b.Damping, AngularDamping: b.AngularDamping,
		}
		forced.Accelerate(f.Dt)
		m.gain, m.spinGain = forced.Velocity, forced.Spin
	}
	m.pace = max(roughLen(b.Velocity)+roughLen(m.gain), ldexp(abs(b.Spin)+abs(m.spinGain), m.size))
}

func (m *member) toUnits(v fixed.Vec, spin fixed.Q32) velocity {
	return velocity{toUnits(v.X, m.unit), toUnits(v.Y, m.unit), toUnits(spin, m.unit-m.size)}
}

func (m *member) fromUnits(v velocity) (fixed.Vec, fixed.Q32) {
	return fixed.Vec{X: fromUnits(v.x, m.unit), Y: fromUnits(v.y, m.unit)}, fromUnits(v.spin, m.unit-m.size)
}

// start returns the motion before the first sub-step.
func (m *member) start(f *solve.Frame, subSteps int) motion {
	b, n := &f.Bodies[m.body], int32(subSteps)
	gain := m.toUnits(m.gain, m.spinGain)
	m.free, m.kick = m.toUnits(b.Velocity, b.Spin), velocity{gain.x / n, gain.y / n, gain.spin / n}
	v := m.free
	v.add(-n*m.kick.x, -n*m.kick.y, -n*m.kick.spin)
	return motion{velocity: v}
}

func (v *velocity) add(x, y, spin int32) {
	v.x = min(max(v.x+x, -maxSpeed), maxSpeed)
	v.y = min(max(v.y+y, -maxSpeed), maxSpeed)
	v.spin = min(max(v.spin+spin, -maxSpeed), maxSpeed)
}

func (s *stepper) accelerate() {
	for i := range s.motions {
		kick := &s.members[i].kick
		s.motions[i].velocity.add(kick.x, kick.y, kick.spin)
	}
}

func (s *stepper) move() {
	for i := range s.motions {
		m, travel := &s.motions[i], &s.members[i].travel
		m.moved = m.velocity
		travel[0] += m.moved.x
		travel[1] += m.moved.y
		travel[2] += m.moved.spin
	}
}

// displacement returns how far the body has moved and turned in sub-steps of h.
func (m *member) displacement(h fixed.Q32) (fixed.Vec, fixed.Q32) {
	shift, turn := m.fromUnits(velocity{m.travel[0], m.travel[1], m.travel[2]})
	return shift.Scale(h), turn.Mul(h)
}

// finish adds only what the constraints changed, so that a velocity which they
// left alone keeps all its bits.
func (m *member) finish(b *solve.Body, v velocity, h fixed.Q32) {
	change, spin := m.fromUnits(velocity{v.x - m.free.x, v.y - m.free.y, v.spin - m.free.spin})
	b.Velocity, b.Spin = b.Velocity.Add(change), b.Spin.Add(spin)
	b.Limit()
	b.Shift, b.Turn = m.displacement(h)
}
