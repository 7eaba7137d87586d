// Package chipmunk is a physics solver that runs on cp, the Go port of Chipmunk2D.
//
// Give [Solver] to physics.Config. It computes in floats, so its results are the
// same bits only among builds that treat floats alike: plain amd64, 386 and wasm
// agree, while arm64, s390x and GOAMD64=v3 fuse multiplies with adds and differ.
//
// It uses no cp.Space, whose hidden caches cannot be saved or rolled back. Each
// step loads bodies and warm-start impulses from the state, drives cp's narrow
// phase and arbiters directly, and rounds the results back to fixed point.
package chipmunk

import (
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/physics"
)

// Solver returns the cp solver, which takes 10 iterations a step and lets shapes
// overlap by 5 mm.
func Solver() physics.Solver { return solver{} }

type solver struct{}

func (solver) Name() string  { return "chipmunk" }
func (solver) Revision() int { return 1 }

func (solver) NewStepper() (solve.Stepper, error) {
	if err := checkLayouts(); err != nil {
		return nil, err
	}
	return new(stepper), nil
}
