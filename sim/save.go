package sim

import (
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/save"
)

// Rules returns what another simulation must share with this one to agree with it.
func (s *Sim) Rules() save.Rules { return slices.Clone(s.rules) }

// Save copies the current state, with as much of its past as the lookbacks, the
// open windows and the realms read. Steps can go on meanwhile.
func (s *Sim) Save() (*save.File, error) {
	return s.capture(func(newest cadence.Tick) cadence.Tick { return newest })
}

// SaveAt is Save for a tick that a rollback could reach.
func (s *Sim) SaveAt(tick cadence.Tick) (*save.File, error) {
	return s.capture(func(cadence.Tick) cadence.Tick { return tick })
}

func (s *Sim) capture(choose func(newest cadence.Tick) cadence.Tick) (*save.File, error) {
	w := s.chain.World()
	systems, trailed := w.Harvesters.(runner), w.Lookback()+s.chain.Deepest()
	missing := func(tick cadence.Tick) error {
		return fmt.Errorf("cannot save tick %d: it is not in the history; Config.History sets its length", tick)
	}
	// Only the state itself says how old its jobs are, so the pin takes the most.
	pin, err := w.Store.Pin(max(systems.MostReach(), trailed), func(oldest, newest cadence.Tick) (cadence.Tick, error) {
		tick := choose(newest)
		if tick < oldest || tick > newest {
			return 0, missing(tick)
		}
		return tick, nil
	})
	if err != nil {
		return nil, err
	}
	defer w.Store.Release(pin)
	tick, oldest := pin.Newest().Tick, pin.Oldest().Tick
	needed := tick - cadence.Tick(systems.Reach(pin.Newest()))
	if max(needed, w.Origin) < oldest {
		return nil, missing(tick)
	}
	return capture(w, pin, max(oldest, min(needed, tick-cadence.Tick(trailed))))
}

// Open is New from a save: Config.Setup is not called, and the save's seed takes
// the place of Config.Seed. The changes are as for Load.
func Open(config Config, file *save.File) (s *Sim, changes []string, err error) {
	s, err = start(config, func(s *Sim, c *core) (err error) {
		changes, err = s.restore(c, file)
		c.systems.Succeed(nil)
		return err
	})
	return s, changes, err
}

// Load makes a save the current state, or on an error changes nothing. Realms and
// a busy worker carry on from there, and open windows run again.
//
// The save may be of an earlier version of the game. Then changes says, a line
// each, what was added, dropped or renamed, and the hashes are new ones.
func (s *Sim) Load(file *save.File) (changes []string, err error) {
	c, err := s.newCore()
	if err != nil {
		return nil, err
	}
	if changes, err = s.restore(c, file); err != nil {
		return nil, err
	}
	s.stepping.Lock()
	defer s.stepping.Unlock()
	if s.closed {
		return nil, ErrClosed
	}
	s.abandon()
	c.systems.Succeed(s.systems)
	s.probe.Move(c.world.Store.Newest().Tick, true)
	s.adopt(c)
	s.announce(Loaded, nil)
	return changes, nil
}

func (s *Sim) restore(c *core, file *save.File) (changes []string, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = archive.Damaged("its state is impossible: %w", state.Recovered(value))
		}
	}()
	changes, err = restore(file, c.world, s.config.Renames, func(tick cadence.Tick, last bool) error {
		if now := c.clock.In(nil); now.Tick != tick || now.Seed != c.world.Seed {
			return fmt.Errorf("the clock of tick %d is wrong", tick)
		}
		if err := c.physics.Reindex(c.world.Store.Newest(), last); err != nil || !last {
			return err
		}
		if err := c.ticklites.Reindex(); err != nil {
			return err
		}
		return c.ticklites.Setup(tick, c.systems.Setup)
	})
	if err != nil {
		return nil, err
	}
	return changes, c.systems.CheckViews()
}
