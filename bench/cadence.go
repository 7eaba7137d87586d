// Package bench measures what a cadence costs, to choose a system's Width and Lag.
//
// [Cadence] runs a [Sweep] over tick rates, Widths, Lags and think times, in real
// time or on a simulated clock. Its [Report] gives the delay from observation to
// effect, the lateness of ticks, the stalls, and the narrowest Width that meets a
// budget of stalls: as a table, as JSON or as a plot.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
)

// Cadence measures one system of a game. It calls game for each simulation that
// it builds, and ignores the Config's Jitter, Follower and Logger.
//
// If ctx ends or the game fails, the report holds what was measured until then.
func Cadence(ctx context.Context, game func() sim.Config, sweep Sweep) (Report, error) {
	if game == nil {
		return Report{}, errors.New("game is nil: pass a function that returns the game's sim.Config")
	}
	config := game()
	system, err := systemNamed(&config, sweep.System)
	if err != nil {
		return Report{}, err
	}
	sweep = sweep.withDefaults(cmp.Or(config.Rate, cadence.DefaultRate), system.Lag)
	sweep.System = system.Name
	if err := cmp.Or(vet(config, sweep.RealTime || slices.Contains(sweep.Thinks, Own())), sweep.check()); err != nil {
		return Report{}, err
	}
	s := &sweeper{Sweep: sweep, game: game, system: *system, total: sweep.trials(), recordings: map[int]recording{}}
	report := Report{System: system.Name, RealTime: s.RealTime, Ticks: s.Ticks, Seed: s.Seed, Budget: s.Budget, Series: []Series{}}
	for _, rate := range s.Rates {
		for _, lag := range s.Lags {
			for _, think := range s.Thinks {
				series := Series{Rate: rate, Lag: lag, Think: think, Trials: []Trial{}}
				err := s.fill(ctx, &series)
				if err == nil || len(series.Trials) > 0 {
					report.Series = append(report.Series, series)
				}
				if err != nil {
					report.Incomplete = true
					return report, err
				}
			}
		}
	}
	return report, nil
}

// sweeper is a sweep in progress.
type sweeper struct {
	Sweep
	game        func() sim.Config
	system      harvester.System  // as the game has it
	recordings  map[int]recording // by rate
	done, total int
}

// setting is what one trial runs under.
type setting struct {
	rate, width, lag int
	think            Think
}

func (s setting) String() string {
	return fmt.Sprintf("%d Hz, Lag %d, think %v, Width %d", s.rate, s.lag, s.think, s.width)
}

// fill runs the trials of a series.
func (s *sweeper) fill(ctx context.Context, series *Series) error {
	tooNarrow := series.Lag
	try := func(width int) error {
		at := setting{series.Rate, width, series.Lag, series.Think}
		trial, err := s.try(ctx, at)
		if trial.Ticks > 0 {
			series.Trials = append(series.Trials, trial)
			slices.SortFunc(series.Trials, func(a, b Trial) int { return cmp.Compare(a.Width, b.Width) })
		}
		switch {
		case err != nil:
			return fmt.Errorf("at %v: %w", at, err)
		case series.Narrowest != 0 && width > series.Narrowest:
		case trial.Stalled+trial.Missed <= s.Budget:
			series.Narrowest = width
		default:
			tooNarrow = width
		}
		return nil
	}
	for _, width := range s.widths(series.Rate, series.Lag) {
		if width <= series.Lag {
			series.Skipped = append(series.Skipped, width)
		} else if err := try(width); err != nil {
			return err
		}
	}
	for len(s.Widths) == 0 && series.Narrowest > tooNarrow+1 {
		s.total++
		if err := try((tooNarrow + series.Narrowest) / 2); err != nil {
			return err
		}
	}
	return nil
}

func (s *sweeper) try(ctx context.Context, at setting) (Trial, error) {
	doing := at.String()
	progress := func() { s.Progress(s.done, s.total, doing) }
	if progress(); ctx.Err() != nil {
		return Trial{}, context.Cause(ctx)
	}
	defer func() { s.done++ }()
	if s.RealTime {
		return s.inRealTime(ctx, at, progress)
	}
	return s.simulated(ctx, at, progress)
}
