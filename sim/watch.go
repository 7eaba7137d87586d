package sim

import (
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Cause is how a state became the current one.
type Cause uint8

// The causes.
const (
	Watching Cause = iota // it already was, when Watch was called
	Stepped
	RolledBack
	Loaded
)

// Progress tells a watcher of a new current state.
type Progress struct {
	Cause Cause
	Tick  cadence.Tick
	Hash  uint64
	// Inputs are those of a step. They belong to its caller: copy what you keep.
	Inputs []ticklite.Input
	// Final is the earliest tick that a rollback can reach, so the steps up to it
	// will never be taken again.
	Final cadence.Tick
}

type watcher struct{ tell func(Progress) }

// Watch calls tell at once, and then after each step, rollback and load, until
// stop is called. The simulation waits for it. It may pin views and make saves,
// but must call no method that steps, rolls back, loads, watches or closes, nor
// Systems or stop.
func (s *Sim) Watch(tell func(Progress)) (stop func()) {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	w := &watcher{tell}
	s.watchers = append(s.watchers, w)
	tell(s.progress(Watching, nil))
	return func() {
		s.stepping.Lock()
		defer s.stepping.Unlock()
		s.watchers = slices.DeleteFunc(s.watchers, func(other *watcher) bool { return other == w })
	}
}

func (s *Sim) progress(cause Cause, inputs []ticklite.Input) Progress {
	now := s.world.Store.Newest()
	return Progress{cause, now.Tick, now.Hash, inputs, s.floor}
}

func (s *Sim) announce(cause Cause, inputs []ticklite.Input) {
	if len(s.watchers) == 0 {
		return
	}
	// The copy keeps a caller's list of inputs off the heap.
	s.told = append(s.told[:0], inputs...)
	for _, w := range s.watchers {
		w.tell(s.progress(cause, s.told))
	}
}
