package main

import (
	"slices"
	"testing"
)

func TestInspect(t *testing.T) {
	type shown struct {
		Kind, Hash, Seed string
		First, Tick      int
		Keyframes        []int
		State            map[string]any
	}
	onEachSolver(t, func(t *testing.T, solver string) {
		flags := "crates.json --seed 9 --solver " + solver
		early, late := runSummary(t, flags+" --ticks 33 --save a.save"), runSummary(t, flags+" --ticks 50 --record a.replay --keyframes 20")
		text := succeed(t, "", "inspect", "a.save")
		if got := decoded[shown](t, text); got.Kind != "save" || got.Hash != early.Hash || got.State["physics/positions"] == nil {
			t.Errorf("got %+v", got)
		}
		got := decoded[shown](t, succeed(t, "", "inspect", "a.replay"))
		if got.Kind != "replay" || got.Tick != 50 || got.Hash != late.Hash || got.Seed != "9" || !slices.Equal(got.Keyframes, []int{0, 20, 40, 50}) {
			t.Errorf("got %+v", got)
		}
		if succeed(t, "", "inspect", "a.replay", "--tick=33") != text {
			t.Error("the replay's tick 33 is not the save's")
		}
	})
}
