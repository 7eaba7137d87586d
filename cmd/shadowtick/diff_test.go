package main

import "testing"

func TestDiff(t *testing.T) {
	onEachSolver(t, func(t *testing.T, solver string) {
		flags := "--agents 8 --solver " + solver
		runSummary(t, flags+" --ticks 40 --record a.replay")
		runSummary(t, flags+" --ticks 40 --record same.replay --workers 1 --keyframes 9")
		runSummary(t, flags+" --ticks 16 --save a.save --record short.replay")
		runSummary(t, flags+" --ticks 16 --save seed.save --seed 1")
		writeFiles(t, "nap", solver, nappingArena(t), 16)
		writeFiles(t, "long", solver, nappingArena(t), 40)

		expectRun(t, exitOK, "diff a.replay same.replay --json", `{"same":true}`)
		expectRun(t, exitOK, "diff a.save a.save", "the same")
		expectRun(t, exitOK, "diff a.replay a.save", "the same")
		expectRun(t, exitFailedCheck, "diff a.replay short.replay", "tick 17", "0 to 16")
		expectRun(t, exitFailedCheck, "diff a.save seed.save", "Seed: 0 | 1")
		expectRun(t, exitFailedCheck, "diff nap.save a.replay", "first differ at tick 16", `system "ai"`)
		expectRun(t, exitFailedCheck, "diff a.replay long.replay", "first differ at tick 16", "fields later", "cannot be simulated again")
		// One side is a keyframe there, and the other is simulated up to it.
		got := decoded[comparison](t, expectRun(t, exitFailedCheck, "diff a.replay nap.replay --json").stdout)
		if got.Same || got.Mismatch.Fields.Tick != 16 || got.Mismatch.Fields.Differences[0].System != "ai" {
			t.Errorf("got %v", got.Mismatch)
		}
	})
}
