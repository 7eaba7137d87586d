package lockstep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/sim"
)

// game is what a session knows of its simulation before there is one.
type game struct {
	config sim.Config
	// probe is a closed, empty simulation with the game's rules.
	probe *sim.Sim
	owned []harvester.System // by name, which is the order on the wire
}

func newGame(config sim.Config) (*game, error) {
	config.Follower = true
	config.Definitions, config.Systems = slices.Clone(config.Definitions), slices.Clone(config.Systems)
	g := &game{config: config}

	// The real systems must see no window but the room's, and be closed only once.
	config.Setup, config.Logger, config.Systems = nil, slog.New(slog.DiscardHandler), nil
	for _, system := range g.config.Systems {
		if system.Mode == harvester.Owned {
			g.owned = append(g.owned, system)
		}
		if (system.Run == nil) != (system.Inbox == nil) {
			system.Run, system.Inbox = func(context.Context, *harvester.Window) error { return nil }, nil
		}
		if system.Snapshot != nil && system.Restore != nil {
			system.Snapshot, system.Restore = nil, nil
		}
		system.Close = nil
		config.Systems = append(config.Systems, system)
	}
	slices.SortFunc(g.owned, func(a, b harvester.System) int { return cmp.Compare(a.Name, b.Name) })
	var err error
	if g.probe, err = sim.New(config); err != nil {
		return nil, err
	}
	return g, g.probe.Close()
}

func widthOf(system *harvester.System) int { return cmp.Or(system.Width, cadence.DefaultWidth) }

func (g *game) describe(hello *wire.Hello) {
	for _, rule := range g.probe.Rules() {
		hello.Rules = append(hello.Rules, wire.Rule(rule))
	}
	for _, system := range g.owned {
		hello.Systems = append(hello.Systems, wire.System{Name: system.Name, Width: widthOf(&system), Offset: system.Offset})
	}
}

// under returns the simulation's settings in a room. Its history covers the
// prediction, and a second's wait for the room to agree on a hash.
func (g *game) under(terms wire.Terms) sim.Config {
	config := g.config
	config.Seed = terms.Seed
	config.History = max(config.History, terms.Depth+max(terms.Rate, sim.DefaultHistory))
	return config
}

// reach returns the most ticks from an owned system's view to its effect.
func reach(system *harvester.System) int {
	width := widthOf(system)
	if system.Late != harvester.Defer {
		return width
	}
	return cmp.Or(system.MaxAge, harvester.DefaultMaxAge*width) / width * width
}

func reachSetting(system *harvester.System, least int) string {
	if width := widthOf(system); system.Late == harvester.Defer {
		return fmt.Sprintf("MaxAge to %d or more", (least+width-1)/width*width)
	}
	return fmt.Sprintf("Width to %d or more", least)
}

// checkBudgets refuses a delay at which an owner would have to decide on a window
// before it has started.
func (g *game) checkBudgets(delay int) error {
	var problems []error
	for _, system := range g.owned {
		if ticks := reach(&system); ticks <= system.Lag+delay {
			problems = append(problems, fmt.Errorf(
				"owned system %q has no budget: of the %d ticks from its view to its effect, its Lag takes %d and the input delay %d; set its %s, or lower those",
				system.Name, ticks, system.Lag, delay, reachSetting(&system, system.Lag+delay+1)))
		}
	}
	return errors.Join(problems...)
}

// warnings lists the systems that prediction may run twice, or starve.
func (g *game) warnings(delay, depth int) (warnings []error) {
	for _, system := range g.config.Systems {
		switch {
		case system.Mode == harvester.Mirrored && system.Lag < depth:
			warnings = append(warnings, fmt.Errorf(
				"system %q has Lag %d, below the prediction depth of %d, so a rollback may run it again and stall: set Lag to %d and, to keep its budget, Width to %d",
				system.Name, system.Lag, depth, depth, widthOf(&system)+depth-system.Lag))
		case system.Mode == harvester.Owned && reach(&system) <= depth+delay:
			warnings = append(warnings, fmt.Errorf(
				"owned system %q sees only confirmed ticks, so it has no budget while prediction is at its depth of %d with an input delay of %d: set its %s",
				system.Name, depth, delay, reachSetting(&system, depth+delay+1)))
		}
	}
	return warnings
}
