package abi

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/hosted"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

const oneThread = runtime.GOARCH == "wasm"

// metaScene is the key of Meta from which the shadowtick command makes a file's game again.
const metaScene = "shadowtick.scene"

// plan is what one world is made from. Its systems serve no other.
type plan struct {
	era     *era
	config  sim.Config
	systems systems
	meta    map[string]string // of saves and replays
	// onCaller says that steps make callbacks, which only a caller's thread may.
	onCaller bool
}

// planOf returns a plan for a new world of a game. options may be nil.
func planOf(h Game, options *Options) (*plan, error) { return draw(h, options, false) }

// draw is planOf for a world that may be a follower, which runs no owned system.
func draw(h Game, options *Options, follower bool) (p *plan, err error) {
	var o Options
	if options != nil {
		o = *options
	}
	if err := o.check(); err != nil {
		return nil, err
	}
	err = withGame(h, func(g *game) error {
		parsed, err := g.runnable(follower)
		if err == nil {
			p = g.plan(parsed, o)
		}
		return err
	})
	return p, err
}

func (g *game) runnable(follower bool) (*scene.Scene, error) {
	parsed, err := g.read(func(r scene.Registry) (*scene.Scene, error) { return scene.Parse(g.scene.name, g.scene.source, r) })
	switch {
	case err != nil:
		return nil, err
	case g.scene.allowExec:
		return parsed.AllowExec(g.scene.folder), nil
	}
	if err := parsed.CheckExec(follower); err != nil {
		return nil, fmt.Errorf("%w, or in C set allow_exec in st_game_scene_file", err)
	}
	return parsed, nil
}

func (g *game) plan(parsed *scene.Scene, o Options) *plan {
	p := &plan{era: g.era, config: parsed.Config(), onCaller: o.CallbacksOnCaller == 1 && g.callsBack}
	c := &p.config
	g.rules.apply(c)
	for _, more := range g.supplied {
		c.Version = strings.TrimSpace(c.Version + " " + more.version)
	}
	// Of any other game, the command would say that the file's rules are wrong, and not that it lacks the code.
	if g.onlyScene() && g.rules == (Rules{Seed: g.rules.Seed, Solver: g.rules.Solver}) {
		p.meta = map[string]string{metaScene: string(g.scene.source)}
	}
	setups := slices.Concat([]func(*ticklite.Writer){c.Setup}, g.setups)
	c.Setup = func(w *ticklite.Writer) {
		for _, setup := range setups {
			setup(w)
		}
	}

	// The host also serves a system that the Go program gave an inbox.
	served := slices.Clone(g.systems)
	for _, s := range c.Systems {
		if s.Inbox != nil && !g.names[claim{"system", s.Name}] {
			served = append(served, hostSystem(s, !s.Inbox.SameGoroutine && !oneThread))
		}
	}
	p.systems = hostSystems(c, served)

	c.Workers, c.History, c.Jitter = int(o.Workers), int(o.History), time.Duration(o.JitterUs)*time.Microsecond
	c.Clock, c.Logger = cadence.SystemClock(), logger
	if oneThread {
		c.Workers = 1
	}
	if p.onCaller {
		*c = hosted.OnCaller(*c)
	}
	return p
}

func (o Options) check() error {
	const maxJitter = uint32(sim.MaxJitter / time.Microsecond)
	switch {
	case o.Workers > sim.MaxWorkers || o.History > sim.MaxHistory || o.JitterUs > maxJitter:
		return fmt.Errorf("st_options has workers %d, history %d and jitter_us %d: use up to %d, %d and %d", o.Workers, o.History, o.JitterUs, sim.MaxWorkers, sim.MaxHistory, maxJitter)
	case o.Reserved != Options{}.Reserved:
		return fmt.Errorf("st_options has reserved %v: leave it zero", o.Reserved)
	}
	return checkFlag("callbacks_on_caller", o.CallbacksOnCaller)
}

func (r Rules) apply(c *sim.Config) {
	c.Seed = cmp.Or(r.Seed, c.Seed)
	c.Rate = cmp.Or(int(r.Rate), c.Rate)
	c.InputLookback = cmp.Or(int(r.InputLookback), c.InputLookback)
	c.Physics.Gravity = cmp.Or(r.Gravity, c.Physics.Gravity)
	c.Physics.Lookback = cmp.Or(int(r.PhysicsLookback), c.Physics.Lookback)
	c.Physics.NoSleep = c.Physics.NoSleep || r.NoSleep == 1
	if r.Solver == Chipmunk {
		c.Physics.Solver = chipmunk.Solver()
	}
}
