package sim

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
)

// Rollback makes an earlier state the current one. It reaches Config.History
// ticks behind the latest tick ever made, and not behind a load or a confirmed
// tick. It copies nothing. Views that are held stay as they are, and a step that
// Begin started is given up.
//
// Stepping on issues each system's block again. A system runs again only for a
// window whose view turns out differently.
func (s *Sim) Rollback(tick cadence.Tick) error {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	if s.closed {
		return ErrClosed
	}
	if s.confirmed > 0 && tick < s.confirmed && s.confirmed == s.floor {
		return fmt.Errorf("cannot roll back to tick %d: tick %d was confirmed; confirm a tick only when its inputs can no longer change", tick, s.confirmed)
	}
	if now := s.world.Store.Newest().Tick; tick < s.floor || tick > now {
		return fmt.Errorf("cannot roll back to tick %d: the history holds ticks %d to %d; Config.History sets its length", tick, s.floor, now)
	}
	s.abandon()
	s.world.Store.Restore(tick)
	s.systems.Rewind(tick)
	s.probe.Move(tick, false)
	s.systems.Open(tick)
	s.announce(RolledBack, nil)
	return nil
}
