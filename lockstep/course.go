package lockstep

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/ticklite"
)

// course is the room's log since a Start or Snapshot, and this peer's place in it.
type course struct {
	log    timeline
	sealed cadence.Tick
	agreed cadence.Tick
	// unchecked is the agreed hashes that this peer has yet to reach.
	unchecked []wire.Hash
	pause     cadence.Tick // 0 if there is none
	delay     int
	delays    []wire.Delay // those still to come
	owners    []ownership

	tempo tempo
	// due is the tick that the local clock has come to, and furthest the last that
	// was ever made.
	due, furthest cadence.Tick
	// failed is a predicted tick whose step failed, and stalled the last one counted.
	failed, stalled cadence.Tick
	// next is the tick of this peer's next input.
	next cadence.Tick

	fresh bool // the simulation was built or loaded in this call of Advance
	wake  time.Duration
}

func (s *Session) setCourse(tick cadence.Tick, present []int, delay int) error {
	if slices.ContainsFunc(present, func(seat int) bool { return seat >= s.terms.Seats }) {
		return breach("it seated %v in a room of %d", present, s.terms.Seats)
	}
	s.disown()
	s.course = course{
		log: newTimeline(tick, s.terms.Seats, present), sealed: tick, agreed: tick, due: tick, furthest: tick,
		delay: delay, owners: make([]ownership, len(s.game.owned)),
	}
	return nil
}

// enter follows the building or loading of the simulation at the course's first tick.
func (s *Session) enter(kind EventKind) {
	s.confirmed, s.checked = s.log.first, wire.Hash{Tick: s.log.first, Hash: s.sim.Hash()}
	s.log.at(s.confirmed).hash = s.checked.Hash
	s.tempo, s.fresh = newTempo(s.terms.Rate, s.now), true
	s.tell(Event{Kind: kind, Tick: s.confirmed})
}

// hear acts on a message. An error ends the session.
func (s *Session) hear(message wire.Message) error {
	switch m := message.(type) {
	case *wire.Refuse:
		return s.refuse(m)
	case *wire.Welcome:
		if s.stage == greeting {
			return s.welcome(m)
		}
	}
	if s.stage == greeting {
		return breach("it answered a greeting with %T", message)
	}
	switch m := message.(type) {
	case *wire.Start:
		return s.start(m)
	case *wire.Snapshot:
		return s.snapshot(m)
	case *wire.Save:
		return s.takeChunk(m)
	case *wire.WantSave:
		s.giveSave(m.Tick)
		return nil
	case *wire.Left:
		if m.Seat == s.ticket.Seat {
			s.outbox.leave(m.Tick)
		}
	}
	if s.stage < catchingUp && s.transfer.snapshot == nil || s.finished() {
		return nil // the log of a course that this peer has left
	}
	return s.follow(message)
}

// follow acts on an entry of the log.
func (s *Session) follow(message wire.Message) error {
	switch m := message.(type) {
	case *wire.Input:
		return s.noteInput(m)
	case *wire.Verdict:
		return s.noteVerdict(m)
	case *wire.Seal:
		if err := s.open(0, m.Tick); err != nil {
			return err
		}
		if s.sealed = m.Tick; s.stage == seated {
			s.outbox.settle(m.Tick)
		}
	case *wire.Agreed:
		if m.Tick < s.agreed || m.Tick > s.sealed || len(s.unchecked) > maxBehind {
			return breach("it agreed on tick %d after %d, with %d sealed", m.Tick, s.agreed, s.sealed)
		}
		s.agreed, s.unchecked = m.Tick, append(s.unchecked, wire.Hash(*m))
	case *wire.Joined:
		return s.noteJoined(m)
	case *wire.Left:
		if err := s.open(m.Seat, m.Tick); err != nil {
			return err
		}
		s.log.leave(m.Seat, m.Tick)
		s.failed = 0
		s.tell(Event{Kind: Left, Seat: m.Seat, Tick: m.Tick, Err: errors.New(m.Reason.String())})
	case *wire.Owns:
		return s.noteOwner(m)
	case *wire.Paused:
		if err := s.open(m.Seat, m.Tick); err != nil {
			return err
		}
		s.pause = m.Tick
		s.tell(Event{Kind: Paused, Seat: m.Seat, Tick: m.Tick})
	case *wire.Resumed:
		s.pause = 0
		s.tell(Event{Kind: Resumed, Seat: m.Seat})
	case *wire.Delay:
		s.delays = append(slices.DeleteFunc(s.delays, func(d wire.Delay) bool { return d.Tick >= m.Tick }), *m)
		s.tell(Event{Kind: DelayChanged, Tick: m.Tick, Delay: m.Delay})
		return s.open(0, m.Tick)
	case *wire.Desync:
		s.desync(m)
	case *wire.Lead:
		if s.stage == seated {
			s.tempo.steer(m.Ahead, s.now)
		}
	default:
		return breach("it sent %T during a game", message)
	}
	return nil
}

