package main

import (
	"cmp"
	"fmt"
	"log/slog"
	"time"

	"github.com/shadowtick/shadowtick/sim"
)

// simFlags are the flags of every command that builds one simulation.
type simFlags struct {
	Seed    *uint64       `placeholder:"N" help:"Key for random numbers, in place of the scene's."`
	Solver  string        `placeholder:"NAME" help:"Physics solver: ${solvers} (default ${defaultSolver})."`
	Workers int           `placeholder:"N" help:"Goroutines that share a step (default: one for each CPU, up to 8)."`
	Jitter  time.Duration `placeholder:"20ms" help:"Delay every outside system by a truly random time up to this."`
}

// build applies the flags to a config, and makes the simulation.
func (f *simFlags) build(env *environment, config sim.Config) (*sim.Sim, error) {
	solver, err := solverNamed(f.Solver)
	err = cmp.Or(err, flagUpTo("workers", f.Workers, sim.MaxWorkers), flagUpTo("jitter", f.Jitter, sim.MaxJitter))
	if err != nil {
		return nil, err
	}
	if f.Seed != nil {
		config.Seed = *f.Seed
	}
	config.Physics.Solver, config.Workers, config.Jitter = solver, f.Workers, f.Jitter
	config.Logger = slog.New(slog.NewTextHandler(env.stderr, &slog.HandlerOptions{ReplaceAttr: withoutTime}))
	return sim.New(config)
}

func withoutTime(_ []string, a slog.Attr) slog.Attr {
	if a.Key == slog.TimeKey {
		return slog.Attr{}
	}
	return a
}

func flagUpTo[T int | int64 | time.Duration](flag string, value, most T) error {
	if value < 0 || value > most {
		return fmt.Errorf("--%s %v is out of range: use 0 to %v", flag, value, most)
	}
	return nil
}
