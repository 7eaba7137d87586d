package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/sim"
)

func orFatal(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inScratch moves to an empty folder that has the example scenes.
func inScratch(t *testing.T) {
	dir := t.TempDir()
	orFatal(t, os.CopyFS(dir, os.DirFS(filepath.Dir(doorScene))))
	t.Chdir(dir)
}

func onEachSolver(t *testing.T, test func(t *testing.T, solver string)) {
	for _, solver := range solverNames() {
		t.Run(solver, func(t *testing.T) {
			inScratch(t)
			test(t, solver)
		})
	}
}

// expectRun checks a command's status, and that its two streams hold every part.
func expectRun(t *testing.T, status int, args string, parts ...string) transcript {
	t.Helper()
	got := invoke(t.Context(), doorRay, strings.Fields(args)...)
	if got.status != status {
		t.Errorf("%s: got status %d, want %d: %s", args, got.status, status, got.stderr)
	}
	for _, part := range parts {
		if !strings.Contains(got.stdout+got.stderr, part) {
			t.Errorf("%s: no %q in %.600s%s", args, part, got.stdout, got.stderr)
		}
	}
	return got
}

const doorRay = `{"op": "cast", "from": [0, 0], "to": [16, 0]}`

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	orFatal(t, json.Unmarshal([]byte(text), &value))
	return value
}

func rewrite(t *testing.T, from, to string, change func([]byte) []byte) {
	t.Helper()
	data, err := os.ReadFile(from)
	orFatal(t, err)
	orFatal(t, os.WriteFile(to, change(data), 0o600))
}

// writeFiles makes NAME.save and NAME.replay as a game's own program would.
func writeFiles(t *testing.T, name, solver string, g game, ticks int) {
	t.Helper()
	var err error
	g.config.Physics.Solver, err = solverNamed(solver)
	orFatal(t, err)
	s, err := sim.New(g.config)
	orFatal(t, err)
	defer s.Close()
	out, err := os.Create(name + ".replay")
	orFatal(t, err)
	defer out.Close()
	recorder, err := replay.Record(out, s, replay.Options{Meta: g.meta})
	orFatal(t, err)
	for range ticks {
		orFatal(t, s.StepWait(t.Context()))
	}
	orFatal(t, recorder.Close())
	state, err := s.Save()
	orFatal(t, err)
	state.Meta = g.meta
	orFatal(t, state.WriteFile(name+".save"))
}

// nappingArena has an AI that does nothing in the window due at tick 16.
func nappingArena(t *testing.T) game {
	g, err := arenaGame(8)
	orFatal(t, err)
	think := g.config.Systems[0].Run
	g.config.Systems[0].Run = func(ctx context.Context, w *harvester.Window) error {
		if w.Due() == 16 {
			return nil
		}
		return think(ctx, w)
	}
	return g
}

func TestBadFilesExitWithTwo(t *testing.T) {
	inScratch(t)
	runSummary(t, "door.json --ticks 10 --save a.save --record a.replay")
	for kind, commands := range map[string][]string{
		"save":   {"run --load %s", "inspect %s", "diff a.save %s", "query %s"},
		"replay": {"verify %s", "inspect %s", "diff %s a.replay"},
	} {
		for want, change := range map[string]func([]byte) []byte{
			"cut short":        func(data []byte) []byte { return data[:100] },
			"damaged":          func(data []byte) []byte { data[len(data)/2]++; return data },
			"newer Shadowtick": func(data []byte) []byte { data[12]++; return data },
		} {
			rewrite(t, "a."+kind, "bad", change)
			for _, command := range commands {
				expectRun(t, exitBadInput, fmt.Sprintf(command, "bad"), "bad: ", want)
			}
		}
	}
	for args, want := range map[string]string{
		"verify a.save":                     "a save, not a replay",
		"run --load a.replay":               "a replay, not a save",
		"query a.replay":                    "a replay, not a save",
		"inspect door.json":                 "not a Shadowtick save or replay",
		"verify gone":                       "gone",
		"diff a.save gone":                  "gone",
		"inspect a.save --tick 3":           "a save of tick 10",
		"inspect a.replay --tick 11":        "ticks 0 to 10",
		"verify a.replay --solver chipmunk": "its solver is portable",
	} {
		expectRun(t, exitBadInput, args, want)
	}
}
