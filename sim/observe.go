package sim

import (
	"slices"

	"github.com/shadowtick/shadowtick/internal/probe"
)

// observe times each step and follows each window for an
// observer, which has a watcher's duties, until stop is called.
func (s *Sim) observe(o probe.Observer) (stop func()) {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	if s.probe == nil {
		s.probe = &probe.Probe{Clock: s.config.Clock}
	}
	s.probe.Observers = append(s.probe.Observers, o)
	now := s.world.Store.Newest().Tick
	o.Began(probe.Subject{
		Clock: s.config.Clock, Rate: s.config.Rate, History: s.config.History,
		Sources: s.systems.Sources(), Signatures: s.world.Signatures(), Requirements: s.world.Requirements(),
	}, now)
	s.systems.Observe(s.probe, now)
	return func() {
		s.stepping.Lock()
		defer s.stepping.Unlock()
		if s.probe == nil {
			return
		}
		s.probe.Observers = slices.DeleteFunc(s.probe.Observers, func(other probe.Observer) bool { return other == o })
		if len(s.probe.Observers) == 0 {
			s.probe = nil
			s.systems.Observe(nil, 0)
		}
	}
}
