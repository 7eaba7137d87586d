package trace

import (
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func same(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// ticking is a clock that moves a microsecond whenever it is read.
type ticking struct{ *cadence.ManualClock }

func (c ticking) Now() time.Duration {
	c.Advance(time.Microsecond)
	return c.ManualClock.Now()
}

func TestEachPhaseIsTimedOnlyWhileTraced(t *testing.T) {
	clock := cadence.NewManualClock()
	s, tr := traced(t, sim.Config{Rate: 100, Clock: ticking{clock}})
	stepTo(t, s, 1)
	same(t, whole(tr).Ticks, []Step{{Tick: 1, Took: [5]float64{1, 1, 1, 1, 1}}})
	same(t, whole(tr).Budget, 10_000.0)
	tr.Close()
	before := clock.Now()
	stepTo(t, s, 5)
	same(t, clock.Now(), before)
}

// slow spends time on slowClock, and fails the step while broken is set.
type slow struct{}

var (
	slowClock = cadence.NewManualClock()
	slowKind  = ticklite.Define[slow]("slow", ticklite.In(ticklite.Resolve))
	broken    bool
)

func (*slow) Calculate(*ticklite.View) { slowClock.Advance(20 * time.Microsecond) }

func (*slow) Apply(*ticklite.Writer) {
	if slowClock.Advance(300 * time.Microsecond); broken {
		panic("broken")
	}
}

func slowGame(systems ...harvester.System) sim.Config {
	return sim.Config{Clock: slowClock, Systems: systems, Definitions: []sim.Definition{slowKind}, Setup: func(w *ticklite.Writer) { slowKind.Add(w, slow{}) }}
}

func TestSubTicksLeaveOutTheHostsTime(t *testing.T) {
	s, tr := traced(t, slowGame())
	stepTo(t, s, 1)
	check(t, s.Begin())
	for done := false; !done; done = must(s.Continue(sim.Budget{Parts: 50})) {
		slowClock.Advance(time.Second)
	}
	took := [5]float64{0, 20, 300, 0, 0}
	same(t, whole(tr).Ticks, []Step{{Tick: 1, Took: took}, {Tick: 2, Took: took}})
}

func TestAFailedStepIssuesNothing(t *testing.T) {
	s, tr := traced(t, slowGame(harvester.System{Name: "a", Width: 2, Run: func(context.Context, *harvester.Window) error { return nil }}))
	stepTo(t, s, 1)
	broken = true
	err := s.StepWait(t.Context())
	if broken = false; err == nil {
		t.Fatal("the step did not fail")
	}
	same(t, whole(tr).Systems[0].Windows[0].Fate, "open")
	stepTo(t, s, 2)
	same(t, whole(tr).Systems[0].Windows[0].Fate, "issued")
	same(t, whole(tr).Ticks[1].Took[2], 300.0)
}

// held is a system whose calls each send on began, and then return what end gives.
func held(system harvester.System) (_ sim.Config, began chan struct{}, end chan error) {
	began, end = make(chan struct{}, 16), make(chan error)
	system.Name, system.Run = "held", func(ctx context.Context, _ *harvester.Window) error {
		began <- struct{}{}
		select {
		case err := <-end:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return sim.Config{Systems: []harvester.System{system}, Clock: cadence.NewManualClock()}, began, end
}

func TestAStallShowsWhileItLasts(t *testing.T) {
	config, began, end := held(harvester.System{Width: 4, Lag: 1})
	clock := config.Clock.(*cadence.ManualClock)
	s, tr := traced(t, config)
	stepTo(t, s, 3)
	<-began
	for _, wait := range []time.Duration{5, 2} {
		if clock.Advance(wait * time.Millisecond); s.Step() == nil {
			t.Fatal("the step did not stall")
		}
	}
	want := Life{Trigger: 1, Due: 4, Stalled: 2000, Fate: "open"}
	same(t, whole(tr).Systems, []System{{Name: "held", Width: 4, Lag: 1, Mode: "mirrored", Stalls: 1, Windows: []Life{want}}})
	end <- nil
	stepTo(t, s, 4)
	clock.Advance(time.Second)
	want.Think, want.Fate, want.Issued = new(7000.0), "issued", 4
	same(t, whole(tr).Systems[0].Windows, []Life{want})
	stepTo(t, s, 5)
	same(t, whole(tr).Ticks[3:], []Step{{Tick: 4, Stalled: 2000}, {Tick: 5}})
}

func fates(tr *Trace) (all []string) {
	for _, w := range whole(tr).Systems[0].Windows {
		all = append(all, w.Fate)
	}
	return all
}

func TestAFailureStaysBesideItsRetry(t *testing.T) {
	config, _, end := held(harvester.System{Width: 2})
	s, tr := traced(t, config)
	stepTo(t, s, 1)
	end <- errors.New("no")
	if s.StepWait(t.Context()) == nil || s.Step() == nil {
		t.Fatal("the step did not fail and then stall")
	}
	end <- nil
	stepTo(t, s, 2)
	same(t, fates(tr), []string{"failed", "issued", "open"})
}

func TestLateWindowsAreDroppedOrDeferred(t *testing.T) {
	for late, want := range map[harvester.Late][]string{harvester.Drop: {"dropped", "dropped", "open"}, harvester.Defer: {"open"}} {
		config, _, _ := held(harvester.System{Width: 2, Mode: harvester.Owned, Late: late})
		s, tr := traced(t, config)
		stepTo(t, s, 5)
		same(t, fates(tr), want)
		same(t, whole(tr).Systems[0].Stalls, int64(0))
	}
}

func TestAFollowerShowsItsVerdicts(t *testing.T) {
	config, _, _ := held(harvester.System{Width: 2, Mode: harvester.Owned})
	config.Follower = true
	s, tr := traced(t, config)
	check(t, s.Accept(harvester.Verdict{System: "held", Due: 2, Block: []byte{}}))
	stepTo(t, s, 3)
	same(t, whole(tr).Systems[0].Windows, []Life{{Due: 2, Fate: "issued", Issued: 2}})
	check(t, s.Rollback(1))
	check(t, s.Accept(harvester.Verdict{System: "held", Due: 2}))
	stepTo(t, s, 2)
	same(t, fates(tr), []string{"cancelled"})
}

func TestTheOldestTicksAndWindowsGo(t *testing.T) {
	s, tr := traced(t, sim.Config{Systems: []harvester.System{{Name: "a", Width: 1, Run: func(context.Context, *harvester.Window) error { return nil }}}})
	stepTo(t, s, MaxTicks+10)
	line := whole(tr)
	same(t, []cadence.Tick{line.Ticks[0].Tick, line.Systems[0].Windows[0].View}, []cadence.Tick{11, 11})
	same(t, []int{len(tr.lanes[0].index), tr.shelf.size}, []int{MaxWindows, MaxTicks * blockOverhead})
	same(t, must(tr.Window(WindowQuery{System: "a", View: 10})).Gone, true)
	same(t, len(must(tr.Timeline(TimelineQuery{100, 101})).Systems[0].Windows), 3)
}

func TestABadRangeIsRefused(t *testing.T) {
	_, tr := traced(t, sim.Config{})
	for _, q := range []TimelineQuery{{1, 0}, {0, MaxSpan}, {math.MinInt64, math.MaxInt64}} {
		if _, err := tr.Timeline(q); err == nil {
			t.Errorf("%v was taken", q)
		}
	}
	for _, q := range []TimelineQuery{{-9, 5}, {math.MaxInt64, math.MaxInt64}} {
		same(t, must(tr.Timeline(q)).Ticks, []Step{})
	}
}
