package solve

import "testing"

type exact struct{ Solver }

func (exact) Name() string { return "test" }

type floating struct{ exact }

func (floating) Fingerprint() uint64 { return 7 }

func TestCheckFingerprint(t *testing.T) {
	for _, c := range []struct {
		solver Solver
		want   uint64
		ok     bool
	}{{exact{}, 0, true}, {exact{}, 7, false}, {floating{}, 7, true}, {floating{}, 0, false}} {
		if err := CheckFingerprint(c.solver, c.want); (err == nil) != c.ok {
			t.Errorf("%T against %d: error = %v", c.solver, c.want, err)
		}
	}
}
