package main

import (
	"context"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestQueryOnASave(t *testing.T) {
	onEachSolver(t, func(t *testing.T, solver string) {
		runSummary(t, "door.json --ticks 120 --save a.save --solver "+solver)
		runSummary(t, "door.json --ticks 120 --save deep.save --keep 50 --solver "+solver)
		for onSave, onScene := range map[string]string{
			"a.save":                     "--ticks 120",
			"a.save --ticks 40 --lag 40": "--ticks 120",
			"deep.save --lag 50":         "--ticks 70",
		} {
			want := expectRun(t, exitOK, "query door.json --solver "+solver+" "+onScene)
			if got := expectRun(t, exitOK, "query "+onSave); got != want {
				t.Errorf("%s: got %+v, want %+v", onSave, got, want)
			}
		}
		expectRun(t, exitOK, "query deep.save", `"door"`)
		expectRun(t, exitOK, "query deep.save --lag 12", `"target"`)
		expectRun(t, exitBadInput, "query deep.save --lag 60", "asks for tick 60", "to 120", "run --keep")
		expectRun(t, exitBadInput, "query a.save --ticks 2 --lag 12", "asks for tick 110")
	})
}

// foreignGame has a ball that starts on doorRay and falls off it within 30 ticks.
func foreignGame[T any](called T) game {
	name := attributes.Define[T]("name", attributes.Lookback(3))
	idle := harvester.System{Name: "idle", Run: func(context.Context, *harvester.Window) error { return nil }}
	return game{config: sim.Config{
		Version: "7", Rate: 50, InputLookback: 2,
		Definitions: []sim.Definition{name, ticklite.DefineCommand[entity.ID]("poke")},
		Systems:     []harvester.System{idle},
		Physics:     physics.Config{Gravity: fixed.Vec{Y: fixed.MustParse("-9.81")}, Lookback: 25, NoSleep: true},
		Setup: func(w *ticklite.Writer) {
			ball := w.Spawn()
			name.Set(w, ball, called)
			physics.AddBody(w, ball, physics.BodyDef{Position: fixed.V(5, 0)}, physics.Circle(fixed.Half))
		},
	}}
}

func TestFilesOfAGameWhoseCodeIsMissing(t *testing.T) {
	onEachSolver(t, func(t *testing.T, solver string) {
		writeFiles(t, "a", solver, foreignGame("ball"), 30)
		writeFiles(t, "b", solver, foreignGame("orb"), 30)
		writeFiles(t, "number", solver, foreignGame(int32(7)), 30)
		if got := succeed(t, doorRay, "query", "a.save"); got != `{"hit":false}`+"\n" {
			t.Errorf("got %s", got)
		}
		expectRun(t, exitOK, "query a.save --lag 25", `"body":"ball"`)
		expectRun(t, exitOK, "query number.save --lag 25", `"body":"0v1"`)
		expectRun(t, exitOK, "inspect a.save", `"ball"`)
		expectRun(t, exitOK, "inspect a.replay --tick 30", `"ball"`)
		expectRun(t, exitOK, "run door.json --load a.save --ticks 1 --bodies", "ball", "system idle is gone")
		expectRun(t, exitFailedCheck, "diff a.save b.save", `"ball" | "orb"`)
		expectRun(t, exitFailedCheck, "diff a.replay b.replay", "tick 0", `"ball" | "orb"`)
		for _, args := range []string{"query a.save --ticks 1", "run --load a.save", "verify a.replay", "inspect a.replay --tick 29"} {
			expectRun(t, exitBadInput, args, "whose code this command lacks")
		}
	})
}
