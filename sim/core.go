package sim

import (
	"errors"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/ticklite"
)

// core is the state and the parts that run on it. A load fills a new one, so a
// load that fails leaves the old one as it was.
type core struct {
	world     *state.World
	clock     *store.Cell[clock]
	ticklites scheduler
	physics   physicsWorld
	systems   runner
	// floor is the earliest tick that a rollback can reach.
	floor cadence.Tick
	// confirmed is the last tick that Confirm moved the floor to, or 0.
	confirmed cadence.Tick
}

// clock is the state that belongs to no other part. Previous links each hash to
// the one before, so equal hashes also vouch for the past that a view can read.
type clock struct {
	Tick     cadence.Tick
	Seed     uint64
	Previous uint64
}

func (s *Sim) newCore() (*core, error) {
	config := &s.config
	w, err := state.NewWorld(config.Seed, config.Rate)
	if err != nil {
		return nil, err
	}
	w.Crew, w.Store.Crew = s.crew, s.crew
	c := &core{world: w}
	var problems [5]error
	c.clock, problems[0] = store.NewCell[clock](w.Store, store.Spec{Name: "clock"})
	_, problems[1] = hook.NewScheduler(w, config.InputLookback)
	_, problems[2] = newPhysics(w, config.Physics)
	_, problems[3] = newRunner(w, config.Systems, hook.Local{
		Clock: config.Clock, Logger: config.Logger, Jitter: config.Jitter, Follower: config.Follower,
	})
	problems[4] = w.Install(config.Definitions)
	if err := errors.Join(problems[:]...); err != nil {
		return nil, err
	}
	c.ticklites, c.physics, c.systems = w.Ticklites.(scheduler), w.Physics.(physicsWorld), w.Harvesters.(runner)
	config.declare(w)
	s.chain.Retain(w, c.systems.MostReach())
	return c, nil
}

func (c *Config) declare(w *state.World) {
	p := &c.Physics
	w.Declare("version", "%s", c.Version)
	w.Declare("rate", "%d", c.Rate)
	w.Declare("gravity", "%v %v", p.Gravity.X, p.Gravity.Y)
	w.Declare("sleep", "%t", !p.NoSleep)
	w.Declare("physics lookback", "%d", p.Lookback)
	w.Declare("solver", "%s", p.Solver.Name())
	w.Declare("solver revision", "%d", p.Solver.Revision())
	if floats := solve.Fingerprint(p.Solver); floats != 0 {
		w.Declare("float fingerprint", "%016x", floats)
	}
}

// setup makes state 0.
func (s *Sim) setup(c *core) error {
	err := c.ticklites.Setup(0, func(w *ticklite.Writer) {
		c.systems.Setup(w)
		if s.config.Setup != nil {
			s.config.Setup(w)
		}
		c.physics.Settle()
	})
	if err == nil {
		c.clock.Edit().Seed = c.world.Seed
		c.world.Store.Commit()
	}
	return err
}

// adopt makes a core that has a committed state the simulation's own.
func (s *Sim) adopt(c *core) {
	s.core, c.floor = c, c.world.Store.Newest().Tick
	s.chain.Follow(c.world)
	c.systems.Open(c.floor)
	c.systems.Finalize(c.floor)
}
