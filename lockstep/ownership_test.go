package lockstep_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/netsim"
	"github.com/shadowtick/shadowtick/lockstep"
)

func TestAnOwnerIsWarnedOnceForEachRunOfFailedWindows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		errDizzy := errors.New("dizzy")
		system := harvester.System{Name: "mind", Mode: harvester.Owned, Width: 10, Run: func(_ context.Context, w *harvester.Window) error {
			if slices.Contains([]cadence.Tick{20, 30, 40, 60, 70}, w.Due()) {
				return errDizzy
			}
			return nil
		}}
		tb := newTable(t, 1, netsim.Conditions{}, lockstep.Config{Game: toy(system)})
		tb.afterTurn = func(*peer) { synctest.Wait() }
		peers := tb.seat(2)
		tb.playTo(90)
		var ticks []cadence.Tick
		for _, e := range append(peers[0].heard(lockstep.Warning), peers[1].heard(lockstep.Warning)...) {
			if ticks = append(ticks, e.Tick); e.System != "mind" || !errors.Is(e.Err, errDizzy) {
				t.Errorf("the warning is %+v", e)
			}
		}
		if !slices.Equal(ticks, []cadence.Tick{20, 60}) {
			t.Errorf("there were warnings for ticks %v, want 20 and 60", ticks)
		}
	})
}
