package cadence

import (
	"context"
	"errors"
	"math"
	"sync"
	"testing"
	"time"
)

const ms = time.Millisecond

func TestManualClockRingsWhatIsDue(t *testing.T) {
	clock := NewManualClock()
	clock.Advance(time.Hour)
	atOnce, _ := clock.After(-ms)
	soon, stopSoon := clock.After(ms)
	stopped, stop := clock.After(ms)
	never, _ := clock.After(math.MaxInt64)
	stop()
	stop()
	check := func(want [4]int) {
		t.Helper()
		if got := [4]int{len(atOnce), len(soon), len(stopped), len(never)}; got != want {
			t.Fatalf("at %v the channels hold %v, want %v", clock.Now(), got, want)
		}
	}
	check([4]int{1, 0, 0, 0})
	clock.Advance(ms - 1)
	clock.Advance(-time.Hour)
	check([4]int{1, 0, 0, 0})
	clock.Advance(1)
	stopSoon()
	check([4]int{1, 1, 0, 0})

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := clock.AwaitWaiters(ctx, 1); err != nil {
		t.Error(err)
	}
	if err := clock.AwaitWaiters(ctx, 2); !errors.Is(err, context.Canceled) {
		t.Errorf("with one wait pending, awaiting two gave %v", err)
	}
}

func TestManualClockWakesManyGoroutines(t *testing.T) {
	clock := NewManualClock()
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			rung, stop := clock.After(ms)
			defer stop()
			<-rung
			if clock.Now() != ms {
				t.Errorf("woken at %v", clock.Now())
			}
		})
	}
	if err := clock.AwaitWaiters(t.Context(), 8); err != nil {
		t.Error(err)
	}
	clock.Advance(ms)
	group.Wait()
}
