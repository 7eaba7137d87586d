package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
)

type checkCmd struct {
	Scene  *string       `arg:"" optional:"" help:"Scene file. Without one, the built-in arena."`
	Ticks  int64         `default:"300" placeholder:"N" help:"Steps in each trial (default ${default})."`
	Seed   uint64        `placeholder:"N" help:"Key for the game's random numbers, and for inputs, rollbacks and delays (default 0, which picks one)."`
	Solver string        `placeholder:"NAME" help:"Physics solver: ${solvers} (default ${defaultSolver})."`
	Agents *int          `placeholder:"N" help:"Agents in the arena (default 200)."`
	Jitter time.Duration `placeholder:"20ms" help:"In the trial of delays, also sleep a truly random time up to this."`
	Exec   execFlag      `embed:""`
	JSON   bool          `help:"Print the report as one JSON object."`
}

func (c *checkCmd) Run(env *environment) error {
	if c.Ticks < 1 || c.Ticks > simtest.MaxTicks {
		return fmt.Errorf("--ticks %d is out of range: use 1 to %d", c.Ticks, int64(simtest.MaxTicks))
	}
	g, err := c.game()
	if err == nil {
		err = c.Exec.permit(&g)
	}
	if err != nil {
		return err
	}
	return c.check(env, g)
}

func (c *checkCmd) game() (game, error) {
	switch {
	case c.Scene != nil && c.Agents != nil:
		return game{}, errors.New("--agents is for the built-in arena: leave out the flag or the scene")
	case c.Scene != nil:
		return loadGame(*c.Scene)
	case c.Agents == nil:
		return arenaGame(arena.DefaultAgents)
	case *c.Agents < 1:
		return game{}, fmt.Errorf("--agents %d is too few: use a positive count", *c.Agents)
	}
	return arenaGame(*c.Agents)
}

func (c *checkCmd) check(env *environment, g game) error {
	seed := c.Seed
	if seed == 0 {
		seed = 1 + rand.Uint64N(999_999_999)
	}
	config, err := (&simFlags{Seed: &seed, Solver: c.Solver, Jitter: c.Jitter}).apply(env, g.config)
	if err != nil {
		return err
	}
	reported := time.Now()
	options := simtest.Options{Ticks: c.Ticks, Seed: seed, Jitter: c.Jitter, Progress: func(trial string, tick cadence.Tick) {
		if time.Since(reported) >= progressPeriod {
			fmt.Fprintf(env.stderr, "%s: tick %d of %d\n", trial, tick, c.Ticks)
			reported = time.Now()
		}
	}}
	report, err := simtest.Run(env.ctx, func() sim.Config {
		own := config
		if g.scene != nil {
			own.Systems = g.scene.Config().Systems // a program serves one simulation
		}
		return own
	}, options)
	switch {
	case env.ctx.Err() != nil:
		return fmt.Errorf("interrupted, with seed %d", seed)
	case report.Finding != nil:
		err = failedCheck{errors.Join(fmt.Errorf("the check failed: to reproduce it, run the same command with --seed %d", seed), err)}
	case err != nil:
		return err
	}
	if c.JSON {
		return errors.Join(err, writeJSON(env.stdout, report))
	}
	// The report's own words for these name a remedy in Go.
	gaps := briefly("never given", report.NeverGiven) + briefly("never ran", report.NeverRan)
	report.NeverGiven, report.NeverRan = nil, nil
	_, unwritten := fmt.Fprintf(env.stdout, "%-14s %d\n%v%s", "seed", seed, report, gaps)
	return errors.Join(err, unwritten)
}

// briefly gives a line of a report, or nothing if there are no names.
func briefly(label string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("%-14s %s\n", label, strings.Join(names, ", "))
}
