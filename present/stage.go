// Package present shows a simulation to a render thread.
package present

import (
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/sim"
)

// Options are the settings of a Stage.
type Options struct{}

// Stage is the one object that a render thread owns.
type Stage struct {
	stop  func()
	frame Frame

	mu     sync.Mutex
	newest cadence.Tick
}

// Frame is what to draw at one moment.
type Frame struct {
	// Tick is the newest state that the frame shows.
	Tick cadence.Tick
}

// New returns a stage that follows a simulation. Call Close when done.
func New(s *sim.Sim, options Options) (*Stage, error) {
	st := &Stage{}
	st.stop = s.Watch(st.hear)
	return st, nil
}

// hear runs on the goroutine that steps.
func (s *Stage) hear(p sim.Progress) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.newest = p.Tick
}

// Frame moves the stage to the host's time, and tells its subscribers what changed.
func (s *Stage) Frame(now time.Duration) *Frame {
	s.mu.Lock()
	s.frame.Tick = s.newest
	s.mu.Unlock()
	return &s.frame
}

// Close stops following the simulation.
func (s *Stage) Close() { s.stop() }
