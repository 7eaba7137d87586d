package pacing

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
)

func newWaiter(t testing.TB, clock cadence.Clock, spin time.Duration) *Waiter {
	t.Helper()
	w, err := NewWaiter(clock, spin)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestWaiterOnAManualClock(t *testing.T) {
	clock := cadence.NewManualClock()
	w, interrupt, reached := newWaiter(t, clock, 0), make(chan struct{}), make(chan bool)
	go func() {
		reached <- w.Wait(10*ms, interrupt)
		reached <- w.Wait(Never, interrupt)
	}()
	for _, d := range []time.Duration{10*ms - 1, 1} {
		wantError(t, clock.AwaitWaiters(t.Context(), 1), "")
		clock.Advance(d)
	}
	if !<-reached {
		t.Error("the deadline was reported as an interrupt")
	}
	wantError(t, clock.AwaitWaiters(t.Context(), 1), "")
	close(interrupt)
	over, cancel := context.WithCancel(t.Context())
	cancel()
	if <-reached || clock.AwaitWaiters(over, 1) == nil {
		t.Error("the interrupt was missed, or left its alarm set")
	}
	if w.Wait(0, interrupt) || !w.Wait(0, nil) {
		t.Error("a past deadline must be reached at once, unless interrupted")
	}
}

// creepingClock moves a microsecond each time it is read, and sleeps in no time.
type creepingClock struct {
	now    time.Duration
	sleeps int
	woke   time.Duration
}

func (c *creepingClock) Now() time.Duration {
	c.now += time.Microsecond
	return c.now
}

func (c *creepingClock) After(d time.Duration) (<-chan time.Time, func()) {
	c.now += d
	c.sleeps, c.woke = c.sleeps+1, c.now
	rung := make(chan time.Time)
	close(rung)
	return rung, func() {}
}

func TestWaiterSleepsThenSpins(t *testing.T) {
	clock := new(creepingClock)
	w := newWaiter(t, clock, 0)
	w.spin = 2 * ms
	if !w.Wait(10*ms, nil) || clock.sleeps != 1 || clock.woke != 8*ms || clock.now != 10*ms {
		t.Errorf("got %+v, want one sleep until 8ms and a spin until 10ms", *clock)
	}
}

func TestWaiterNapsThroughMostOfTheSpin(t *testing.T) {
	clock, naps := new(creepingClock), 0
	w := newWaiter(t, clock, 0)
	w.spin, w.nap = 2*ms, func(d time.Duration) {
		if naps++; naps == 1 {
			d /= 2 // cut short by a signal
		}
		clock.now += d
		clock.woke = clock.now
	}
	if !w.Wait(10*ms, nil) || clock.sleeps != 1 || naps != 2 || clock.woke != 10*ms-napMargin || clock.now != 10*ms {
		t.Errorf("got %+v after %d naps, want one sleep, two naps and a spin of %v", *clock, naps, napMargin)
	}
}

func TestOnlyTheSystemClockSpins(t *testing.T) {
	for spin, want := range map[time.Duration]time.Duration{0: DefaultSpin, ms: ms, cadence.NoSpin: 0} {
		if runtime.GOARCH == "wasm" {
			want = 0
		}
		system, other := newWaiter(t, cadence.SystemClock(), spin), newWaiter(t, new(creepingClock), spin)
		if system.spin != want || other.spin != 0 {
			t.Errorf("asked for %v: spins are %v and %v, want %v and 0", spin, system.spin, other.spin, want)
		}
		if naps := spin == 0 && runtime.GOOS == "linux"; (system.nap != nil) != naps || other.nap != nil {
			t.Errorf("asked for %v: only the default, on Linux's system clock, should nap", spin)
		}
	}
	for _, bad := range []time.Duration{-ms, cadence.MaxSpin + 1} {
		_, err := NewWaiter(cadence.SystemClock(), bad)
		wantError(t, err, "out of range")
	}
}

func TestSystemClockInVirtualTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := cadence.SystemClock()
		w := newWaiter(t, clock, cadence.NoSpin)
		rung, stop := clock.After(time.Minute)
		defer stop()
		<-rung
		interrupt := make(chan struct{})
		time.AfterFunc(time.Minute, func() { close(interrupt) })
		if w.Wait(Never, interrupt) || clock.Now() != 2*time.Minute {
			t.Errorf("interrupted at %v, want 2m", clock.Now())
		}
		if !w.Wait(time.Hour, nil) || clock.Now() != time.Hour {
			t.Errorf("woke at %v, want 1h", clock.Now())
		}
	})
}

func TestPacedLoopDoesNotAllocate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock, interrupt := cadence.SystemClock(), make(chan struct{})
		w, p := newWaiter(t, clock, cadence.NoSpin), newPacer(t, cadence.DefaultRate, 0, clock.Now())
		allocations := testing.AllocsPerRun(119, func() {
			w.Wait(p.Deadline(), interrupt)
			p.Take(clock.Now())
		})
		if allocations != 0 || clock.Now() != time.Second {
			t.Errorf("120 ticks took %v, with %v allocations each", clock.Now(), allocations)
		}
	})
}

// BenchmarkLateness runs at the default rate in real time.
func BenchmarkLateness(b *testing.B) {
	for _, spin := range []time.Duration{cadence.NoSpin, 0, DefaultSpin} {
		b.Run(map[time.Duration]string{cadence.NoSpin: "sleep", 0: "default", DefaultSpin: "spin"}[spin], func(b *testing.B) {
			clock := cadence.SystemClock()
			w, err := NewWaiter(clock, spin)
			p, pacerErr := NewPacer(cadence.DefaultRate, 0, clock.Now())
			if err := cmp.Or(err, pacerErr); err != nil {
				b.Fatal(err)
			}
			lateness := make([]time.Duration, b.N)
			for i := range lateness {
				w.Wait(p.Deadline(), nil)
				lateness[i], _ = p.Take(clock.Now())
			}
			slices.Sort(lateness)
			b.ReportMetric(float64(lateness[b.N/2]), "p50-ns")
			b.ReportMetric(float64(lateness[b.N*99/100]), "p99-ns")
		})
	}
}
