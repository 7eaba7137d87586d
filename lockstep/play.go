package lockstep

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/pacing"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/ticklite"
)

// maxSteps is the most steps that one call of Advance takes. It covers the deepest
// rollback, and bounds the call while a peer catches up.
const maxSteps = 256

// play corrects what was mispredicted, and then makes each tick that is due.
func (s *Session) play(sample func(from cadence.Tick) ticklite.Input) error {
	s.wake = pacing.Never
	if err := s.correct(); err != nil {
		return err
	}
	if s.stage != seated {
		s.due = max(s.due, s.sealed-s.trail())
	}
	for steps := maxSteps; ; s.due++ {
		s.due = min(s.due, s.last(), cmp.Or(s.pause, s.due))
		for len(s.delays) > 0 && s.delays[0].Tick <= s.due {
			s.delay, s.delays = s.delays[0].Delay, s.delays[1:]
		}
		if s.sendInputs(sample); s.err != nil {
			return nil // the sampler has left the room
		}
		if err := s.simulate(&steps); err != nil {
			return err
		}
		if err := s.decide(); err != nil {
			return err
		}
		if !s.tickDue() {
			break
		}
	}
	s.check()
	if s.stage == catchingUp && s.confirmed >= min(s.due, s.sealed) {
		if s.stage = following; !s.config.Spectate && s.confirmed < s.last() {
			s.conn.send(&wire.CaughtUp{})
		}
	}
	return nil
}

// last returns the last tick that this peer will ever make.
func (s *Session) last() cadence.Tick {
	if s.config.LastTick > 0 {
		return s.config.LastTick
	}
	return wire.MaxTick
}

func (s *Session) finished() bool { return s.stage >= catchingUp && s.checked.Tick == s.last() }

// trail returns how far behind the seals a peer without a seat may stay. Seals run
// up to the delay ahead of the players, and a spectator rides out some jitter.
func (s *Session) trail() cadence.Tick {
	if s.config.Spectate {
		return cadence.Tick(s.delay + s.terms.Rate/8 + 1)
	}
	return cadence.Tick(s.delay)
}

// tickDue claims the local clock's next tick, if the last one has been made.
func (s *Session) tickDue() bool {
	if s.due >= s.last() || s.pause > 0 && s.due >= s.pause {
		s.tempo.idle(s.now)
		return false
	}
	if s.sim.Tick() < s.due {
		if s.stalled < s.due && s.stage == seated {
			s.stalled = s.due
			s.stalls++
		}
		return false
	}
	if s.tempo.take(s.now) {
		return true
	}
	s.wake = min(s.wake, s.tempo.pacer.Deadline())
	return false
}

// correct rolls back behind the first tick that would now go otherwise, or to a pause.
func (s *Session) correct() error {
	now := s.sim.Tick()
	good := s.confirmed
	for good < now && (s.pause == 0 || good < s.pause) && !s.log.outdated(good+1) {
		good++
	}
	if good == now {
		return nil
	}
	s.rollbacks++
	s.failed = 0
	return s.sim.Rollback(good)
}

// unpredict takes the simulation back to the last confirmed tick.
func (s *Session) unpredict() {
	if s.sim != nil && s.sim.Tick() > s.confirmed {
		_ = s.sim.Rollback(s.confirmed) // it fails only if the host has closed the simulation
	}
}

// limit returns the furthest tick that may be made now.
func (s *Session) limit() cadence.Tick {
	limit := min(s.due, s.sealed)
	if s.stage == seated {
		limit = min(s.due, s.sealed+cadence.Tick(s.terms.Depth))
	}
	if s.config.Spectate {
		return limit
	}
	// The relay may ask for a save of the agreed tick, so it must stay in the history.
	return min(limit, s.agreed+cadence.Tick(s.game.under(s.terms).History))
}

// simulate steps towards the due tick, and confirms what is sealed on the way.
func (s *Session) simulate(steps *int) error {
	for limit := s.limit(); ; *steps-- {
		if err := s.confirm(); err != nil {
			return err
		}
		tick := s.sim.Tick() + 1
		if tick > limit || tick == s.failed && tick > s.sealed {
			return nil
		}
		if *steps <= 0 {
			s.wake = s.now
			return nil
		}
		err := s.step(tick)
		if _, late := errors.AsType[*harvester.Stall](err); late {
			s.wake = min(s.wake, s.now+systemPoll)
			return nil
		}
		switch {
		case err == nil:
		case tick <= s.sealed:
			return fmt.Errorf("tick %d failed with every input known: %w", tick, err)
		default:
			s.failed = tick // it may never happen, so wait to know more
			return nil
		}
	}
}

func (s *Session) step(tick cadence.Tick) error {
	f := s.log.prepare(tick)
	for _, b := range f.blocks {
		if err := s.sim.Accept(b.Verdict); err != nil {
			s.tell(Event{Kind: Rejected, Seat: b.seat, System: b.System, Tick: tick, Err: err})
		}
	}
	f.blocks = nil
	if err := s.sim.Step(f.used...); err != nil {
		return err
	}
	if tick <= s.furthest {
		s.resimulated++
	}
	f.hash, s.furthest = s.sim.Hash(), max(s.furthest, tick)
	return nil
}

// confirm makes the sealed ticks that are simulated final, and sends their hashes.
func (s *Session) confirm() error {
	through := min(s.sealed, s.sim.Tick())
	if through <= s.confirmed {
		return nil
	}
	for tick := s.confirmed + 1; tick <= through; tick++ {
		if seat := s.log.missing(tick); seat != NoSeat {
			return breach("it sealed tick %d without the input of seat %d", tick, seat)
		}
		if !s.config.Spectate {
			s.conn.send(&wire.Hash{Tick: tick, Hash: s.log.at(tick).hash})
		}
	}
	s.confirmed = through
	return s.sim.Confirm(through)
}

// check compares this peer's hashes with the agreed ones. The relay does so for a
// seated player; any other asks for a new save.
func (s *Session) check() {
	for ; len(s.unchecked) > 0 && s.unchecked[0].Tick <= s.confirmed; s.unchecked = s.unchecked[1:] {
		switch agreed := s.unchecked[0]; {
		case s.log.at(agreed.Tick).hash == agreed.Hash:
			s.checked = agreed
		case s.stage != seated:
			s.stage = loading
			s.disown()
			s.tell(Event{Kind: Desynced, Tick: agreed.Tick})
			s.conn.send(&wire.NeedSave{})
			return
		}
	}
	if last := s.last(); s.confirmed == last && s.agreed > last {
		s.checked = wire.Hash{Tick: last, Hash: s.log.at(last).hash} // the room's word skipped it
	}
	s.log.forgetBefore(min(s.agreed, s.confirmed))
}
