package pacing

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
)

const ms = time.Millisecond

func newPacer(t *testing.T, rate, catchUp int, now time.Duration) *Pacer {
	t.Helper()
	p, err := NewPacer(rate, catchUp, now)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// wantTicks takes every tick due at now, and checks how late each is and the deadline left.
func wantTicks(t *testing.T, p *Pacer, now, deadline time.Duration, lateness ...time.Duration) {
	t.Helper()
	var got []time.Duration
	for late, ok := p.Take(now); ok; late, ok = p.Take(now) {
		got = append(got, late)
	}
	if !slices.Equal(got, lateness) || p.Deadline() != deadline {
		t.Fatalf("at %v: lateness %v, then deadline %v; want %v, %v", now, got, p.Deadline(), lateness, deadline)
	}
}

func TestPacerMatchesTheFormulaUnderJitter(t *testing.T) {
	const start = time.Hour
	r := rand.New(rand.NewPCG(1, 2))
	for _, rate := range []time.Duration{1, 7, 60, 120, 144, 997, cadence.MaxRate} {
		p, now := newPacer(t, int(rate), 0, start), start
		for n := time.Duration(1); n <= 20000; n++ {
			due := start + (n*time.Second+rate-1)/rate
			if got := p.Deadline(); got != due {
				t.Fatalf("%d Hz: tick %d is due at %v, want %v", rate, n, got, due)
			}
			if now < due {
				if _, ok := p.Take(due - 1); ok {
					t.Fatalf("%d Hz: tick %d came early", rate, n)
				}
			}
			now = max(now, due+time.Duration(r.Int64N(int64(4*time.Second/rate))*r.Int64N(2)))
			if late, ok := p.Take(now); !ok || late != now-due {
				t.Fatalf("%d Hz: tick %d: Take = %v, %t; want %v late", rate, n, late, ok, now-due)
			}
		}
	}
}

func TestPacerDropsTheOldestAndKeepsItsPhase(t *testing.T) {
	p := newPacer(t, 100, 3, 0)
	wantTicks(t, p, 30*ms, 40*ms, 20*ms, 10*ms, 0)
	wantTicks(t, p, 134*ms, 140*ms, 24*ms, 14*ms, 4*ms)
	wantTicks(t, p, 50*ms, 140*ms) // time going backward counts as standing still
	if p.Dropped() != 7 {
		t.Errorf("dropped %d ticks, want 7", p.Dropped())
	}
}

func TestPacerPause(t *testing.T) {
	p := newPacer(t, 100, 0, 0)
	p.Resume(2 * ms)
	p.Pause(14 * ms)
	p.Pause(500 * ms)
	wantTicks(t, p, 900*ms, Never)
	if !p.Paused() {
		t.Error("not paused")
	}
	p.Resume(1000 * ms)
	wantTicks(t, p, 1000*ms, 1006*ms, 4*ms)
	if p.Paused() || p.Dropped() != 0 {
		t.Errorf("after Resume: paused %t, dropped %d", p.Paused(), p.Dropped())
	}
}

func TestPacerScale(t *testing.T) {
	p := newPacer(t, 100, 0, 0)
	wantError(t, p.SetScale(4*ms, fixed.Half), "")
	wantTicks(t, p, 4*ms, 16*ms)
	wantTicks(t, p, 17*ms, 36*ms, ms)
	wantError(t, p.SetScale(26*ms, fixed.Int(5)), "")
	wantTicks(t, p, 29*ms, 31*ms, 2*ms, 0)
	for _, bad := range []fixed.Q32{0, 2, -fixed.One, cadence.MinScale - 1, cadence.MaxScale + 1} {
		wantError(t, p.SetScale(time.Hour, bad), "time scale")
	}
	wantTicks(t, p, 30*ms, 31*ms)
	if p.Scale() != fixed.Int(5) {
		t.Errorf("the scale is %v, want 5", p.Scale())
	}
}

func TestPacerAtItsLimits(t *testing.T) {
	fast := newPacer(t, cadence.MaxRate, 1, 0)
	wantError(t, fast.SetScale(0, cadence.MaxScale), "")
	const seconds = 200 * 365 * 86400
	wantTicks(t, fast, seconds*time.Second, seconds*time.Second+977, 0)
	if want := int64(seconds*1000*1024 - 1); fast.Dropped() != want {
		t.Errorf("dropped %d ticks, want %d", fast.Dropped(), want)
	}
	slow := newPacer(t, 1, cadence.MaxCatchUp, 0)
	wantError(t, slow.SetScale(0, cadence.MinScale), "")
	if late, _ := slow.Take(2 * cadence.MaxCatchUp * 1024 * time.Second); late != (cadence.MaxCatchUp-1)*1024*time.Second {
		t.Errorf("the oldest tick is %v late", late)
	}
	for text, args := range map[string][2]int{"0 Hz": {0, 0}, "-1 ticks": {1, -1}, "1 to 10000": {1, cadence.MaxCatchUp + 1}} {
		_, err := NewPacer(args[0], args[1], 0)
		wantError(t, err, text)
	}
}
