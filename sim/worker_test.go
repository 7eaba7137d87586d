package sim_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func start(t *testing.T, s *sim.Sim, config sim.WorkerConfig) *sim.Worker {
	t.Helper()
	w, err := s.Start(config)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestTheWorkerKeepsTime(t *testing.T) {
	const ms = time.Millisecond
	clock, stepped := cadence.NewManualClock(), make(chan time.Duration, 100)
	s := rig.New(t, sim.Config{Rate: 100, Clock: clock})
	w := start(t, s, sim.WorkerConfig{CatchUp: 3, Stepped: func(_ cadence.Tick, late time.Duration) { stepped <- late }})
	// The worker reads the clock before it waits, so time may move only once it waits.
	expect := func(advance time.Duration, lateness ...time.Duration) {
		t.Helper()
		if err := clock.AwaitWaiters(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
		clock.Advance(advance)
		for _, want := range lateness {
			if late := <-stepped; late != want {
				t.Fatalf("tick %d was %v late, want %v", s.Tick(), late, want)
			}
		}
	}
	expect(9 * ms)
	expect(3*ms, 2*ms)
	expect(8*ms, 0) // the deadline is absolute
	expect(100*ms, 20*ms, 10*ms, 0)
	if err := w.Stop(); err != nil || s.Tick() != 5 {
		t.Fatalf("stopped at tick %d with %v", s.Tick(), err)
	}
}

func TestPauseAndScale(t *testing.T) {
	clock := cadence.NewManualClock()
	s := rig.New(t, sim.Config{Rate: 100, Clock: clock})
	w := start(t, s, sim.WorkerConfig{})
	w.Pause()
	clock.Advance(time.Hour)
	rig.Mentions(t, w.SetScale(0), "scale")
	if err := w.SetScale(fixed.Int(4)); err != nil {
		t.Fatal(err)
	}
	if s.Tick() != 0 {
		t.Fatalf("%d ticks ran while paused", s.Tick())
	}
	w.Resume()
	for s.Tick() < 8 {
		if err := clock.AwaitWaiters(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
		if s.Tick() < 8 {
			clock.Advance(100 * time.Microsecond)
		}
	}
	if err := w.Stop(); err != nil {
		t.Fatal(err)
	}
	if took := clock.Now() - time.Hour; took < 20*time.Millisecond || took >= 40*time.Millisecond {
		t.Errorf("8 ticks at 4 times 100 Hz took %v of the clock", took)
	}
}

// hasty is a clock on which every wait is over at once.
type hasty struct{ *cadence.ManualClock }

func (h hasty) After(d time.Duration) (<-chan time.Time, func()) {
	h.Advance(d)
	return h.ManualClock.After(0)
}

func TestTheWorkerGivesTheHashesOfSteppingByHand(t *testing.T) {
	inputs := func(from cadence.Tick) []ticklite.Input {
		return []ticklite.Input{{Held: ticklite.Held{Buttons: uint64(from)}}}
	}
	var got, want []uint64
	byHand := rig.New(t, sim.Config{})
	for tick := range cadence.Tick(20) {
		want = append(want, rig.Steps(t, byHand, 1, inputs(tick)...)...)
	}
	s := rig.New(t, sim.Config{Clock: hasty{cadence.NewManualClock()}})
	w := start(t, s, sim.WorkerConfig{Ticks: 20, Inputs: inputs, Stepped: func(cadence.Tick, time.Duration) { got = append(got, s.Hash()) }})
	if err := w.Wait(); err != nil || !slices.Equal(got, want) {
		t.Errorf("error %v, or other hashes", err)
	}
}

func TestAFailedStepEndsTheWorker(t *testing.T) {
	s := rig.New(t, rig.Script{Apply: func(*ticklite.Writer) { panic("boom") }}.With(sim.Config{Clock: hasty{cadence.NewManualClock()}}))
	rig.Mentions(t, start(t, s, sim.WorkerConfig{}).Wait(), "boom")
}

func TestCloseStopsAStalledWorkerAndLeavesNoGoroutine(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	clock := cadence.NewManualClock()
	s := rig.New(t, sim.Config{Workers: 8, Clock: clock, Systems: []harvester.System{{Name: "ai", Run: func(ctx context.Context, _ *harvester.Window) error {
		<-ctx.Done()
		return ctx.Err()
	}}}})
	rig.Steps(t, s, 7)
	asked := make(chan struct{})
	w := start(t, s, sim.WorkerConfig{Inputs: func(cadence.Tick) []ticklite.Input { close(asked); return nil }})
	_, err := s.Start(sim.WorkerConfig{})
	rig.Mentions(t, err, "already has a busy worker")
	if err := clock.AwaitWaiters(t.Context(), 1); err != nil {
		t.Fatal(err)
	}
	clock.Advance(time.Second)
	<-asked
	if err := errors.Join(s.Close(), w.Wait()); err != nil {
		t.Error(err)
	}
	if err := s.Step(); !errors.Is(err, sim.ErrClosed) {
		t.Errorf("a step after Close gives %v", err)
	}
}

func TestPauseCallsOffSingleStepsThatHaveNotBegun(t *testing.T) {
	clock, stepped, carryOn := cadence.NewManualClock(), make(chan struct{}, 3), make(chan struct{})
	s := rig.New(t, sim.Config{Clock: clock})
	w := start(t, s, sim.WorkerConfig{Ticks: 3, Stepped: func(cadence.Tick, time.Duration) {
		stepped <- struct{}{}
		<-carryOn
	}})
	w.Step()
	<-stepped
	w.Step()
	w.Step()
	w.Pause()
	close(carryOn)
	w.Step()
	<-stepped
	for range 100 {
		runtime.Gosched()
	}
	if err := w.Stop(); err != nil || s.Tick() != 2 {
		t.Fatalf("stopped at tick %d with %v", s.Tick(), err)
	}
}

func TestAPausedWorkerTakesSingleSteps(t *testing.T) {
	clock, stepped := cadence.NewManualClock(), make(chan cadence.Tick, 100)
	s := rig.New(t, sim.Config{Clock: clock})
	w := start(t, s, sim.WorkerConfig{Stepped: func(tick cadence.Tick, _ time.Duration) { stepped <- tick }})
	w.Step()
	w.Step()
	clock.Advance(time.Second)
	<-stepped
	<-stepped
	if paused, scale := w.Pace(); !paused || scale != fixed.One {
		t.Errorf("paused is %t and the scale %v", paused, scale)
	}
	if err := w.Stop(); err != nil || s.Tick() != 2 {
		t.Fatalf("stopped at tick %d with %v", s.Tick(), err)
	}
}
