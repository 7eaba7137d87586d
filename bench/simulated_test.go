package bench

import (
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/shadowtick/shadowtick/harvester"
)

func always(d time.Duration) Spread { return Spread{d, d, d} }

// Each trial is 100 windows of Width 4, with ticks of 10 ms.
func TestClosedForms(t *testing.T) {
	for name, test := range map[string]struct {
		late        harvester.Late
		lag         int
		think, step time.Duration
		catchUp     int
		want        Trial
	}{
		"just under the budget":   {think: 40*ms - 1, want: Trial{Blocks: 100, Delay: always(40 * ms), Speed: 1}},
		"at the budget, with Lag": {lag: 2, think: 20 * ms, want: Trial{Blocks: 100, Delay: always(40 * ms), Speed: 1}},
		"just over: with no Lag, each stall adds to the last": {think: 40*ms + 1, want: Trial{
			Blocks: 100, Delay: always(40*ms + 1), Lateness: Spread{0, 96, 100}, Stalled: 0.25, Speed: 1,
		}},
		"just over: the Lag catches up": {lag: 2, think: 21 * ms, want: Trial{
			Blocks: 100, Delay: Spread{40 * ms, 40 * ms, 41 * ms}, Lateness: Spread{0, ms, ms}, Stalled: 0.25, Speed: 4000.0 / 4001,
		}},
		"a step eats into the budget": {lag: 2, think: 20 * ms, step: 3 * ms, want: Trial{
			Blocks: 100, Delay: Spread{40 * ms, 40 * ms, 46 * ms}, Lateness: Spread{0, 3 * ms, 3 * ms}, Stalled: 0.25, Speed: 4000.0 / 4006,
		}},
		// Of the 7 ticks that fall due in a stall, the pacer keeps 2.
		"far over: the catch-up is bounded": {think: 100 * ms, catchUp: 2, want: Trial{
			Blocks: 100, Delay: always(100 * ms), Lateness: Spread{0, 80 * ms, 80 * ms}, Stalled: 0.25, Speed: 0.4,
		}},
		"dropped":  {late: harvester.Drop, think: 40*ms + 1, want: Trial{Missed: 0.25, Speed: 1}},
		"deferred": {late: harvester.Defer, think: 40*ms + 1, want: Trial{Blocks: 50, Delay: always(80 * ms), Missed: 0.125, Speed: 1}},
	} {
		system := harvester.System{Name: "ai", Run: idle, Late: test.late}
		if test.late != harvester.Wait {
			system.Mode = harvester.Owned
		}
		got := measure(t, gameOf(system), Sweep{
			Widths: []int{4}, Lags: []int{test.lag}, Thinks: []Think{Fixed(test.think)}, Ticks: 400, Step: test.step, CatchUp: test.catchUp,
		}).Series[0].Trials[0]
		if test.want.Width, test.want.Ticks = 4, 400; test.want.Blocks > 0 {
			test.want.Think = always(test.think)
		}
		if diff := cmp.Diff(test.want, got, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestJitterStallsAsOftenAsItPassesTheBudget(t *testing.T) {
	sweep := Sweep{Widths: []int{4}, Lags: []int{1}, Thinks: []Think{Jittery(0, 40*ms)}, Ticks: 8000, Seed: 1}
	report := measure(t, plainGame, sweep)
	if got := report.Series[0].Trials[0].Stalled; math.Abs(got-0.25/4) > 0.007 {
		t.Errorf("%v of ticks stalled, want one in a quarter of the windows", got)
	}
	if diff := cmp.Diff(report, measure(t, plainGame, sweep), sameThink); diff != "" {
		t.Errorf("one seed gave two results:\n%s", diff)
	}
	if sweep.Seed++; cmp.Equal(report.Series, measure(t, plainGame, sweep).Series, sameThink) {
		t.Error("two seeds gave one result")
	}
}
