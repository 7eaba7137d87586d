package bench

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
)

const ms = time.Millisecond

var sameThink = cmp.Comparer(func(a, b Think) bool { return a == b })

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func idle(context.Context, *harvester.Window) error { return nil }

// gameOf returns a game whose ticks last 10 ms.
func gameOf(systems ...harvester.System) func() sim.Config {
	return func() sim.Config { return sim.Config{Rate: 100, Workers: 1, Systems: systems} }
}

var plainGame = gameOf(harvester.System{Name: "ai", Run: idle})

func measure(t *testing.T, game func() sim.Config, sweep Sweep) Report {
	t.Helper()
	report, err := Cadence(t.Context(), game, sweep)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func widthsOf(series Series) (widths []int) {
	for _, trial := range series.Trials {
		widths = append(widths, trial.Width)
	}
	return widths
}

func TestSearchFindsTheNarrowestWidth(t *testing.T) {
	var done, total int
	report := measure(t, plainGame, Sweep{
		Rates: []int{100, 50}, Lags: []int{0, 3}, Thinks: []Think{Fixed(0), Fixed(105 * ms), Fixed(time.Second)}, Ticks: 70,
		Progress: func(d, n int, _ string) { done, total = d, n },
	})
	var got []int
	trials := 0
	for _, series := range report.Series {
		got, trials = append(got, series.Narrowest), trials+len(series.Trials)
	}
	if want := []int{1, 6, 0, 4, 9, 0, 1, 11, 0, 4, 14, 0}; !slices.Equal(got, want) {
		t.Errorf("the narrowest Widths are %v, want %v", got, want)
	}
	if got, want := widthsOf(report.Series[7]), []int{1, 2, 4, 8, 10, 11, 12, 16, 32}; !slices.Equal(got, want) {
		t.Errorf("tried %v, want %v", got, want)
	}
	if done != trials-1 || total != trials {
		t.Errorf("progress ended at %d of %d, with %d trials", done, total, trials)
	}
}

func TestBudgetAndSkippedWidths(t *testing.T) {
	for budget, want := range map[float64]int{0: 10, 0.19: 10, 0.2: 5, 0.25: 4} {
		series := measure(t, plainGame, Sweep{
			Widths: []int{10, 4, 5, 2, 4}, Lags: []int{2, 10}, Thinks: []Think{Fixed(65 * ms)}, Ticks: 100, Budget: budget,
		}).Series
		if series[0].Narrowest != want || !slices.Equal(series[0].Skipped, []int{2}) || !slices.Equal(widthsOf(series[0]), []int{4, 5, 10}) {
			t.Errorf("a budget of %v gave %+v, want Width %d", budget, series[0], want)
		}
		if len(series[1].Skipped) != 4 || len(series[1].Trials) != 0 {
			t.Errorf("no Width fits Lag 10, but got %+v", series[1])
		}
	}
}

func TestInterruptKeepsWhatWasMeasured(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	report, err := Cadence(ctx, plainGame, Sweep{
		Widths: []int{1, 4, 8}, Thinks: []Think{Fixed(15 * ms), Fixed(0)}, Ticks: 500,
		Progress: func(done, _ int, _ string) {
			if calls += done; calls == 3 {
				cancel()
			}
		},
	})
	if !errors.Is(err, context.Canceled) || !report.Incomplete || len(report.Series) != 1 {
		t.Fatalf("got %+v, %v", report, err)
	}
	series := report.Series[0]
	if len(series.Trials) != 2 || series.Trials[0].Ticks != 500 || series.Trials[1].Ticks != 65 || series.Narrowest != 0 {
		t.Errorf("got %+v, want a whole trial and a part that is not the answer", series)
	}
	if text := report.String(); !strings.Contains(text, "only 65 ticks") || !strings.Contains(text, "incomplete") || !strings.Contains(text, "not known") {
		t.Errorf("the table hides the interrupt:\n%s", text)
	}
}

func TestGamesThatAreRefused(t *testing.T) {
	a, b := harvester.System{Name: "a", Run: idle}, harvester.System{Name: "b", Inbox: new(harvester.Inbox)}
	for _, test := range []struct {
		game         func() sim.Config
		system, want string
	}{
		{nil, "", "game is nil"},
		{gameOf(), "", "no outside system"},
		{gameOf(a, b), "", `name one of ["a" "b"]`},
		{gameOf(a), "c", `no system "c"`},
		{gameOf(a, b), "a", `"b" has an Inbox`},
		{gameOf(harvester.System{Name: "a"}), "", "Run is nil"},
	} {
		if report, err := Cadence(t.Context(), test.game, Sweep{System: test.system}); err == nil || !strings.Contains(err.Error(), test.want) || report.Incomplete {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
	hosted := measure(t, gameOf(a, b), Sweep{System: "b", Thinks: []Think{Framed(50, 0)}, Ticks: 1000})
	if got := hosted.Series[0].Narrowest; got != 4 {
		t.Errorf("a host at 50 fps needs Width %d, want the 4 ticks of two frames", got)
	}
}
