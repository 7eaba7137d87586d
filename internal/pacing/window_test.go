package pacing

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
)

// wantError checks that err mentions text, or is nil if text is empty.
func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if (err == nil) != (text == "") || err != nil && !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want %q", err, text)
	}
}

func TestCheck(t *testing.T) {
	for w, text := range map[Window]string{
		{}: "", {1, 0, 0}: "", {0, 7, 7}: "", {cadence.MaxWidth, 1023, 1023}: "",
		{-1, 0, 0}: "Width -1", {cadence.MaxWidth + 1, 0, 0}: "1 to 1024",
		{0, 8, 0}: "Lag 8", {4, -1, 0}: "Lag -1", {4, 0, 4}: "Offset 4", {4, 0, -1}: "Offset -1",
	} {
		wantError(t, w.Check(), text)
	}
	for rate, text := range map[int]string{1: "", cadence.MaxRate: "", 0: "1 to 1000", -1: "-1 Hz", cadence.MaxRate + 1: "1001 Hz"} {
		wantError(t, CheckRate(rate), text)
	}
}

func TestStart(t *testing.T) {
	for _, w := range []Window{{}, {1, 0, 0}, {5, 2, 3}, {0, 0, 7}} {
		want, started, next := cadence.Tick(0), false, cadence.Tick(w.Offset)
		for tick := cadence.Tick(-20); tick < 50; tick++ {
			if tick == next {
				want, started, next = tick, true, next+cadence.Tick(w.WithDefaults().Width)
			}
			if s, ok := w.Start(tick); s != want || ok != started {
				t.Fatalf("%+v.Start(%d) = %d, %t; want %d, %t", w, tick, s, ok, want, started)
			}
		}
	}
	if s, _ := (Window{Offset: 3}).Start(1 << 40); s != 1<<40-5 {
		t.Errorf("Start(2^40) = %d", s)
	}
}

func TestBudget(t *testing.T) {
	got := [...]time.Duration{Window{}.Budget(120), Window{Lag: 4}.Budget(100), Window{Width: cadence.MaxWidth}.Budget(1), Window{}.Budget(0)}
	if want := [...]time.Duration{66_666_666, 40 * time.Millisecond, 1024 * time.Second, 0}; got != want {
		t.Errorf("budgets are %v, want %v", got, want)
	}
}

func TestCheckWideNamesTheLeastWidth(t *testing.T) {
	for _, c := range []struct{ lag, rate, frameRate, least int }{
		{0, 120, 0, 4}, {4, 120, 0, 8}, {0, 120, 30, 8}, {0, 1000, 60, 34}, {2, 128, 60, 7},
	} {
		wantError(t, Window{Width: c.least, Lag: c.lag}.CheckWide(c.rate, c.frameRate), "")
		err := Window{Width: c.least - 1, Lag: c.lag}.CheckWide(c.rate, c.frameRate)
		wantError(t, err, fmt.Sprintf("use Width %d ", c.least))
		if !errors.Is(err, ErrNarrow) {
			t.Errorf("%v is not ErrNarrow", err)
		}
	}
	wantError(t, Window{}.CheckWide(1000, 1), "over the limit of 1024")
	for text, err := range map[string]error{
		"Lag 9": Window{Lag: 9}.CheckWide(120, 0), "0 Hz": Window{}.CheckWide(0, 0),
		"frame rate of -1": Window{}.CheckWide(120, -1), "1 to 10000": Window{}.CheckWide(120, cadence.MaxFrameRate+1),
	} {
		wantError(t, err, text)
		if errors.Is(err, ErrNarrow) {
			t.Errorf("%v counts as a mere warning", err)
		}
	}
}
