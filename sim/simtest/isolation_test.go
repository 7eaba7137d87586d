package simtest_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// prey leaves a pointer to itself lying about, if it is the bait.
type prey struct {
	Bait, Once, Bites bool
	Health, Age       int32
}

var bait *prey

func (p *prey) Calculate(v *ticklite.View) {
	if p.Age++; p.Bites {
		bite(v)
	}
	if p.Bait && (!p.Once || v.Tick() == 0) {
		bait = p
	}
}
func (*prey) Apply(*ticklite.Writer) {}

func bite(v *ticklite.View) {
	if v.Tick() == 5 {
		bait.Health--
	}
}

type hunter struct{ InApply bool }

func (h *hunter) Calculate(v *ticklite.View) {
	if !h.InApply {
		bite(v)
	}
}

func (h *hunter) Apply(w *ticklite.Writer) {
	if h.InApply {
		bite(&w.View)
	}
}

func hunt(victim prey, name string, h hunter) func(sim.Config) sim.Config {
	return func(c sim.Config) sim.Config { return plant(plant(c, "prey", victim), name, h) }
}

// The clean game has ticklites 1 to 41, so those planted start at 42.
func TestAWriteToAnotherTickliteNamesTheWriter(t *testing.T) {
	for _, f := range []fault{
		{
			name: "own kind", plant: func(c sim.Config) sim.Config { return plant(c, "prey", prey{Bait: true}, prey{}, prey{Bites: true}) },
			ticklite: "prey", phrases: []string{`"prey" #42, Health: 0 | -1`, `Blame: ticklite "prey" #44`},
		},
		{
			name: "later kind", plant: hunt(prey{Bait: true}, "wolf", hunter{}),
			ticklite: "wolf", phrases: []string{`"prey" #42, Health: 0 | -1`, `Blame: ticklite "wolf" #43`},
		},
		{
			name: "earlier kind", plant: hunt(prey{Bait: true}, "bear", hunter{}),
			ticklite: "bear", phrases: []string{`"prey" #42, Health: 0 | -1`, "committed state of tick 5"},
		},
		{
			name: "old pointer", plant: hunt(prey{Bait: true, Once: true}, "wolf", hunter{}),
			ticklite: "wolf", phrases: []string{`"prey" #42, Health: 0 | -1`, "committed state of tick 1"},
		},
	} {
		f.trial, f.tick = "isolation", 6
		f.test(t)
	}
}

func TestAScribbledHistoryIsAFinding(t *testing.T) {
	fault{
		name: "apply", plant: hunt(prey{Bait: true, Once: true}, "wolf", hunter{InApply: true}),
		trial: "isolation", tick: 16, phrases: []string{"a save did not load", "the state of tick 1 has hash", "a pointer kept"},
	}.test(t)
}
