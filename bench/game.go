package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
)

// systemNamed gives a config a list of systems of its own, and points into it.
func systemNamed(config *sim.Config, name string) (*harvester.System, error) {
	config.Systems = slices.Clone(config.Systems)
	var names []string
	for i, system := range config.Systems {
		if system.Name == name || name == "" && len(config.Systems) == 1 {
			return &config.Systems[i], nil
		}
		names = append(names, system.Name)
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("the game has no outside system: add one to Config.Systems")
	case name == "":
		return nil, fmt.Errorf("the game has %d systems: name one of %q", len(names), names)
	}
	return nil, fmt.Errorf("the game has no system %.64q: name one of %q", name, names)
}

// vet refuses a game that sim.New would, without running its systems.
func vet(config sim.Config, willRun bool) error {
	config.Systems, config.Logger = slices.Clone(config.Systems), slog.New(slog.DiscardHandler)
	for i, system := range config.Systems {
		switch {
		case system.Inbox != nil && willRun:
			return fmt.Errorf("system %q has an Inbox, which a sweep cannot serve: give it a Run that calls the same code, "+
				"or use only modelled think times on the simulated clock", system.Name)
		case system.Inbox != nil:
			config.Systems[i].Inbox = new(harvester.Inbox)
		case system.Run != nil:
			config.Systems[i].Run = func(context.Context, *harvester.Window) error { return nil }
		}
		config.Systems[i].Snapshot, config.Systems[i].Restore = nil, nil
	}
	s, err := sim.New(config)
	if err != nil {
		return err
	}
	return s.Close()
}

// apply puts a config, and its system of a name, under the setting.
func (s setting) apply(config *sim.Config, name string) (*harvester.System, error) {
	system, err := systemNamed(config, name)
	if err != nil {
		return nil, err
	}
	config.Rate, config.Jitter, config.Follower = s.rate, 0, false
	config.Logger = slog.New(slog.DiscardHandler) // narrow cadences are tried on purpose
	if config.Clock == nil {
		config.Clock = cadence.SystemClock()
	}
	system.Width, system.Lag, system.Offset = s.width, s.lag, system.Offset%s.width
	system.Timeout = cmp.Or(system.Timeout, harvester.DefaultTimeout)
	if system.MaxAge != 0 {
		system.MaxAge = max(system.MaxAge, s.width)
	}
	return system, nil
}

// liveGame is a simulation of the game itself, with its system's calls observed.
type liveGame struct {
	*sim.Sim
	sweeper  *sweeper
	clock    cadence.Clock
	system   harvester.System
	returned chan struct{}
}

func (s *sweeper) start(config sim.Config, system *harvester.System) (g *liveGame, err error) {
	g = &liveGame{sweeper: s, clock: config.Clock, system: *system, returned: make(chan struct{}, 1)}
	system.Run = func(ctx context.Context, w *harvester.Window) error {
		defer nudge(g.returned)
		return g.system.Run(ctx, w)
	}
	g.Sim, err = sim.New(config)
	return g, err
}

func nudge(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// awaitSystem waits for the window that the last step opened, if it opened one.
// A system that hangs is left for the gate to report.
func (g *liveGame) awaitSystem(ctx context.Context) {
	if since := int(g.Tick()) - g.system.Offset - g.system.Lag; since < 0 || since%g.system.Width != 0 {
		return
	}
	timeout, stop := g.clock.After(g.system.Timeout)
	defer stop()
	select {
	case <-g.returned:
	case <-timeout:
		return
	case <-ctx.Done():
	}
	// The window closes just after Run returns, and a step before then would drop it.
	open := func(s harvester.Stats) bool { return s.System == g.system.Name && s.Open > 0 }
	for began := g.clock.Now(); ctx.Err() == nil && g.clock.Now()-began < g.system.Timeout && slices.ContainsFunc(g.Stats(), open); {
		runtime.Gosched()
	}
}

// warmUp steps through the first window, which may have a program to start and is
// not measured.
func (g *liveGame) warmUp(ctx context.Context) error {
	for int(g.Tick()) < g.system.Offset+g.system.Width {
		g.awaitSystem(ctx)
		if err := cmp.Or(context.Cause(ctx), g.StepWait(ctx, g.sweeper.Inputs(g.Tick())...)); err != nil {
			return err
		}
	}
	return nil
}
