package sim

import (
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Cause is why a watcher is told of the current state.
type Cause uint8

// The causes.
const (
	Watching Cause = iota // Watch was called
	Stepped
	RolledBack
	Loaded
	Confirmed // Final moved, and the state is as it was
)

// Progress tells a watcher of the current state.
type Progress struct {
	Cause Cause
	Tick  cadence.Tick
	Hash  uint64
	// Inputs are those of a step, and Verdicts the owned systems' blocks that it
	// issued. Together they decide it. Copy what you keep of either list.
	Inputs   []ticklite.Input
	Verdicts []harvester.Verdict
	// Cues are what a step emitted, in order. Copy what you keep, with its Data.
	Cues []ticklite.Emission
	// Final is the earliest tick that a rollback can reach, so the steps up to it
	// will never be taken again.
	Final cadence.Tick
}

type watcher struct{ tell func(Progress) }

// Watch calls tell at once, and then after each step, rollback, load and
// confirmation, until stop is called. The simulation waits for it. It may pin views
// and make saves, but must call no method that steps, rolls back, confirms, loads,
// watches or closes, nor Stats or stop.
func (s *Sim) Watch(tell func(Progress)) (stop func()) {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	w := &watcher{tell}
	s.watchers = append(s.watchers, w)
	tell(s.progress(Watching))
	return func() {
		s.stepping.Lock()
		defer s.stepping.Unlock()
		s.watchers = slices.DeleteFunc(s.watchers, func(other *watcher) bool { return other == w })
	}
}

func (s *Sim) progress(cause Cause) Progress {
	now := s.world.Store.Newest()
	return Progress{Cause: cause, Tick: now.Tick, Hash: now.Hash, Final: s.floor}
}

func (s *Sim) announce(cause Cause, inputs []ticklite.Input) {
	if len(s.watchers) == 0 {
		return
	}
	p := s.progress(cause)
	if cause == Stepped {
		s.told.Verdicts = s.systems.Verdicts(s.told.Verdicts[:0], p.Tick)
		p.Inputs, p.Verdicts, p.Cues = inputs, s.told.Verdicts, s.ticklites.Cues()
	}
	for _, w := range s.watchers {
		w.tell(p)
	}
}

// Accept gives a follower an owned system's verdict, before the step that issues
// it. It is kept for as long as a rollback could take that step again. A verdict
// that is not a valid block for these rules is an error, and changes nothing.
// One with a nil Block issues nothing, and withdraws any other for that expiry.
func (s *Sim) Accept(v harvester.Verdict) error {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	now := s.world.Store.Newest().Tick
	if s.spread.begun && v.Due == now+1 {
		return fmt.Errorf("the verdict for tick %d comes after its gate: %w", v.Due, ErrMidStep)
	}
	return s.systems.Accept(v, now)
}
