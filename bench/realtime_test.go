package bench

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// virtual gives a game the bubble's clock, wrapped so that nothing spins on it.
func virtual(game func() sim.Config) func() sim.Config {
	return func() sim.Config {
		config := game()
		config.Clock = struct{ cadence.Clock }{cadence.SystemClock()}
		return config
	}
}

func TestBothClocksAgreeExactly(t *testing.T) {
	for _, system := range []harvester.System{
		{Offset: 7}, {Mode: harvester.Owned}, {Mode: harvester.Owned, Late: harvester.Drop}, {Mode: harvester.Owned, Late: harvester.Defer, MaxAge: 8},
	} {
		synctest.Test(t, func(t *testing.T) {
			system.Name, system.Run = "ai", idle
			game := virtual(gameOf(system))
			sweep := Sweep{
				Widths: []int{2, 5}, Lags: []int{0, 1}, Ticks: 100, Seed: 3, CatchUp: 5,
				Thinks: []Think{Fixed(23*ms + 1), Jittery(5*ms, 60*ms), HeavyTailed(10*ms, 300*ms), Framed(60, 0)},
			}
			simulated := measure(t, game, sweep)
			sweep.RealTime = true
			if diff := cmp.Diff(simulated.Series, measure(t, game, sweep).Series, sameThink); diff != "" {
				t.Errorf("%+v (-simulated +real):\n%s", system, diff)
			}
		})
	}
}

func TestOwnThinkTime(t *testing.T) {
	for _, realTime := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			slow := harvester.System{Name: "slow", Run: func(_ context.Context, w *harvester.Window) error {
				if time.Sleep(33 * ms); w.Tick() == 0 {
					time.Sleep(time.Second) // as a program that starts
				}
				return nil
			}}
			asked := cadence.Tick(0)
			series := measure(t, virtual(gameOf(harvester.System{Name: "other", Run: idle}, slow)), Sweep{
				System: "slow", Thinks: []Think{Own()}, RealTime: realTime, Ticks: 64,
				Inputs: func(from cadence.Tick) []ticklite.Input { asked = max(asked, from); return nil },
			}).Series[0]
			if series.Narrowest != 4 || series.Trials[0].Think != always(33*ms) || asked < 64 {
				t.Errorf("real time %t: got %+v, with inputs up to tick %d", realTime, series, asked)
			}
		})
	}
}

func TestAFailingSystemEndsTheSweep(t *testing.T) {
	broken := errors.New("broken")
	for _, late := range []harvester.Late{harvester.Wait, harvester.Drop} {
		for _, realTime := range []bool{false, true} {
			synctest.Test(t, func(t *testing.T) {
				game := gameOf(harvester.System{Name: "ai", Mode: harvester.Owned, Late: late, Run: func(_ context.Context, w *harvester.Window) error {
					if w.Tick() >= 20 {
						return broken
					}
					return nil
				}})
				report, err := Cadence(t.Context(), virtual(game), Sweep{Widths: []int{4}, RealTime: realTime})
				if !errors.Is(err, broken) || !strings.Contains(err.Error(), "Width 4") || !report.Incomplete {
					t.Errorf("Late %d, real time %t: got %+v, %v", late, realTime, report, err)
				}
			})
		}
	}
}

func TestInterruptInRealTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 1505*ms)
		defer cancel()
		report, err := Cadence(ctx, virtual(plainGame), Sweep{Widths: []int{2, 4, 8}, Thinks: []Think{Fixed(ms)}, RealTime: true, Ticks: 100})
		if trials := report.Series[0].Trials; !errors.Is(err, context.DeadlineExceeded) || len(trials) != 2 || trials[1].Ticks != 50 {
			t.Errorf("got %+v, %v", report, err)
		}
	})
}
