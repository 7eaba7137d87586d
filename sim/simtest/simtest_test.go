package simtest_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestACleanGamePassesEveryTrial(t *testing.T) {
	for _, solver := range solvers() {
		told := map[string]cadence.Tick{}
		options := simtest.Options{Ticks: 50, Progress: func(trial string, tick cadence.Tick) { told[trial] = tick }}
		report, err := simtest.Run(t.Context(), func() sim.Config { return clean(solver) }, options)
		if err != nil || report.Finding != nil || report.Seed == 0 || len(report.Trials) != 9 {
			t.Fatalf("%s, seed %d: %v\n%v", solver.Name(), report.Seed, err, report)
		}
		for _, trial := range report.Trials {
			if trial.Failed || trial.Tick != 50 || told[trial.Name] != 50 {
				t.Errorf("%v, and Progress heard of tick %d", trial, told[trial.Name])
			}
		}
	}
}

func TestTheArenaPasses(t *testing.T) {
	orders := func(_ cadence.Tick, r *fixed.Rand) []ticklite.Input {
		if r.IntN(10) != 0 {
			return nil
		}
		return []ticklite.Input{{Orders: []ticklite.Order{arena.Rally.Order(r.Direction())}}}
	}
	for _, solver := range solvers() {
		simtest.Check(t, func() sim.Config {
			config, err := arena.Config(arena.Options{Agents: 34})
			if err != nil {
				t.Fatal(err)
			}
			config.Physics.Solver = solver
			return config
		}, simtest.Options{Ticks: 34, Seed: 1, Inputs: orders})
	}
}

func TestAnEmptyGamePasses(t *testing.T) {
	simtest.Check(t, func() sim.Config { return sim.Config{} }, simtest.Options{Ticks: 20})
}

// spy is a test that only listens.
type spy struct {
	*testing.T
	logged, failed string
}

func (s *spy) Logf(format string, args ...any)   { s.logged += fmt.Sprintf(format, args...) }
func (s *spy) Fatalf(format string, args ...any) { s.failed += fmt.Sprintf(format, args...) }

func TestCheckFailsTheTestWithTheReportAndSeed(t *testing.T) {
	s := &spy{T: t}
	simtest.Check(s, func() sim.Config { return plant(clean(nil), "stamp", stamp{}) }, simtest.Options{Ticks: 5})
	seed := strings.TrimPrefix(s.logged, "simtest: seed ")
	rig.Mentions(t, errors.New(s.failed), "FAILED at tick 1", "7 workers      not run", `Blame: ticklite "stamp"`, "Options.Seed to "+seed+".")

	s = &spy{T: t}
	simtest.Check(s, nil, simtest.Options{})
	rig.Mentions(t, errors.New(s.failed), "game is nil")
}

func TestBadInputIsAnErrorAndNoFinding(t *testing.T) {
	for want, test := range map[string]struct {
		config  sim.Config
		options simtest.Options
	}{
		"Options.Ticks":  {options: simtest.Options{Ticks: -1}},
		"Options.Jitter": {options: simtest.Options{Jitter: time.Minute}},
		"Config.Rate":    {config: sim.Config{Rate: -1}},
		"Run is nil":     {config: sim.Config{Systems: []harvester.System{{Name: "idle"}}}},
	} {
		report, err := simtest.Run(t.Context(), func() sim.Config { return test.config }, test.options)
		if rig.Mentions(t, err, want); report.Finding != nil {
			t.Error(report)
		}
	}
}

func TestCancellingStopsACheck(t *testing.T) {
	for _, during := range []string{"isolation", "queries", "7 workers"} {
		ctx, cancel := context.WithCancel(t.Context())
		report, err := simtest.Run(ctx, func() sim.Config { return clean(nil) }, simtest.Options{Ticks: 40, Progress: func(trial string, _ cadence.Tick) {
			if trial == during {
				cancel()
			}
		}})
		if cancel(); !errors.Is(err, context.Canceled) || report.Finding != nil || report.Trials[1].Tick == 40 {
			t.Errorf("%s: %v\n%v", during, err, report)
		}
	}
}

func TestTheSeedDecidesInputsAndRollbacks(t *testing.T) {
	trace := func(seed uint64) string {
		var steps strings.Builder
		script := rig.Script{Apply: func(w *ticklite.Writer) { fmt.Fprintln(&steps, w.Tick(), w.Held(1)) }}
		config := script.With(sim.Config{})
		simtest.Check(t, func() sim.Config { return config }, simtest.Options{Ticks: 20, Seed: seed})
		return steps.String()
	}
	if first := trace(1); first != trace(1) || first == trace(2) {
		t.Error("the steps do not follow from the seed")
	}
}

func TestMispredictionsShowSystemsOtherViews(t *testing.T) {
	var mu sync.Mutex
	views := map[uint64]bool{}
	noInputs := func(cadence.Tick, *fixed.Rand) []ticklite.Input { return nil }
	simtest.Check(t, func() sim.Config {
		return sim.Config{Systems: []harvester.System{{Name: "eye", Width: 4, Run: func(_ context.Context, w *harvester.Window) error {
			mu.Lock()
			defer mu.Unlock()
			views[w.Hash()] = true
			return nil
		}}}}
	}, simtest.Options{Ticks: 80, Seed: 1, Inputs: noInputs})
	if straight := 80/4 + 1; len(views) <= straight {
		t.Errorf("the system saw %d views, and a straight run has %d", len(views), straight)
	}
}

func TestMemoryDoesNotGrowWithTicks(t *testing.T) {
	script := rig.Script{Apply: func(w *ticklite.Writer) {
		for range 300 {
			score.Set(w, 1)
		}
	}}
	config, heap := script.With(sim.Config{Definitions: []sim.Definition{score}}), map[cadence.Tick]int64{}
	simtest.Check(t, func() sim.Config { return config },
		simtest.Options{Ticks: 160, Seed: 1, Progress: func(trial string, tick cadence.Tick) {
			if trial == "7 workers" && (tick == 64 || tick == 160) {
				var m runtime.MemStats
				runtime.GC()
				runtime.GC() // the second empties the pools
				runtime.ReadMemStats(&m)
				heap[tick] = int64(m.HeapAlloc)
			}
		}})
	// Keeping every write would take over 2 MB.
	if growth := heap[160] - heap[64]; len(heap) != 2 || growth > 1<<20 {
		t.Errorf("the heap went %v", heap)
	}
}
