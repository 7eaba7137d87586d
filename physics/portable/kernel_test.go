package portable

import (
	"math"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/crew"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// jumble has bodies of many sizes, masses and speeds, thrown together on a hub.
func jumble(tb testing.TB, seed uint64, count int) *rig {
	r, random := newRig(tb, []int{120, 30, 500}[seed%3]), fixed.NewRand(seed, 0, 0)
	between := func(low, high float64) float64 { return low + (high-low)*random.Q32().Float64() }
	r.friction, r.restitution = between(0, 2), float64(seed%2)*0.7
	r.floor()
	r.add(box(40, 1), 0, 0.5, 50)
	r.Bodies[r.add(box(6, 0.5), 0, 3, 0)].Spin = q(2)
	for range count {
		hull := []geom.Hull{ball(between(0.01, 1)), box(between(0.01, 2), between(0.1, 2)), geom.Capsule(v(-0.3, 0), v(0.3, 0), q(0.2))}[random.IntN(3)]
		b := &r.Bodies[r.add(hull, between(-20, 20), between(1, 1+float64(count)/40), math.Pow(10, between(-2, 2)))]
		b.Velocity, b.Spin = random.Direction().Scale(q(math.Pow(10, between(-1, float64(seed%5))))), q(between(-9, 9))
	}
	return r
}

func wantSameSteps(t *testing.T, got, want *rig, steps int) {
	t.Helper()
	for range steps {
		got.step()
		want.step()
		wantSame(t, got, want)
		if !slices.Equal(got.Pairs, want.Pairs) {
			t.Fatal("the touches differ")
		}
	}
}

func TestBothKernelsGiveTheSameBits(t *testing.T) {
	if fastestKernel() == inOrder {
		t.Skip("there is only one kernel here")
	}
	for seed := range uint64(30) {
		vector, plain := jumble(t, seed, 150), jumble(t, seed, 150)
		plain.stepper.kernel = inOrder
		wantSameSteps(t, vector, plain, 20)
	}
}

func TestWorkersChangeNoBit(t *testing.T) {
	for seed := range uint64(4) {
		shared, alone := jumble(t, seed, 500), jumble(t, seed, 500)
		shared.Crew = crew.New(2 + int(seed))
		wantSameSteps(t, shared, alone, 10)
		if n := testing.AllocsPerRun(10, func() { shared.stepper.Step(&shared.Frame) }); n != 0 {
			t.Errorf("%v allocations", n)
		}
		shared.Crew.Close()
	}
}
