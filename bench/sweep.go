package bench

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/pacing"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Limits of a [Sweep].
const (
	MaxThinks = 8
	MaxSeries = 256  // rates times Lags times think times
	MaxTrials = 4096 // series times Widths, before any search between them
	MaxTicks  = 1_000_000
)

const (
	simulatedTicks = 12_000
	realTicks      = 600
)

// Sweep says what to measure. Every combination of rate, Lag and think time is a
// [Series], with a [Trial] for each Width. The zero value is usable.
type Sweep struct {
	// System names the system. A game that has only one needs no name.
	System string
	// Rates and Lags are by default the game's and the system's own.
	Rates, Lags []int
	// Widths that are not above a Lag are skipped for that Lag. With none, the
	// sweep doubles Width-Lag up to a quarter of a second, and then bisects to find
	// the narrowest Width that meets the budget.
	Widths []int
	// Thinks are by default Own and one example of each model.
	Thinks []Think
	// Budget is the share of ticks, from 0 to 1, that may be stalled or missed.
	Budget float64

	// RealTime runs the game on the busy worker, by its Config.Clock. A window then
	// takes the longer of its modelled time and the system's own.
	//
	// Otherwise a gate and a pacer run on a simulated clock, in an empty world. The
	// game runs only for Own: once for each rate, to record the times of its steps
	// and windows, which the trials play back.
	RealTime bool
	// Ticks is the length of a trial: by default 12,000, or 600 in real time.
	Ticks int64
	// Seed keys the modelled think times.
	Seed uint64
	// Step is how long a step takes on the simulated clock, unless the think time is Own.
	Step time.Duration
	// CatchUp and Inputs are as in sim.WorkerConfig. Each run starts at tick 0.
	CatchUp int
	Inputs  func(from cadence.Tick) []ticklite.Input

	// Progress is called on the caller's goroutine, at the start of each trial and
	// often during it. A search between Widths raises the total.
	Progress func(done, total int, doing string)
}

func (s Sweep) withDefaults(rate, lag int) Sweep {
	const ms = time.Millisecond
	s.Rates, s.Lags, s.Widths = sortedOr(s.Rates, rate), sortedOr(s.Lags, lag), sortedOr(s.Widths)
	if len(s.Thinks) == 0 {
		s.Thinks = []Think{Own(), Fixed(20 * ms), Jittery(5*ms, 40*ms), HeavyTailed(10*ms, 60*ms), Framed(cadence.DefaultFrameRate, 0)}
	}
	if s.RealTime {
		s.Ticks = cmp.Or(s.Ticks, realTicks)
	}
	s.Ticks = cmp.Or(s.Ticks, simulatedTicks)
	if s.Progress == nil {
		s.Progress = func(int, int, string) {}
	}
	if s.Inputs == nil {
		s.Inputs = func(cadence.Tick) []ticklite.Input { return nil }
	}
	return s
}

func sortedOr(list []int, otherwise ...int) []int {
	if len(list) == 0 {
		return otherwise
	}
	return slices.Compact(slices.Sorted(slices.Values(list)))
}

func (s Sweep) check() error {
	_, catchUp := pacing.NewPacer(cadence.DefaultRate, s.CatchUp, 0)
	problems := []error{
		inRange("a tick rate", 1, cadence.MaxRate, s.Rates...),
		inRange("a Width", 1, cadence.MaxWidth, s.Widths...),
		inRange("a Lag", 0, cadence.MaxWidth-1, s.Lags...),
		inRange("a tick count", 1, MaxTicks, s.Ticks),
		inRange("a stall budget", 0, 1, s.Budget),
		inRange("a step time", 0, MaxThink, s.Step),
		catchUp,
	}
	for _, think := range s.Thinks {
		problems = append(problems, think.check())
	}
	if err := errors.Join(problems...); err != nil {
		return err
	}
	switch series := len(s.Rates) * len(s.Lags) * min(len(s.Thinks), MaxThinks); {
	case len(s.Thinks) > MaxThinks:
		return fmt.Errorf("there are %d think times, and the limit is %d: split the sweep", len(s.Thinks), MaxThinks)
	case series > MaxSeries:
		return fmt.Errorf("the rates, Lags and think times make %d series, and the limit is %d: split the sweep", series, MaxSeries)
	case s.trials() > MaxTrials:
		return fmt.Errorf("the sweep has %d trials, and the limit is %d: use fewer Widths, or split it", s.trials(), MaxTrials)
	case s.trials() == 0:
		return fmt.Errorf("no Width is above a Lag, so there is nothing to measure: use a Width of %d or more, or a lower Lag", s.Lags[0]+1)
	case s.RealTime && s.Step != 0:
		return errors.New("a step time is for the simulated clock, and real steps take their own: leave it out")
	}
	if widest := slices.Max(s.widths(slices.Max(s.Rates), slices.Max(s.Lags))); s.Ticks < int64(widest) {
		return fmt.Errorf("a trial of %d ticks holds no window of Width %d: use more ticks, or narrower Widths", s.Ticks, widest)
	}
	return nil
}

func inRange[T int | int64 | float64 | time.Duration](what string, least, most T, values ...T) error {
	for _, value := range values {
		if inside := value >= least && value <= most; !inside { // which also refuses NaN
			return fmt.Errorf("%s of %v is out of range: use %v to %v", what, value, least, most)
		}
	}
	return nil
}

// widths returns the Widths that a series starts with, in rising order. Some may
// not be above the Lag.
func (s Sweep) widths(rate, lag int) (widths []int) {
	if len(s.Widths) > 0 {
		return s.Widths
	}
	for ticks := 1; ticks/2 < max(rate/4, 4); ticks *= 2 {
		widths = append(widths, min(lag+ticks, cadence.MaxWidth))
	}
	return slices.Compact(widths)
}

func (s Sweep) trials() (count int) {
	for _, rate := range s.Rates {
		for _, lag := range s.Lags {
			for _, width := range s.widths(rate, lag) {
				if width > lag {
					count += len(s.Thinks)
				}
			}
		}
	}
	return count
}
