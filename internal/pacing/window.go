package pacing

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
)

// ErrNarrow marks the error of [Window.CheckWide] for a cadence that is valid
// but not wide, which deserves a warning and not a refusal.
var ErrNarrow = errors.New("cadence: not wide")

// Window is the cadence of an outside system. Its windows start at the ticks
// S = Offset + k*Width, for k >= 0. The system sees state S, is triggered once
// state S+Lag exists, and takes effect in the step that makes S+Width.
type Window struct {
	Width  int // ticks from observation to effect, at most cadence.MaxWidth; 0 means cadence.DefaultWidth
	Lag    int // ticks from observation to trigger, below Width
	Offset int // the start of the first window, below Width
}

// WithDefaults returns w with a zero Width replaced by cadence.DefaultWidth.
func (w Window) WithDefaults() Window {
	w.Width = cmp.Or(w.Width, cadence.DefaultWidth)
	return w
}

// Check returns an error if a field is out of range.
func (w Window) Check() error {
	w = w.WithDefaults()
	switch {
	case w.Width < 1 || w.Width > cadence.MaxWidth:
		return fmt.Errorf("cadence: Width %d is out of range: use 1 to %d, or 0 for %d", w.Width, cadence.MaxWidth, cadence.DefaultWidth)
	case w.Lag < 0 || w.Lag >= w.Width:
		return fmt.Errorf("cadence: Lag %d does not fit Width %d: use 0 to %d", w.Lag, w.Width, w.Width-1)
	case w.Offset < 0 || w.Offset >= w.Width:
		return fmt.Errorf("cadence: Offset %d does not fit Width %d: use 0 to %d", w.Offset, w.Width, w.Width-1)
	}
	return nil
}

// Start returns the start s of the window with s <= t < s+Width. There is none
// before Offset. w must pass [Window.Check].
func (w Window) Start(t cadence.Tick) (s cadence.Tick, ok bool) {
	if t < cadence.Tick(w.Offset) {
		return 0, false
	}
	return t - (t-cadence.Tick(w.Offset))%cadence.Tick(w.WithDefaults().Width), true
}

// Budget returns the time that the system has for one window, which is
// Width-Lag tick periods, rounded down. It is 0 if rate is not positive.
func (w Window) Budget(rate int) time.Duration {
	return periods(w.WithDefaults().Width-w.Lag, rate)
}

// CheckWide returns nil if the budget lasts at least two frames at frameRate,
// the lowest expected (0 means cadence.DefaultFrameRate). A system served once a frame
// then always gets a whole frame. Otherwise the error wraps [ErrNarrow] and
// gives the least wide Width, or says which argument is out of range.
func (w Window) CheckWide(rate, frameRate int) error {
	if err := cmp.Or(w.Check(), CheckRate(rate)); err != nil {
		return err
	}
	frameRate = cmp.Or(frameRate, cadence.DefaultFrameRate)
	if frameRate < 1 || frameRate > cadence.MaxFrameRate {
		return fmt.Errorf("cadence: a frame rate of %d is out of range: use 1 to %d, or 0 for %d",
			frameRate, cadence.MaxFrameRate, cadence.DefaultFrameRate)
	}
	w = w.WithDefaults()
	wide := w.Lag + (2*rate+frameRate-1)/frameRate
	if w.Width >= wide {
		return nil
	}
	remedy := fmt.Sprintf("use Width %d or more", wide)
	if wide > cadence.MaxWidth {
		remedy = fmt.Sprintf("that needs Width %d, over the limit of %d, so lower the Lag or the tick rate", wide, cadence.MaxWidth)
	}
	return fmt.Errorf("%w: Width %d with Lag %d at %d Hz leaves %v, less than two frames at %d fps: %s",
		ErrNarrow, w.Width, w.Lag, rate, w.Budget(rate).Round(time.Microsecond), frameRate, remedy)
}
