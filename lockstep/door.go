package lockstep

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/sim"
)

// ErrDisconnected is an ErrRemoved that only a bad connection caused. Like ErrSilent, it
// is worth a Reconnect.
var ErrDisconnected = fmt.Errorf("%w", ErrRemoved)

// greet opens a connection.
func (s *Session) greet(now time.Duration) error {
	hello := &wire.Hello{
		Room: s.config.Room, Token: s.config.Token, Terms: s.config.terms(), Spectate: s.config.Spectate,
		Seat: s.ticket.Seat, Secret: s.ticket.Secret,
	}
	if s.ticket.Secret == (wire.Secret{}) {
		s.ticket.Seat = NoSeat
	}
	if s.sim != nil { // a new room of that name would be another game
		hello.Terms.Players, hello.Terms.Seats = 0, 0
	}
	s.game.describe(hello)
	s.conn = connect(s.config.Reliable, cmp.Or(s.config.Timeout, DefaultTimeout), now)
	s.conn.send(hello)
	s.now, s.err, s.parting, s.stage, s.transfer = now, nil, nil, greeting, transfer{}
	return s.conn.err
}

// Reconnect starts again over a new connection, to take the same seat. Pass no more
// packets of the old one. It serves during play and after any error but ErrLeft. The
// simulation stays the same, and gets the room's state with a Resynced event. Orders
// that have not acted go again. Once the phase is Finished it changes nothing, and
// returns an error.
func (s *Session) Reconnect(now time.Duration) error {
	if s.closed || errors.Is(s.err, ErrLeft) {
		return fmt.Errorf("%w: make a new session", ErrLeft)
	}
	if s.finished() {
		return errors.New("the game is finished, so there is nothing to reconnect for: make a new session")
	}
	s.disown()
	return s.greet(now)
}

func (s *Session) welcome(m *wire.Welcome) error {
	t := m.Terms
	if t.Rate != s.config.terms().Rate || t.Seats < 1 || m.Seat >= t.Seats || (m.Seat == NoSeat) != s.config.Spectate {
		return breach("it gave seat %d of %d at %d Hz", m.Seat, t.Seats, t.Rate)
	}
	if err := s.game.checkBudgets(t.Delay); err != nil && !s.config.Spectate {
		return s.refused(fmt.Errorf("%w: %w", ErrRefused, err))
	}
	s.stage, s.terms, s.delay, s.ticket = waiting, t, t.Delay, Ticket{m.Seat, m.Secret}
	s.relayTimeout = m.Timeout
	s.outbox.leave(m.Left)
	s.tell(Event{Kind: Welcomed, Seat: m.Seat})
	if s.sim == nil && !s.config.Spectate {
		for _, warning := range s.game.warnings(t.Delay, t.Depth) {
			s.tell(Event{Kind: Warning, Err: warning})
		}
	}
	if s.ready {
		s.conn.send(&wire.Ready{})
	}
	return nil
}

func (s *Session) refuse(m *wire.Refuse) error {
	switch {
	case s.stage == greeting && m.Reason == wire.NoRoom && s.sim == nil && s.ticket.Secret != s.config.Ticket.Secret:
		s.ticket = Ticket{} // it waited alone, so the room went with it, and can be made again
		return relayed{refusal(ErrDisconnected, m)}
	case s.stage == greeting:
		return relayed{s.refused(refusal(ErrRefused, m))}
	case m.Reason == wire.Ended && s.config.Spectate && s.stage >= catchingUp:
		s.parting = relayed{refusal(ErrRemoved, m)}
		return nil
	case m.Reason == wire.Lost || m.Reason == wire.Backlog:
		return relayed{refusal(ErrDisconnected, m)}
	}
	return relayed{refusal(ErrRemoved, m)}
}

func (s *Session) refused(why error) error {
	s.tell(Event{Kind: Refused, Err: why})
	return why
}

func (s *Session) start(m *wire.Start) error {
	if s.stage != waiting || s.sim != nil || s.terms.Base != 0 {
		return breach("it started the game afresh at tick %d", s.terms.Base)
	}
	made, err := sim.New(s.game.under(s.terms))
	if err != nil {
		return err
	}
	s.sim = made
	if err := s.setCourse(0, m.Present, s.terms.Delay); err != nil {
		return err
	}
	s.enter(Started)
	if s.stage = following; !s.config.Spectate {
		s.sit(1)
		s.conn.send(&wire.Hash{Hash: made.Hash()})
	}
	return nil
}

// Ready lets the room start, or this peer join it, under Config.Lobby.
func (s *Session) Ready() {
	if !s.ready && s.stage == waiting && s.err == nil {
		s.conn.send(&wire.Ready{})
	}
	s.ready = true
}

// Pause asks the room to stop, on one tick for all. The Paused event says which.
func (s *Session) Pause() error { return s.ask(&wire.Pause{}) }

// Resume asks the room to go on. Any player may end any pause.
func (s *Session) Resume() error { return s.ask(&wire.Resume{}) }

// SetDelay asks the room for another input delay. Both 0 and NoDelay are none.
func (s *Session) SetDelay(ticks int) error {
	if ticks == NoDelay {
		ticks = 0
	}
	if err := cmp.Or(inRange("the delay", ticks, 0, MaxDelay), s.game.checkBudgets(ticks)); err != nil {
		return err
	}
	return s.ask(&wire.SetDelay{Delay: ticks})
}

func (s *Session) ask(m wire.Message) error {
	if s.err != nil {
		return s.err
	}
	if s.stage != seated {
		return errors.New("only a player whose phase is Playing may ask that of the room")
	}
	s.conn.send(m)
	return nil
}
