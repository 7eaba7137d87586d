// Package solve is the boundary between physics and its solvers.
//
// For each step physics gathers a [Frame]: the awake bodies, and the pairs of
// shapes that may touch. A [Stepper] collides the pairs, solves the contacts and
// says how far each body moves. A frame depends on the hashed state alone, down
// to the order of its slices.
package solve

// Stages is the number of parts that package physics can take a step in.
const Stages = 5

// Sealed is what keeps physics.Solver from being implemented outside this module.
type Sealed interface{ sealed() }

// Seal makes the type that embeds it Sealed.
type Seal struct{}

func (Seal) sealed() {}

// Solver is an immutable description, which many simulations can share.
type Solver interface {
	Sealed
	// Name is the word for the solver in flags, saves and messages.
	Name() string
	// Revision grows whenever the same frame would give other bits.
	Revision() int
	// NewStepper returns the scratch of one simulation.
	NewStepper() (Stepper, error)
}

// Stepper advances frames. It may keep memory between steps, but nothing that
// affects a result: the next frame can be from another tick, or follow a panic.
type Stepper interface {
	// Step updates each body's Velocity, Spin, Shift and Turn, and each pair's
	// Contact and Touch.
	Step(f *Frame)
}
