package ticklite_test

import (
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestWholePageGoesOnAfterAnEndingInAnyRow(t *testing.T) {
	const count = 2 * store.PageRows
	kind := ticklite.Define[rig.Scripted]("subject")
	for ender := ticklite.ID(1); ender <= store.PageRows; ender++ {
		var calculated, applied, all []ticklite.ID
		victim := ender + 3
		subject := rig.Script{
			Calculate: func(v *ticklite.View) { calculated = append(calculated, v.Self()) },
			Apply: func(w *ticklite.Writer) {
				if applied = append(applied, w.Self()); w.Self() == ender {
					w.Cancel(victim)
				}
			},
		}.Value()
		rig.Steps(t, rig.New(t, sim.Config{Workers: 1, Definitions: []sim.Definition{kind}, Setup: func(w *ticklite.Writer) {
			for range count {
				all = append(all, kind.Add(w, subject))
			}
		}}), 1)
		if !slices.Equal(calculated, all) {
			t.Fatalf("calculated %v", calculated)
		}
		if !slices.Equal(applied, slices.DeleteFunc(all, func(id ticklite.ID) bool { return id == victim })) {
			t.Fatalf("%d cancelled %d, and these were applied: %v", ender, victim, applied)
		}
	}
}

type applyOnly struct{ runs, luck uint64 }

func (a *applyOnly) Apply(w *ticklite.Writer) { a.runs, a.luck = a.runs+1, a.luck^w.Rand().Uint64() }

type withEmptyCalculate applyOnly

func (*withEmptyCalculate) Calculate(*ticklite.View)   {}
func (a *withEmptyCalculate) Apply(w *ticklite.Writer) { (*applyOnly)(a).Apply(w) }

func crowd[T any](t *testing.T, kind ticklite.Kind[T], workers, count int) *sim.Sim {
	return rig.New(t, sim.Config{Workers: workers, Definitions: []sim.Definition{kind}, Setup: func(w *ticklite.Writer) {
		for i := range count {
			kind.Add(w, *new(T), ticklite.Every(1+i/100%3), ticklite.For(4+i/50%9))
		}
	}})
}

func TestNoCalculateGivesTheHashesOfAnEmptyOne(t *testing.T) {
	without, with := ticklite.Define[applyOnly]("subject"), ticklite.Define[withEmptyCalculate]("subject")
	for _, count := range []int{1, 200, 40 * store.PageRows} {
		want := rig.Steps(t, crowd(t, with, 1, count), 14)
		for _, workers := range []int{1, 4} {
			s := crowd(t, without, workers, count)
			got := rig.Steps(t, s, 3)
			if first, _ := without.Get(rig.Pin(t, s), 1); first.runs != 3 {
				t.Errorf("Apply ran %d times in 3 steps", first.runs)
			}
			if got = append(got, rig.Steps(t, s, 11)...); !slices.Equal(got, want) {
				t.Errorf("%d ticklites on %d workers have other hashes", count, workers)
			}
		}
	}
}

type doubler struct{ n int32 }

func (d *doubler) Calculate(*ticklite.View) { d.n *= 2 }

type heir struct {
	applyOnly
	doubler
}

func TestAPromotedCalculateRuns(t *testing.T) {
	kind := ticklite.Define[heir]("heir")
	s := rig.New(t, sim.Config{Definitions: []sim.Definition{kind}, Setup: func(w *ticklite.Writer) { kind.Add(w, heir{doubler: doubler{1}}) }})
	rig.Steps(t, s, 3)
	if got, _ := kind.Get(rig.Pin(t, s), 1); got.n != 8 || got.runs != 3 {
		t.Errorf("after 3 steps it is %+v", got)
	}
}

type misdeclared struct{ applyOnly }

func (misdeclared) Calculate(*ticklite.Writer) {}
func (*misdeclared) Expire(*ticklite.Writer)   {}

func TestAnOptionalMethodWithTheWrongSignatureIsRefused(t *testing.T) {
	_, err := sim.New(sim.Config{Definitions: []sim.Definition{ticklite.Define[misdeclared]("odd")}})
	rig.Mentions(t, err, `ticklite "odd"`, "Calculate(v *ticklite.View)", "Expire(w *ticklite.Writer, why ticklite.Ending)")
}

type (
	sensing  struct{ seen int32 }
	aiming   struct{ aim int32 }
	twoMinds struct {
		sensing
		aiming
	}
	forgetful struct{ seen int32 }
)

func (s *sensing) Calculate(*ticklite.View)  { s.seen++ }
func (a *aiming) Calculate(*ticklite.View)   { a.aim++ }
func (*twoMinds) Apply(*ticklite.Writer)     {}
func (f forgetful) Calculate(*ticklite.View) { _ = f.seen }
func (*forgetful) Apply(*ticklite.Writer)    {}

var (
	_ ticklite.Calculator = &new(twoMinds).sensing
	_ ticklite.Calculator = &new(twoMinds).aiming
)

func TestACalculateThatCouldHaveNoEffectIsRefused(t *testing.T) {
	_, err := sim.New(sim.Config{Definitions: []sim.Definition{ticklite.Define[twoMinds]("two"), ticklite.Define[forgetful]("copy")}})
	rig.Mentions(t, err, "twoMinds does not get it by embedding", "forgetful would write to a copy")
}
