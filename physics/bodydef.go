package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/fixed"
)

// BodyType says what moves a body.
type BodyType uint16

const (
	// Dynamic bodies are moved by gravity, forces and contacts.
	Dynamic BodyType = iota
	// Kinematic bodies keep the velocity that they are given, and push dynamic ones.
	Kinematic
	// Static bodies move only by teleport, and cost nothing in a step.
	Static
)

// String returns "dynamic", "kinematic" or "static".
func (t BodyType) String() string { return nameOf(uint32(t), "dynamic", "kinematic", "static") }

// BodyDef describes a body to add. The zero value is a dynamic body at rest at
// the origin.
type BodyDef struct {
	Type BodyType
	// Position is that of the body's origin, and Velocity of its centre of mass.
	Position, Velocity fixed.Vec
	Angle, Spin        fixed.Q32
	// Damping divides a dynamic body's velocity by 1 + Damping*dt in each step,
	// and AngularDamping its spin.
	Damping, AngularDamping fixed.Q32
	// GravityScale multiplies gravity. Zero stands for 1: for none, set NoGravity.
	GravityScale fixed.Q32
	NoGravity    bool
	// LockRotation keeps the spin at zero. SetAngle still turns the body.
	LockRotation bool
	// Bullet sweeps a dynamic body against sensors and moving bodies too, where
	// others are swept only against static ones. Bullets are not swept against
	// each other.
	Bullet bool
	// NoSleep keeps a dynamic body awake, and with it all that it touches.
	NoSleep bool
}

// Check returns an error that names the first bad field and its remedy.
func (d BodyDef) Check() error {
	switch {
	case d.Type > Static:
		return fmt.Errorf("type is %d: use Dynamic, Kinematic or Static", d.Type)
	case d.Type == Static && (d.Velocity != fixed.Vec{} || d.Spin != 0):
		return errors.New("velocity or spin is set on a static body: leave them zero, or make it kinematic")
	case d.LockRotation && d.Spin != 0:
		return errors.New("spin is set on a body whose rotation is locked: drop one of the two")
	case d.NoGravity && d.GravityScale != 0:
		return errors.New("gravity scale is set on a body with no gravity: drop one of the two")
	case d.Velocity.Len() > MaxSpeed:
		return fmt.Errorf("velocity is %v: keep the speed within %v", d.Velocity, MaxSpeed)
	}
	return cmp.Or(
		checkVec("position", d.Position, MaxCoordinate),
		checkRange("spin", d.Spin, -MaxSpin, MaxSpin),
		checkRange("damping", d.Damping, 0, MaxDamping),
		checkRange("angular damping", d.AngularDamping, 0, MaxDamping),
		checkRange("gravity scale", d.GravityScale, -MaxGravityScale, MaxGravityScale),
	)
}

func (d BodyDef) gravityScale() fixed.Q32 {
	if d.NoGravity {
		return 0
	}
	return cmp.Or(d.GravityScale, fixed.One)
}
