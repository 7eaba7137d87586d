// Package sim builds a simulation and steps it.
//
// Describe the game in a [Config] and call [New]. Then step by hand with
// [Sim.Step] or [Sim.StepWait], or let a busy worker keep time with [Sim.Start].
// Read the world from any goroutine through [Sim.Pin] or [Sim.Realm].
//
// The same rules and inputs give the same [Sim.Hash] at every tick, whatever the
// number of workers, the timing of outside systems, or the queries anyone made.
package sim

import (
	"errors"
	"sync"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/crew"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/ticklite"
)

// ErrClosed is the error of stepping a simulation after Close.
var ErrClosed = errors.New("the simulation is closed: make a new one")

// Sim is one simulation. It shares nothing with others in the process. Its
// methods are safe from any goroutine, but must not be called from a ticklite.
type Sim struct {
	config Config
	world  *state.World
	chain  *shadow.Chain

	// stepping guards the live state and everything below.
	stepping  sync.Mutex
	clock     *store.Cell[clock]
	ticklites *ticklite.Scheduler
	physics   *physics.World
	systems   *harvester.Runner
	worker    *Worker
	closed    bool
}

// clock is the state that belongs to no other part. Previous links each hash to
// the one before, so equal hashes also vouch for the past that a view can read.
type clock struct {
	Tick     cadence.Tick
	Seed     uint64
	Previous uint64
}

// New builds state 0 and starts the windows that are open there. The error names
// every bad field and definition. Call Close when done.
func New(config Config) (*Sim, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	s := &Sim{config: config.withDefaults()}
	var err error
	if s.world, err = state.NewWorld(s.config.Seed, s.config.Rate); err != nil {
		return nil, err
	}
	s.world.Crew = crew.New(s.config.Workers)
	if err = s.install(); err == nil {
		err = s.setup()
	}
	if err != nil {
		s.world.Crew.Close()
		return nil, err
	}
	s.systems.Narrow(s.config.FrameRate, func(system string, why error) {
		s.config.Logger.Warn("a system may stall the tick", "system", system, "reason", why)
	})
	s.commit(clock{Seed: s.config.Seed})
	return s, nil
}

func (s *Sim) install() error {
	w, c := s.world, &s.config
	s.chain = shadow.NewChain(w, c.History)
	var problems [5]error
	s.clock, problems[0] = store.NewCell[clock](w.Store, store.Spec{Name: "clock"})
	s.ticklites, problems[1] = ticklite.NewScheduler(w, c.InputLookback)
	s.physics, problems[2] = physics.NewWorld(w, c.Physics)
	problems[3] = w.Install(c.Definitions)
	s.systems, problems[4] = harvester.NewRunner(w, s.chain, c.Systems, c.Clock, c.Jitter)
	if err := errors.Join(problems[:]...); err != nil {
		return err
	}
	// The oldest tick in the history may lie in a window, whose view reads its
	// own past: the lookback, or the events since the window before.
	width := s.systems.Widest()
	w.Store.Retain(c.History + width + max(w.Lookback(), width, 1))
	return nil
}

func (s *Sim) setup() error {
	return s.ticklites.Setup(func(w *ticklite.Writer) {
		s.systems.Setup(w)
		if s.config.Setup != nil {
			s.config.Setup(w)
		}
		s.physics.Settle()
	})
}

// Tick returns the number of steps taken.
func (s *Sim) Tick() cadence.Tick {
	tick, _ := s.world.Store.Latest()
	return tick
}

// Hash returns the hash of the current state and, through it, of all before. To
// get a tick with its hash while another goroutine steps, pin a view.
func (s *Sim) Hash() uint64 {
	_, hash := s.world.Store.Latest()
	return hash
}

// Pin returns a view of the current state. Release it when done.
func (s *Sim) Pin() (*shadow.View, error) {
	now, _ := s.chain.Realm(0)
	return now.Pin()
}

// PinAt returns a view of a tick up to Config.History back. Release it when done.
func (s *Sim) PinAt(tick cadence.Tick) (*shadow.View, error) { return s.chain.PinAt(tick) }

// Realm returns a read-only world that trails by lag ticks, up to Config.History.
func (s *Sim) Realm(lag int) (*shadow.Realm, error) { return s.chain.Realm(lag) }

// Systems returns the totals of each outside system, by name.
func (s *Sim) Systems() []harvester.Stats {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	return s.systems.Stats()
}

// Close stops the busy worker, cancels the systems and waits for every goroutine
// to end. The error names any system that outlasts its Timeout. Views stay
// readable, and calling it again does nothing.
func (s *Sim) Close() error {
	s.stepping.Lock()
	worker, closed := s.worker, s.closed
	s.closed = true
	s.stepping.Unlock()
	if closed {
		return nil
	}
	if worker != nil {
		_ = worker.Stop() // its own Wait still has the error
	}
	s.world.Crew.Close()
	return s.systems.Close()
}
