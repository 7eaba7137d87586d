package sim

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
)

// Confirm is the host's promise never to roll back behind a tick. The steps up to
// it become final at once, and not only when they leave the history: their cues
// are confirmed, a recorder takes them, and an Owner may see them. PinAt and SaveAt
// reach as far as before.
//
// The tick must not be ahead of the current one. If it is final already, nothing
// happens. A load ends the promise.
func (s *Sim) Confirm(tick cadence.Tick) error {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	if s.closed {
		return ErrClosed
	}
	if now := s.world.Store.Newest().Tick; tick > now {
		return fmt.Errorf("cannot confirm tick %d at tick %d: step to it first", tick, now)
	}
	if tick > s.floor {
		s.floor, s.confirmed = tick, tick
		s.systems.Finalize(tick)
		s.announce(Confirmed, nil)
	}
	return nil
}
