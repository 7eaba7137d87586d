package portable

import (
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

// stepShuffled steps with contacts swapped at random among those of the same group.
func (r *rig) stepShuffled(random *fixed.Rand, group func(*contact) int32) {
	r.gather()
	s := &r.stepper
	s.prepare(&r.Frame)
	for range s.contacts {
		a, b := &s.contacts[random.IntN(len(s.contacts))], &s.contacts[random.IntN(len(s.contacts))]
		if group(a) == group(b) {
			a.place, b.place = b.place, a.place
		}
	}
	for i := range s.blocks {
		s.blocks[i] = block{count: s.blocks[i].count}
	}
	for i := range s.contacts {
		s.shapeContact(&r.Frame, &s.contacts[i])
		s.loadContact(&r.Frame, &s.contacts[i])
	}
	s.solve()
	s.finish(&r.Frame)
	r.scatter()
}

func TestOrderWithinAColourChangesNoBit(t *testing.T) {
	random := fixed.NewRand(1, 0, 0)
	plain, within, across := newRig(t, 120), newRig(t, 120), newRig(t, 120)
	for _, r := range []*rig{plain, within, across} {
		r.restitution = 0.3
		r.pile(80, 12)
	}
	for range 200 {
		plain.step()
		within.stepShuffled(&random, func(c *contact) int32 { return c.colour })
		across.stepShuffled(&random, func(*contact) int32 { return 0 })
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
	if last := r.stepper.contacts[60]; last.colour != overflow {
		t.Errorf("the last colour is %d", last.colour)
	}
	r.near("height", r.y(61), 1.5, 0.002)
	r.near("speed", r.fastest(), 0, 0.001)
}
