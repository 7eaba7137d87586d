// Package sim builds a simulation and steps it.
//
// Describe the game in a [Config] and call [New]. Then step by hand with
// [Sim.Step] or [Sim.StepWait], or let a busy worker keep time with [Sim.Start].
// [Sim.Begin] and [Sim.Continue] spread one step over several frames.
// Read the world from any goroutine through [Sim.Pin] or [Sim.Realm]. Go back
// with [Sim.Rollback], or with [Sim.Save] and [Sim.Load].
//
// The same rules, start state, inputs and owned systems' blocks give the same
// [Sim.Hash] at every tick, whatever the number of workers, the timing of mirrored
// systems, the queries anyone made, or the rollbacks and loads on the way.
package sim

import (
	"errors"
	"sync"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/crew"
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/shadow"
)

// ErrClosed is the error of changing a simulation after Close.
var ErrClosed = errors.New("the simulation is closed: make a new one")

// Sim is one simulation. It shares nothing with others in the process. Its
// methods are safe from any goroutine, but must not be called from a ticklite.
type Sim struct {
	config Config
	crew   *crew.Crew
	chain  chain
	rules  save.Rules

	// stepping guards the live state and everything below.
	stepping sync.Mutex
	*core
	spread   spread
	worker   *Worker
	watchers []*watcher
	probe    *probe.Probe // nil unless someone observes
	told     Progress     // keeps the memory of its lists
	closed   bool
}

// New builds state 0 and starts the windows that are open there. The error names
// every bad field and definition. Call Close when done.
func New(config Config) (*Sim, error) { return start(config, (*Sim).setup) }

// start gives a simulation its first state.
func start(config Config, fill func(*Sim, *core) error) (*Sim, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	config = config.withDefaults()
	s := &Sim{config: config, crew: crew.New(config.Workers), chain: hook.NewChain(config.History).(chain)}
	c, err := s.newCore()
	if err == nil {
		s.rules = c.world.Rules()
		err = fill(s, c)
	}
	if err != nil {
		s.crew.Close()
		return nil, err
	}
	c.systems.Warn(config.FrameRate)
	s.adopt(c)
	return s, nil
}

// Tick returns the number of the current state.
func (s *Sim) Tick() cadence.Tick {
	tick, _ := s.chain.World().Store.Latest()
	return tick
}

// Hash returns the hash of the current state and, through it, of all before. To
// get a tick with its hash while another goroutine steps, pin a view.
func (s *Sim) Hash() uint64 {
	_, hash := s.chain.World().Store.Latest()
	return hash
}

// Pin returns a view of the current state. Release it when done.
func (s *Sim) Pin() (*shadow.View, error) { return s.chain.PinNewest() }

// PinAt returns a view of a tick up to Config.History back. Release it when done.
func (s *Sim) PinAt(tick cadence.Tick) (*shadow.View, error) { return s.chain.PinAt(tick) }

// Realm returns a read-only world that trails by lag ticks, up to Config.History.
func (s *Sim) Realm(lag int) (*shadow.Realm, error) { return s.chain.Realm(lag) }

// Stats returns the figures of each outside system, and then of each kind of
// job, by name. Pass one to a slog.Logger to log them.
func (s *Sim) Stats() []harvester.Stats {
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
	s.crew.Close()
	return s.systems.Close()
}
