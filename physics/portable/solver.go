package portable

import (
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/physics"
)

// Solver returns the all-integer solver.
func Solver() physics.Solver { return solver{} }

type solver struct{ solve.Seal }

func (solver) Name() string  { return "portable" }
func (solver) Revision() int { return 1 }

func (solver) NewStepper() (solve.Stepper, error) { return &stepper{kernel: fastestKernel()}, nil }
