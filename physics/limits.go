package physics

import (
	"fmt"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// Limits on definitions and queries. One that is past a limit is an error.
const (
	// MaxCoordinate bounds each coordinate of a body's origin. A body that moves
	// past it is stopped there, with a LeftWorld event.
	MaxCoordinate = 100_000 * fixed.One
	// MaxPoint bounds each coordinate of a point in a query or an input, which
	// may lie beyond the last body.
	MaxPoint = 2 * MaxCoordinate
	// MaxSpeed is 10,000 metres a second. A body that is pushed past it is slowed,
	// with a TooFast event.
	MaxSpeed = solve.MaxSpeed
	// MaxSpin is 10,000 radians a second, and is enforced like MaxSpeed.
	MaxSpin = solve.MaxSpin
	// MaxExtent bounds a radius, and each coordinate of a shape in its body's frame.
	MaxExtent = 10_000 * fixed.One
	// MinSize is the least radius, length or side of a shape: a millimetre.
	MinSize = (fixed.One + fixed.Q32(500)) / 1000
	// MinMass is the least mass of one shape, unless it has none: a milligram.
	MinMass = (fixed.One + fixed.Q32(500_000)) / 1_000_000
	// MaxMass is the greatest mass of one shape.
	MaxMass = 1_000_000_000 * fixed.One
	// MaxFriction bounds a shape's friction.
	MaxFriction = 1000 * fixed.One
	// MaxDamping bounds both kinds of damping.
	MaxDamping = 1_000_000 * fixed.One
	// MaxGravity bounds each component of gravity.
	MaxGravity = 10_000 * fixed.One
	// MaxGravityScale bounds a gravity scale, of either sign.
	MaxGravityScale = 1000 * fixed.One
	// MaxHertz bounds a spring's frequency.
	MaxHertz = 1000 * fixed.One
	// MaxDampingRatio bounds a spring's damping.
	MaxDampingRatio = 100 * fixed.One

	// MaxCorners is the most points in a polygon.
	MaxCorners = geom.MaxPoints
	// MaxBodyShapes is the most shapes on one body.
	MaxBodyShapes = 1024
)

// Limits on a whole world. Passing one fails the step.
const (
	// MaxShapes counts the shapes that exist, and those removed since the last step.
	MaxShapes = 1 << 22
	// MaxInputs counts the inputs that wait for one step.
	MaxInputs = 1 << 22
	// MaxPairs counts the pairs of shapes that can collide and whose bounding
	// boxes touch.
	MaxPairs = 1 << 20
)

func checkRange(field string, value, lo, hi fixed.Q32) error {
	if value < lo || value > hi {
		return fmt.Errorf("%s is %v: use %v to %v", field, value, lo, hi)
	}
	return nil
}

func checkVec(field string, v fixed.Vec, limit fixed.Q32) error {
	if !within(v, limit) {
		return fmt.Errorf("%s is %v: keep x and y within ±%v", field, v, limit)
	}
	return nil
}

func checkPoint(field string, p fixed.Vec) error { return checkVec(field, p, MaxPoint) }

func within(v fixed.Vec, limit fixed.Q32) bool {
	return -limit <= v.X && v.X <= limit && -limit <= v.Y && v.Y <= limit
}

func nameOf(value uint32, names ...string) string {
	if value >= uint32(len(names)) {
		return fmt.Sprintf("unknown (%d)", value)
	}
	return names[value]
}
