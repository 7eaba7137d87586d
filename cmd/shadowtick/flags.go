package main

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
)

// simFlags are the flags of every command that builds one simulation.
type simFlags struct {
	Seed    *uint64       `placeholder:"N" help:"${seedHelp}"`
	Solver  string        `placeholder:"NAME" help:"${solverHelp}"`
	Workers int           `placeholder:"N" help:"Goroutines that share a step (default: one for each CPU, up to 8)."`
	Jitter  time.Duration `placeholder:"20ms" help:"Delay every outside system by a truly random time up to this."`
}

// helpVars are the parts of the help that are worked out, or that a command replaces.
func helpVars() kong.Vars {
	names := solverNames()
	list := strings.Join(names, ", ")
	return kong.Vars{
		"solvers": list, "defaultSolver": names[0],
		"seedHelp":   "Key for random numbers, in place of the scene's. That of a save or a replay cannot be changed.",
		"solverHelp": fmt.Sprintf("Physics solver: %s (default %s). That of a save or a replay cannot be changed.", list, names[0]),
	}
}

// build applies the flags to a config, and makes the simulation.
func (f *simFlags) build(env *environment, config sim.Config) (*sim.Sim, error) {
	config, err := f.apply(env, config)
	if err != nil {
		return nil, err
	}
	return sim.New(config)
}

// open is build from a save.
func (f *simFlags) open(env *environment, config sim.Config, from *save.File) (s *sim.Sim, changes []string, err error) {
	flags, err := f.following(from.Info)
	if err == nil {
		config, err = flags.apply(env, config)
	}
	if err != nil {
		return nil, nil, err
	}
	return sim.Open(config, from)
}

// following returns the flags with a file's solver. It refuses those that the file
// contradicts.
func (f *simFlags) following(info save.Info) (simFlags, error) {
	flags := *f
	flags.Solver, _ = info.Rules.Get("solver")
	switch {
	case f.Seed != nil && *f.Seed != info.Seed:
		return flags, fmt.Errorf("its seed is %d: leave out --seed %d", info.Seed, *f.Seed)
	case !slices.Contains(solverNames(), flags.Solver):
		return flags, fmt.Errorf("its solver, %.128q, is not in this build: use the program that made it", flags.Solver)
	case f.Solver != "" && f.Solver != flags.Solver:
		return flags, fmt.Errorf("its solver is %s: leave out --solver %s", flags.Solver, f.Solver)
	}
	return flags, nil
}

func (f *simFlags) apply(env *environment, config sim.Config) (sim.Config, error) {
	solver, err := solverNamed(f.Solver)
	err = cmp.Or(err, flagUpTo("workers", f.Workers, sim.MaxWorkers), flagUpTo("jitter", f.Jitter, sim.MaxJitter))
	if err != nil {
		return config, err
	}
	if f.Seed != nil {
		config.Seed = *f.Seed
	}
	config.Physics.Solver, config.Workers, config.Jitter = solver, f.Workers, f.Jitter
	config.Logger = slog.New(slog.NewTextHandler(env.stderr, &slog.HandlerOptions{ReplaceAttr: withoutTime}))
	return config, nil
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
