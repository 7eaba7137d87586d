package locksteptest_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/locksteptest"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// recorder is a test that keeps what it is told.
type recorder struct{ log, failure string }

func (*recorder) Helper()                             {}
func (*recorder) Context() context.Context            { return context.Background() }
func (r *recorder) Logf(format string, args ...any)   { r.log += fmt.Sprintf(format, args...) }
func (r *recorder) Fatalf(format string, args ...any) { r.failure += fmt.Sprintf(format, args...) }

func wantFailure(t *testing.T, game func() sim.Config, options locksteptest.Options, words ...string) {
	t.Helper()
	var r recorder
	statuses := locksteptest.Check(&r, game, options)
	for _, want := range words {
		if !strings.Contains(r.failure, want) || statuses != nil {
			t.Errorf("want a failure with %q, and got %q", want, r.failure)
		}
	}
}

func script(seat int, from cadence.Tick) ticklite.Input {
	return ticklite.Input{Held: ticklite.Held{Buttons: uint64(from) * uint64(from+cadence.Tick(seat)) << seat}}
}

func offline(t *testing.T, config sim.Config, ticks cadence.Tick) uint64 {
	t.Helper()
	s := rig.New(t, config)
	for s.Tick() < ticks {
		if err := s.StepWait(t.Context(), script(0, s.Tick()), script(1, s.Tick())); err != nil {
			t.Fatal(err)
		}
	}
	return s.Hash()
}

func withSystem(system harvester.System) func() sim.Config {
	return func() sim.Config {
		config := newGame()
		system.Name, system.Width = "wind", 20
		config.Systems, config.Logger = []harvester.System{system}, slog.New(slog.DiscardHandler)
		return config
	}
}

func TestOneScriptGivesOneHashOfflineAndInASession(t *testing.T) {
	want := offline(t, newGame(), 60)
	for _, o := range []locksteptest.Options{
		{}, {Delay: lockstep.NoDelay}, {Delay: 9, Depth: 8, Latency: 80 * time.Millisecond, Jitter: 30 * time.Millisecond, LossPercent: 20},
	} {
		o.Ticks, o.Input, o.Seed = 60, script, 1
		for seat, got := range locksteptest.Check(t, newGame, o) {
			if got.Seat != seat || got.Agreed != 60 || got.Hash != want {
				t.Errorf("with Delay %d, seat %d has %+v, want hash %d", o.Delay, seat, got, want)
			}
		}
	}
}

// drift lets go of the rope in the step that makes At.
type drift struct{ At cadence.Tick }

func (*drift) Calculate(*ticklite.View) {}
func (d *drift) Apply(w *ticklite.Writer) {
	if w.Tick()+1 == d.At {
		rope.Set(w, 0)
	}
}

// still is drift as another build has it.
type still drift

func (*still) Calculate(*ticklite.View) {}
func (*still) Apply(*ticklite.Writer)   {}

func TestADesyncFailsWithItsFields(t *testing.T) {
	good, bad := ticklite.Define[still]("drift", ticklite.In(ticklite.Resolve)), ticklite.Define[drift]("drift", ticklite.In(ticklite.Resolve))
	for _, at := range []cadence.Tick{1, 25, 40} {
		made := 0
		game := func() sim.Config {
			config := newGame()
			kind, add := sim.Definition(good), func(w *ticklite.Writer) { good.Add(w, still{at}) }
			if made++; made == 2 {
				kind, add = bad, func(w *ticklite.Writer) { bad.Add(w, drift{at}) }
			}
			config.Definitions = append(config.Definitions, kind)
			config.Setup = func(w *ticklite.Writer) { tugged.Add(w, tug{}); add(w) }
			return config
		}
		options := locksteptest.Options{Ticks: 40, Seed: 7, Depth: 4, Latency: 20 * time.Millisecond}
		wantFailure(t, game, options, fmt.Sprint("desynced at tick ", at), "rope", "Seed to 7")
	}
}

// In the bubble a sleep is real time to the check, and none to the test.
func TestTheClockWaitsForASlowSystem(t *testing.T) {
	for _, mode := range []harvester.Mode{harvester.Mirrored, harvester.Owned} {
		game := func(think time.Duration) func() sim.Config {
			return withSystem(harvester.System{Mode: mode, Run: func(_ context.Context, w *harvester.Window) error {
				time.Sleep(think)
				return w.Batch(0, func(b *harvester.Batch) { rope.Set(b, rope.Get(w)+1) })
			}})
		}
		want := offline(t, game(0)(), 50)
		synctest.Test(t, func(t *testing.T) {
			if got := locksteptest.Check(t, game(3*time.Second), locksteptest.Options{Ticks: 50, Input: script}); got[0].Hash != want {
				t.Errorf("in mode %v the hash is %x, and offline %x", mode, got[0].Hash, want)
			}
		})
	}
}

func TestASystemThatFailsOrHangsFails(t *testing.T) {
	fail := func(context.Context, *harvester.Window) error { return errors.New("becalmed") }
	hang := func(ctx context.Context, _ *harvester.Window) error { <-ctx.Done(); return nil }
	for _, system := range []harvester.System{{}, {Mode: harvester.Owned}, {Mode: harvester.Owned, Late: harvester.Defer}} {
		system.Run = fail
		wantFailure(t, withSystem(system), locksteptest.Options{}, "wind", "becalmed")
	}
	synctest.Test(t, func(t *testing.T) {
		wantFailure(t, withSystem(harvester.System{Run: hang, Timeout: time.Second}), locksteptest.Options{}, `"wind" is still running after 1s`)
	})
}

func TestARejectedOrderFailsAndAWarningDoesNot(t *testing.T) {
	wantFailure(t, newGame, locksteptest.Options{Input: func(int, cadence.Tick) ticklite.Input {
		return ticklite.Input{Orders: []ticklite.Order{ticklite.DefineCommand[int32]("heave").Order(1)}}
	}}, "rejected", "heave")
	var r recorder
	idle := withSystem(harvester.System{Run: func(context.Context, *harvester.Window) error { return nil }})
	if locksteptest.Check(&r, idle, locksteptest.Options{Ticks: 10, Depth: 4}); r.failure != "" || !strings.Contains(r.log, "set Lag to 4") {
		t.Errorf("%+v", r)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for words, options := range map[string]locksteptest.Options{
		"Players is -1": {Players: -1}, "Players is 65": {Players: 65}, "Ticks is -1": {Ticks: -1}, "Depth is -1": {Depth: -1},
		"Latency is 1h": {Latency: time.Hour}, "Jitter -1ns": {Jitter: -1}, "LossPercent is 51": {LossPercent: 51},
	} {
		wantFailure(t, newGame, options, words)
	}
	wantFailure(t, nil, locksteptest.Options{}, "game is nil")
	wantFailure(t, withSystem(harvester.System{Inbox: new(harvester.Inbox)}), locksteptest.Options{}, "has an Inbox")
}
