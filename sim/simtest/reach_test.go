package simtest_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	build, sell = ticklite.DefineCommand[int32]("build"), ticklite.DefineCommand[int32]("sell")
	builders    = ticklite.Define[builder]("builder")
	gunners     = ticklite.Define[gunner]("gunner", ticklite.Once())
	survey      = harvester.DefineJob("survey", harvester.JobConfig{}, func(context.Context, *harvester.Window, int32) error { return nil })
)

type builder struct{}

func (*builder) Calculate(*ticklite.View) {}
func (*builder) Apply(w *ticklite.Writer) {
	for range build.All(w) {
		gunners.Add(w, gunner{})
		survey.Start(w, 0, 2)
	}
}

type gunner struct{}

func (*gunner) Calculate(*ticklite.View) {}
func (*gunner) Apply(*ticklite.Writer)   {}

func keep() sim.Config {
	return sim.Config{
		Definitions: []sim.Definition{build, sell, builders, gunners, survey, stock.Arcs},
		Systems:     []harvester.System{{Name: "idle", Run: func(context.Context, *harvester.Window) error { return nil }}},
		Setup:       func(w *ticklite.Writer) { builders.Add(w, builder{}) },
	}
}

// logged is a test that also keeps its log.
type logged struct {
	*testing.T
	log string
}

func (l *logged) Logf(format string, args ...any) { l.log += fmt.Sprintf(format, args...) }

func TestACheckSaysWhatItNeverReached(t *testing.T) {
	l := &logged{T: t}
	simtest.Check(l, keep, simtest.Options{Ticks: 8})
	if want := "never given    build, sell\nnever ran      gunner, job/survey\n"; !strings.Contains(l.log, want) || !strings.Contains(l.log, "Options.Inputs") {
		t.Errorf("the log is:\n%s", l.log)
	}
	report, err := simtest.Run(t.Context(), keep, simtest.Options{Ticks: 8, Inputs: func(from cadence.Tick, _ *fixed.Rand) []ticklite.Input {
		if from != 2 {
			return nil
		}
		return []ticklite.Input{{}, {Orders: []ticklite.Order{build.Order(1)}}}
	}})
	if err != nil || report.Finding != nil || !slices.Equal(report.NeverGiven, []string{"sell"}) || report.NeverRan != nil {
		t.Errorf("with an order to build: %v\n%v", err, report)
	}
}

func TestATickliteThatWaitsForItsFirstTurnHasNotRun(t *testing.T) {
	game := func() sim.Config {
		config := keep()
		config.Setup = func(w *ticklite.Writer) {
			builders.Add(w, builder{})
			gunners.Add(w, gunner{}, ticklite.Offset(7))
			survey.Start(w, 0, 8)
		}
		return config
	}
	for ticks, want := range map[int64][]string{7: {"gunner", "job/survey"}, 8: nil} {
		report, err := simtest.Run(t.Context(), game, simtest.Options{Ticks: ticks})
		if err != nil || report.Finding != nil || !slices.Equal(report.NeverRan, want) {
			t.Errorf("in %d ticks, want %q never to run: %v\n%v", ticks, want, err, report)
		}
	}
}

func TestLoadEveryThinsTheLoads(t *testing.T) {
	// Apart from the loads into a fresh game, a check makes as many games whatever it is.
	made := func(every int) (count int) {
		simtest.Check(t, func() sim.Config { count++; return keep() }, simtest.Options{Ticks: 16, LoadEvery: every})
		return count
	}
	if all, some, one := made(0), made(3), made(16); all != one+4 || some != one+2 {
		t.Errorf("%d, %d and %d games: want fresh ones at ticks 1, 2, 4, 8 and 16; at 3, 6 and 12; and at 16", all, some, one)
	}
	for _, every := range []int{-1, 17} {
		if _, err := simtest.Run(t.Context(), keep, simtest.Options{Ticks: 16, LoadEvery: every}); err == nil || !strings.Contains(err.Error(), "LoadEvery") {
			t.Errorf("LoadEvery %d: %v", every, err)
		}
	}
}