// open checks that the log may still speak of a seat at a tick.
func (s *Session) open(seat int, tick cadence.Tick) error {
	switch {
	case seat >= s.terms.Seats || tick <= s.sealed:
		return breach("it spoke of seat %d at tick %d, with %d seats and tick %d sealed", seat, tick, s.terms.Seats, s.sealed)
	case tick > s.log.first+maxBehind:
		return fmt.Errorf("this peer is more than %d ticks behind the room: it simulates too slowly", maxBehind)
	}
	return nil
}

func (s *Session) noteInput(m *wire.Input) error {
	if err := s.open(m.Seat, m.Tick); err != nil {
		return err
	}
	input := ticklite.Input{Held: ticklite.Held(m.Held)}
	for _, order := range m.Orders {
		if s.admit(ticklite.Order(order), m.Seat, m.Tick) {
			input.Orders = append(input.Orders, ticklite.Order(order))
		}
	}
	slot := &s.log.at(m.Tick).slots[m.Seat]
	slot.input, slot.known = input, true
	s.retry(m.Tick)
	return nil
}

// retry lets a step that failed be taken again, now that more is known of a tick.
func (s *Session) retry(tick cadence.Tick) {
	if tick <= s.failed {
		s.failed = 0
	}
}

// admit reports whether an order is valid, which is the same on every peer.
func (s *Session) admit(order ticklite.Order, seat int, tick cadence.Tick) bool {
	err := s.game.probe.CheckInput(ticklite.Input{Orders: []ticklite.Order{order}})
	if err != nil {
		s.tell(Event{Kind: Rejected, Seat: seat, Tick: tick, Err: err})
	}
	return err == nil
}

func (s *Session) noteVerdict(m *wire.Verdict) error {
	if m.System >= len(s.owners) {
		return breach("it sent a verdict of system %d", m.System)
	}
	if err := s.open(0, m.Due); err != nil || m.Block == nil {
		return err
	}
	verdict := harvester.Verdict{System: s.game.owned[m.System].Name, Start: m.Start, Due: m.Due, Block: m.Block}
	f := s.log.at(m.Due)
	if slices.ContainsFunc(f.blocks, func(b block) bool { return b.System == verdict.System }) {
		return breach("it sent two verdicts of system %q for tick %d", verdict.System, m.Due)
	}
	f.blocks = append(f.blocks, block{verdict, s.owners[m.System].seat})
	s.retry(m.Due)
	return nil
}

func (s *Session) noteJoined(m *wire.Joined) error {
	if err := s.open(m.Seat, m.Tick); err != nil {
		return err
	}
	s.log.at(m.Tick).slots[m.Seat].stamp = joins
	s.retry(m.Tick)
	s.tell(Event{Kind: Joined, Seat: m.Seat, Tick: m.Tick})
	if !m.You {
		return nil
	}
	if m.Seat != s.ticket.Seat || s.stage < catchingUp || s.stage == seated {
		return breach("it gave this peer seat %d out of turn", m.Seat)
	}
	// The others' clocks are a round trip past the seal that this peer has, less the delay.
	trip := cadence.Tick(s.conn.link.RTT() * time.Duration(s.terms.Rate) / time.Second)
	s.sit(m.Tick)
	s.due = max(s.due, s.sealed+min(trip-cadence.Tick(s.delay), cadence.Tick(s.terms.Depth)))
	return nil
}

// sit makes this peer a player from a tick on.
func (s *Session) sit(tick cadence.Tick) {
	if orders := s.outbox.join(tick); len(orders) > 0 {
		s.tell(Event{Kind: Unsure, Seat: s.ticket.Seat, Tick: tick, Orders: orders})
	}
	s.stage, s.next = seated, tick
}
