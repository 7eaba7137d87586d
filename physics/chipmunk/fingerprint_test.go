package chipmunk_test

import (
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/sim"
)

// These belong to builds that fuse no multiply with an add.
const (
	unfused     uint64 = 0xfa1e5b412cb0949a
	unfusedHash uint64 = 0x0e9b50b4badc1199
)

// residue is 0 unless the compiler fuses.
//
//go:noinline
func residue(x, y, negated float64) float64 { return x*y + negated }

func TestFingerprintAndHashGoTogether(t *testing.T) {
	s, r := lively(t), fixed.NewRand(2, 0, 0)
	for range 20 {
		s.shake(&r, rate/2)
	}
	fingerprint, hash := chipmunk.Fingerprint(), s.hash()
	t.Logf("fingerprint %#016x, hash %#016x", fingerprint, hash)
	if residue(1+0x1p-30, 1-0x1p-30, -1) == 0 && fingerprint != unfused {
		t.Errorf("this build does not fuse, yet its fingerprint is not %#016x", unfused)
	}
	if (fingerprint == unfused) != (hash == unfusedHash) {
		t.Errorf("only one is as in an unfused build, which has %#016x and %#016x", unfused, unfusedHash)
	}
	if err := start(chipmunk.Expect(unfused)); (err == nil) != (hash == unfusedHash) {
		t.Errorf("expecting an unfused build gave error %v", err)
	}
}

func TestExpect(t *testing.T) {
	if err := start(chipmunk.Expect(chipmunk.Fingerprint())); err != nil {
		t.Error(err)
	}
	for _, wrong := range []uint64{0, chipmunk.Fingerprint() ^ 1} {
		err := start(chipmunk.Expect(wrong))
		if err == nil || !strings.Contains(err.Error(), "portable solver") || !strings.Contains(err.Error(), "-gcflags=all=-d=fmahash=qn") {
			t.Errorf("error = %v, want both remedies", err)
		}
	}
}

func start(solver physics.Solver) error {
	s, err := sim.New(sim.Config{Physics: physics.Config{Solver: solver}})
	if err != nil {
		return err
	}
	return s.Close()
}

func BenchmarkFingerprint(b *testing.B) {
	for b.Loop() {
		chipmunk.Fingerprint()
	}
}
