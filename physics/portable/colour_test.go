package portable

import (
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

// stepShuffled steps with contacts swapped at random among those of the same group.
func (r *rig) stepShuffled(random *fixed.Rand, group func(s *stepper, pair int) int) {
	r.gather()
	s := r.stepper
	s.connect(&r.Frame)
	for range s.places {
		a, b := random.IntN(len(s.places)), random.IntN(len(s.places))
		if int(max(s.places[a], s.places[b])) < len(s.order) && group(s, a) == group(s, b) {
			s.places[a], s.places[b] = s.places[b], s.places[a]
			s.order[s.places[a]], s.order[s.places[b]] = int32(a), int32(b)
		}
	}
	s.prepare()
	s.solve()
	s.finish()
	r.scatter()
}

func (s *stepper) colourOf(pair int) int {
	return slices.IndexFunc(s.starts[1:], func(end int32) bool { return s.places[pair] < end*lanes })
}

func TestOrderWithinAColourChangesNoBit(t *testing.T) {
	random := fixed.NewRand(1, 0, 0)
	plain, within, across := newRig(t, 120), newRig(t, 120), newRig(t, 120)
	for _, r := range []*rig{plain, within, across} {
		r.restitution = 0.3
		r.pile(80, 12)
	}
	across.stepper.kernel = inOrder
	for range 200 {
		plain.step()
		within.stepShuffled(&random, (*stepper).colourOf)
		across.stepShuffled(&random, func(*stepper, int) int { return 0 })
	}
	wantSame(t, within, plain)
	if slices.Equal(across.Bodies, plain.Bodies) {
		t.Error("shuffling across colours changed nothing either")
	}
}

func TestAHubOverflowsTheColours(t *testing.T) {
	r := newRig(t, 120)
	r.floor()
	r.add(box(100, 1), 0, 0.5, 100)
	for i := range 60 {
		r.add(box(1, 1), 1.5*float64(i)-45, 1.5, 1)
	}
	r.run(1)
	if last := r.stepper.colourOf(60); last != overflow {
		t.Errorf("the last colour is %d", last)
	}
	r.near("height", r.y(61), 1.5, 0.002)
	r.near("speed", r.fastest(), 0, 0.001)
}
