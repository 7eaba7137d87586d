package solve

import "fmt"

// Fingerprinter is a Solver whose results depend on how a build treats floats.
// A solver that is not one is portable.
type Fingerprinter interface {
	// Fingerprint measures the running build. Builds with the same fingerprint get
	// the same bits from the same frame. It is never 0.
	Fingerprint() uint64
}

// Fingerprint returns that of a solver, or 0 if it is portable.
func Fingerprint(s Sealed) uint64 {
	if f, ok := s.(Fingerprinter); ok {
		return f.Fingerprint()
	}
	return 0
}

// CheckFingerprint returns an error, with its remedies, unless a solver has the
// fingerprint that a game, a save or a peer expects.
func CheckFingerprint(s Solver, want uint64) error {
	got := Fingerprint(s)
	if got == want {
		return nil
	}
	return fmt.Errorf("the %s solver has float fingerprint %#016x in this build, not the expected %#016x, so the two builds would drift apart: "+
		"use the portable solver, or make every build from the same source with -gcflags=all=-d=fmahash=qn", s.Name(), got, want)
}
