package solve

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/scaled"
)

const (
	// MaxSpeed is in metres a second.
	MaxSpeed = 10_000 * fixed.One
	// MaxSpin is in radians a second.
	MaxSpin = 10_000 * fixed.One
)

// Body is a body at the start of the step, after its inputs.
type Body struct {
	Pose geom.Pose
	// Center is the centre of mass in the world, and Velocity is that point's.
	Center, Velocity fixed.Vec
	Spin             fixed.Q32

	// The accelerations include gravity, and last for the whole step. From here to
	// InvInertia, all is zero unless the body is dynamic.
	Acceleration            fixed.Vec
	AngularAcceleration     fixed.Q32
	Damping, AngularDamping fixed.Q32
	InvMass, InvInertia     scaled.Number

	// Shift is how far the solver moves Center, and Turn how far it turns the body.
	Shift fixed.Vec
	Turn  fixed.Q32

	Dynamic bool
	// TooFast records that Limit had to act.
	TooFast bool
}

// Accelerate applies forces and damping for dt. Every solver calls it, so that
// these mean the same on all of them.
func (b *Body) Accelerate(dt fixed.Q32) {
	b.Velocity = b.Velocity.Add(b.Acceleration.Scale(dt))
	if b.AngularAcceleration != 0 {
		b.Spin = b.Spin.Add(b.AngularAcceleration.Mul(dt))
	}
	if b.Damping != 0 {
		by := fixed.One + b.Damping.Mul(dt)
		b.Velocity = fixed.Vec{X: b.Velocity.X.Div(by), Y: b.Velocity.Y.Div(by)}
	}
	if b.AngularDamping != 0 {
		b.Spin = b.Spin.Div(fixed.One + b.AngularDamping.Mul(dt))
	}
	b.Limit()
}

// Limit slows the body to MaxSpeed and MaxSpin.
func (b *Body) Limit() {
	const safe = MaxSpeed / 2
	if uint64(b.Velocity.X+safe) > uint64(2*safe) || uint64(b.Velocity.Y+safe) > uint64(2*safe) || uint64(b.Spin+MaxSpin) > uint64(2*MaxSpin) {
		b.slow()
	}
}

func (b *Body) slow() {
	velocity, spin := b.Velocity.ClampLen(MaxSpeed), b.Spin.Clamp(-MaxSpin, MaxSpin)
	b.TooFast = b.TooFast || velocity != b.Velocity || spin != b.Spin
	b.Velocity, b.Spin = velocity, spin
}

// Shove returns the change of velocity that an impulse gives.
func (b *Body) Shove(impulse fixed.Vec) fixed.Vec {
	return fixed.Vec{X: b.InvMass.Scale(impulse.X), Y: b.InvMass.Scale(impulse.Y)}
}

// Twist returns the change of spin that an impulse at a point in the world gives.
func (b *Body) Twist(impulse, point fixed.Vec) fixed.Q32 {
	// The moment on a huge body passes the range of a Q32 long before the spin does.
	arm := point.Sub(b.Center)
	moment := scaled.From(arm.X).Mul(scaled.From(impulse.Y)).Sub(scaled.From(arm.Y).Mul(scaled.From(impulse.X)))
	return moment.Mul(b.InvInertia).Q32()
}
