package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shadowtick/shadowtick/bench"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/sim"
)

type benchCmd struct {
	Cadence cadenceCmd `cmd:"" help:"Measure delay and stalls by Width, and find the narrowest that meets a budget."`
}

type cadenceCmd struct {
	Scene    *string       `arg:"" optional:"" help:"Scene file. Without one, the built-in arena."`
	System   string        `placeholder:"NAME" help:"The system to measure, if the scene has several."`
	Rate     numbers       `placeholder:"60,120" help:"Tick rates (default: the game's)."`
	Width    numbers       `placeholder:"2-8,16" help:"Widths (default: search for the narrowest)."`
	Lag      numbers       `placeholder:"0,4" help:"Lags (default: the system's)."`
	Think    []bench.Think `placeholder:"TIME" help:"Think times (default own,fixed:20ms,jitter:5ms-40ms,tail:10ms-60ms,frame:60). A tail has a median and a p99; frame:60:5ms works for 5 ms of a frame."`
	Budget   share         `default:"0.1%" placeholder:"SHARE" help:"Share of ticks that may stall (default ${default})."`
	Realtime bool          `help:"Run the game on the busy worker, instead of on a simulated clock."`
	Ticks    *int          `placeholder:"N" help:"Steps in each trial (default 12000, or 600 with --realtime)."`
	Step     time.Duration `placeholder:"1ms" help:"How long a step takes on the simulated clock, with a modelled think time."`
	CatchUp  int           `placeholder:"N" help:"Most overdue ticks that are run back to back (default 8)."`
	Seed     *uint64       `placeholder:"N" help:"Key for think times, and for the game's random numbers in place of the scene's."`
	Solver   string        `placeholder:"NAME" help:"Physics solver: ${solvers} (default ${defaultSolver})."`
	Workers  int           `placeholder:"N" help:"Goroutines that share a step (default: one for each CPU, up to 8)."`
	Agents   *int          `placeholder:"N" help:"Agents in the arena (default 200)."`
	Exec     execFlag      `embed:""`
	SVG      *string       `placeholder:"FILE" help:"Also draw the results in this file."`
	JSON     bool          `help:"Print the results as one JSON object."`
}

func (c *cadenceCmd) Run(env *environment) error {
	sweep := bench.Sweep{
		System: c.System, Rates: c.Rate, Widths: c.Width, Lags: c.Lag, Thinks: c.Think, Budget: float64(c.Budget),
		RealTime: c.Realtime, Step: c.Step, CatchUp: c.CatchUp, Progress: trialReporter(env),
	}
	if c.Ticks != nil {
		if sweep.Ticks = int64(*c.Ticks); sweep.Ticks < 1 || sweep.Ticks > bench.MaxTicks {
			return fmt.Errorf("--ticks %d is out of range: use 1 to %d", sweep.Ticks, bench.MaxTicks)
		}
	}
	if c.Seed != nil {
		sweep.Seed = *c.Seed
	}
	if err := c.checkPlot(); err != nil {
		return err
	}
	game, err := c.game(env)
	if err != nil {
		return err
	}
	report, err := bench.Cadence(env.ctx, game, sweep)
	switch {
	case err != nil && env.ctx.Err() != nil && len(report.Series) == 0:
		err = errors.New("interrupted before anything was measured")
	case err != nil && env.ctx.Err() != nil:
		err = errors.New("interrupted: the results are those measured so far")
	case report.Incomplete:
		err = failedCheck{err}
	}
	if len(report.Series) == 0 {
		return err
	}
	return errors.Join(err, c.write(env, report))
}

func (c *cadenceCmd) game(env *environment) (func() sim.Config, error) {
	g, err := (&checkCmd{Scene: c.Scene, Agents: c.Agents}).game()
	runs := c.Realtime || len(c.Think) == 0 || slices.Contains(c.Think, bench.Own())
	if err == nil && runs {
		err = c.Exec.permit(&g)
	}
	if err != nil {
		return nil, err
	}
	config, err := (&simFlags{Seed: c.Seed, Solver: c.Solver, Workers: c.Workers}).apply(env, g.config)
	if len(config.Systems) == 0 && err == nil {
		fmt.Fprintln(env.stderr, `the scene has no outside system, so it is given one, "idle", that does nothing`)
		config.Systems = []harvester.System{{Name: "idle", Run: func(context.Context, *harvester.Window) error { return nil }}}
		g.scene = nil
	}
	return func() sim.Config {
		own := config
		if g.scene != nil {
			own.Systems = g.scene.Config().Systems // a program serves one simulation
		}
		return own
	}, err
}

// checkPlot refuses, before the sweep, what would lose a file or fail at its end.
func (c *cadenceCmd) checkPlot() error {
	switch {
	case c.SVG == nil:
		return nil
	case *c.SVG == "":
		return errors.New("--svg is empty: name a file")
	case c.Scene != nil && sameFile(*c.SVG, *c.Scene):
		return fmt.Errorf("--svg %s would overwrite the scene: name another file", *c.SVG)
	}
	trial := errors.New("only a trial")
	if err := archive.Replace(*c.SVG, func(io.Writer) error { return trial }); !errors.Is(err, trial) {
		return fmt.Errorf("--svg: %w", err)
	}
	return nil
}

func (c *cadenceCmd) write(env *environment, report bench.Report) (err error) {
	if c.SVG != nil {
		if err = archive.Replace(*c.SVG, report.WriteSVG); err != nil {
			err = fmt.Errorf("--svg: %w", err)
		}
	}
	if c.JSON {
		return errors.Join(err, writeJSON(env.stdout, report))
	}
	_, unwritten := fmt.Fprint(env.stdout, report)
	return errors.Join(err, unwritten)
}

// trialReporter prints the trial in hand at once, and then every second.
func trialReporter(env *environment) func(done, total int, doing string) {
	var reported time.Time
	return func(done, total int, doing string) {
		if time.Since(reported) >= time.Second {
			fmt.Fprintf(env.stderr, "trial %d of %d: %s\n", done+1, total, doing)
			reported = time.Now()
		}
	}
}

// numbers is a flag such as 2-8,16. Given again, it grows.
type numbers []int

func (n *numbers) UnmarshalText(text []byte) error {
	for item := range strings.SplitSeq(string(text), ",") {
		first, last, isRange := strings.Cut(strings.TrimSpace(item), "-")
		if !isRange {
			last = first
		}
		low, errLow := strconv.Atoi(first)
		high, errHigh := strconv.Atoi(last)
		if errLow != nil || errHigh != nil || low > high || high > cadence.MaxWidth {
			return fmt.Errorf("cannot use %.40q: write whole numbers up to %d and rising ranges, as in 2-8,16", item, cadence.MaxWidth)
		}
		for i := low; i <= high; i++ {
			*n = append(*n, i)
		}
	}
	return nil
}

// share is a flag such as 0.5% or 0.005.
type share float64

func (s *share) UnmarshalText(text []byte) error {
	number, isPercent := strings.CutSuffix(string(text), "%")
	if isPercent {
		number += "e-2" // dividing could land just under the share that was meant
	}
	value, err := strconv.ParseFloat(number, 64)
	if valid := err == nil && value >= 0 && value <= 1; !valid {
		return fmt.Errorf("cannot use %.40q: write 0%% to 100%%, or 0 to 1", text)
	}
	*s = share(value)
	return nil
}
