// Package chipmunk is a physics solver that runs on cp, the Go port of Chipmunk2D.
//
// Give [Solver] to physics.Config. It computes in floats, so its results are the
// same bits only among builds that treat floats alike: plain amd64, 386 and wasm
// agree, while arm64, s390x and GOAMD64=v3 fuse multiplies with adds and differ,
// unless built with -gcflags=all=-d=fmahash=qn. [Fingerprint] tells such builds
// apart, and [Expect] refuses the wrong ones before the first tick.
//
// It uses no cp.Space, whose hidden caches cannot be saved or rolled back. Each
// step loads bodies and warm-start impulses from the state, drives cp's narrow
// phase, arbiters and constraints directly, and rounds the results back to fixed
// point.
package chipmunk

import (
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/physics"
)

// Solver returns the cp solver, which takes 10 iterations a step and lets shapes
// overlap by 5 mm.
func Solver() physics.Solver { return solver{} }

// Expect returns a [Solver] with which sim.New fails unless this build's
// [Fingerprint] is the one given.
func Expect(fingerprint uint64) physics.Solver { return solver{pinned: true, want: fingerprint} }

type solver struct {
	solve.Seal
	pinned bool
	want   uint64
}

func (solver) Name() string        { return "chipmunk" }
func (solver) Revision() int       { return 1 }
func (solver) Fingerprint() uint64 { return Fingerprint() }

func (s solver) NewStepper() (solve.Stepper, error) {
	err := checkLayouts()
	if err == nil && s.pinned {
		err = solve.CheckFingerprint(s, s.want)
	}
	if err != nil {
		return nil, err
	}
	return new(stepper), nil
}
