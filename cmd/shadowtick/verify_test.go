package main

import (
	"slices"
	"testing"
)

func TestVerify(t *testing.T) {
	onEachSolver(t, func(t *testing.T, solver string) {
		ran := runSummary(t, "--agents 8 --ticks 40 --record a.replay --keyframes 25 --solver "+solver)
		got := decoded[verdict](t, succeed(t, "", "verify", "a.replay", "--json", "--workers=3", "--jitter=1ms"))
		if got != (verdict{OK: true, Tick: 40, Hash: ran.Hash}) {
			t.Errorf("got %+v", got)
		}

		rewrite(t, "a.replay", "cut.replay", func(data []byte) []byte { return data[:len(data)-5] })
		expectRun(t, exitOK, "verify cut.replay --json", "cut.replay is cut off", `"cut_off":true`)

		g := nappingArena(t)
		writeFiles(t, "nap", solver, g, 40)
		expectRun(t, exitFailedCheck, "verify nap.replay", "at tick 16", "blocks/ai", "fields later")
		got = decoded[verdict](t, expectRun(t, exitFailedCheck, "verify nap.replay --json").stdout)
		if got.OK || got.Tick != 16 || !slices.Contains(got.Mismatch.Fragments, "blocks/ai") {
			t.Errorf("got %+v", got)
		}
		expectRun(t, exitFailedCheck, "inspect nap.replay --tick 20", "at tick 16")

		g.config.Version = "old"
		writeFiles(t, "old", solver, g, 1)
		expectRun(t, exitBadInput, "verify old.replay", `version was "old"`)
	})
}
