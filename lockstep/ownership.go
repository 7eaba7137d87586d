package lockstep

import (
	"fmt"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/sim"
)

// MaxBlockBytes is the longest block that an owner can send. A longer one is
// Rejected, and its expiry issues nothing.
const MaxBlockBytes = wire.MaxBlock

// ownership says who runs an owned system.
type ownership struct {
	seat, epoch int
	// The rest is set if that is this peer. due is its next expiry to decide.
	mine  bool
	due   cadence.Tick
	owner *sim.Owner
	// awaited is the last expiry that the room has had to wait for, and since when.
	awaited cadence.Tick
	since   time.Duration
	// failures is the system's count when last read. failing lasts until its next block.
	failures int64
	failing  bool
}

func (s *Session) noteOwner(m *wire.Owns) error {
	if m.System >= len(s.owners) {
		return breach("it gave away system %d", m.System)
	}
	s.owners[m.System].close()
	s.owners[m.System] = ownership{seat: m.Seat, epoch: m.Epoch, mine: m.Seat != NoSeat && m.Seat == s.ticket.Seat, due: m.Due}
	s.tell(Event{Kind: HandedOver, Seat: m.Seat, System: s.game.owned[m.System].Name, Tick: m.Due})
	return nil
}

func (o *ownership) close() {
	if o.owner != nil {
		o.owner.Close()
	}
	o.mine, o.owner = false, nil
}

func (s *Session) disown() {
	for i := range s.owners {
		s.owners[i].close()
	}
}

// decide sends the verdicts of this peer's systems, as far ahead as its inputs.
func (s *Session) decide() (err error) {
	for i := range s.owners {
		o, system := &s.owners[i], &s.game.owned[i]
		if !o.mine {
			continue
		}
		if o.owner == nil {
			if o.owner, err = s.sim.Own(system.Name, o.due); err != nil {
				return err
			}
			o.failures = s.statsOf(system.Name).Failures
		}
		for _, v := range o.owner.Decide(s.horizon()) {
			s.warnOfFailure(o, v)
			if len(v.Block) > MaxBlockBytes {
				why := fmt.Errorf("the block of system %q has %d bytes, and the limit is %d: spread its requests over several windows", v.System, len(v.Block), MaxBlockBytes)
				s.tell(Event{Kind: Rejected, Seat: o.seat, System: v.System, Tick: v.Due, Err: why})
				v.Block = nil
			}
			s.conn.send(&wire.Verdict{System: i, Epoch: o.epoch, Due: v.Due, Start: v.Start, Block: v.Block})
			o.due = v.Due + cadence.Tick(widthOf(system))
		}
		if o.due <= s.horizon() {
			s.wake = min(s.wake, s.now+systemPoll)
			s.hurry(i)
		}
	}
	return nil
}

// warnOfFailure tells of the first in a run of failed windows. The room goes on
// without their blocks, and agrees, so nothing else would show them to the game.
func (s *Session) warnOfFailure(o *ownership, v harvester.Verdict) {
	if v.Block != nil {
		o.failing = false
		return
	}
	stats := s.statsOf(v.System)
	if stats.Failures > o.failures && !o.failing {
		o.failing = true
		s.tell(Event{Kind: Warning, System: v.System, Tick: v.Due, Err: fmt.Errorf(
			"an owned system issues no block at tick %d, nor for as long as it fails: %w", v.Due, stats.LastError)})
	}
	o.failures = stats.Failures
}

func (s *Session) statsOf(system string) harvester.Stats {
	all := s.sim.Stats()
	return all[slices.IndexFunc(all, func(st harvester.Stats) bool { return st.System == system })]
}

// hurry gives up a window that has held up the room for half the relay's timeout.
// Otherwise the relay would remove this peer, and then each heir that is as slow.
func (s *Session) hurry(system int) {
	o, patience := &s.owners[system], s.relayTimeout/2
	switch {
	case s.sealed < o.due-1 || s.pause != 0 && s.pause < o.due:
		o.awaited = 0
	case o.awaited != o.due:
		o.awaited, o.since = o.due, s.now
	case s.now-o.since >= patience:
		v, ok := o.owner.Skip()
		if !ok {
			return
		}
		s.conn.send(&wire.Verdict{System: system, Epoch: o.epoch, Due: v.Due})
		o.due += cadence.Tick(widthOf(&s.game.owned[system]))
		s.tell(Event{Kind: Warning, System: v.System, Tick: v.Due, Err: fmt.Errorf(
			"owned system %q held up the room for %v, half the relay's timeout, so it issues no block at tick %d or until it returns: make it quicker, or set its Late to Defer",
			v.System, patience, v.Due)})
	}
}
