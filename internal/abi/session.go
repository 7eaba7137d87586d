package abi

import (
	"math"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/ticklite"
)

// maxSessionTime is a century, which leaves room for the sums of a session's clock.
const maxSessionTime = 100 * 365 * 24 * time.Hour

// carrier takes a session's packets to a relay and back.
type carrier interface {
	Pump(sample func(from cadence.Tick) ticklite.Input) error
	Dropped() error
	Close() error
}

// session is one peer in a room.
type session struct {
	plan *plan

	mu      sync.Mutex
	peer    *lockstep.Session // nil once destroyed
	carrier carrier           // nil if that is the host
	world   *world            // nil until the game starts
	now     time.Duration
	failure error // of the last advance
	// packet and news were taken from the peer, and have not yet fitted a buffer.
	packet []byte
	news   string
	buffer [lockstep.MaxPacket]byte
}

// SessionJoin is st_session_join.
func SessionJoin(g Game, url *string, name string, token *string, room *Room, handle *Session) error {
	if room == nil {
		room = new(Room)
	}
	config, err := room.config()
	if err != nil {
		return err
	}
	s := new(session)
	if s.plan, err = planOf(g, &room.Options); err != nil {
		return err
	}
	if config.Game, config.Room = s.plan.config, name; token != nil {
		config.Token = *token
	}
	if url == nil {
		s.peer, err = lockstep.New(config, 0)
	} else {
		s.peer, s.carrier, err = dial(*url, config)
	}
	if err != nil {
		return err
	}
	err = s.plan.era.during(func() (err error) {
		*handle, err = newHandle[Session]("session", s, 0)
		return err
	})
	if err != nil {
		s.destroy()
	}
	return err
}

func (r *Room) config() (lockstep.Config, error) {
	switch {
	case r.Flags&^(Spectate|Lobby|Reliable|RemoveOnDesync|NoDelay) != 0:
		return lockstep.Config{}, Invalid.Errorf("the room's flags are %#x: use only those from ST_SPECTATE to ST_NO_DELAY", r.Flags)
	case r.Flags&NoDelay != 0 && r.Delay != 0:
		return lockstep.Config{}, Invalid.Errorf("the room has both ST_NO_DELAY and a delay of %d: keep one", r.Delay)
	case r.Ticket.Reserved != 0:
		return lockstep.Config{}, Invalid.Errorf("the ticket's reserved field is not zero: pass a ticket as st_session_status gave it")
	}
	c := lockstep.Config{
		Players: roomSetting(r.Players), Seats: roomSetting(r.Seats), Delay: roomSetting(r.Delay), Depth: roomSetting(r.Depth),
		Spectate: r.Flags&Spectate != 0, Lobby: r.Flags&Lobby != 0, Reliable: r.Flags&Reliable != 0,
		Ticket:  lockstep.Ticket{Seat: roomSetting(r.Ticket.Seat), Secret: r.Ticket.Secret},
		Timeout: time.Duration(r.TimeoutMs) * time.Millisecond, LastTick: r.LastTick,
	}
	if r.Flags&NoDelay != 0 {
		c.Delay = lockstep.NoDelay
	}
	if r.Flags&RemoveOnDesync != 0 {
		c.OnDesync = lockstep.Remove
	}
	return c, nil
}

// roomSetting keeps a huge value from passing for a negative one where an int has 32 bits.
func roomSetting(n uint32) int { return int(min(n, math.MaxInt32)) }

// SessionDestroy is st_session_destroy.
func SessionDestroy(h Session) error { return destroyHandle[*session](h, "session") }

func (s *session) destroy() {
	s.mu.Lock()
	defer s.mu.Unlock()
	end := s.peer.Close
	if s.carrier != nil {
		end = s.carrier.Close
	}
	if err := end(); err != nil {
		logger.Warn("a session did not close cleanly", "error", err)
	}
	s.peer = nil
}

// lockSession returns a session whose lock the caller must release.
func lockSession(h Session) (*session, error) {
	s, err := lookup[*session](h, "session")
	if err != nil {
		return nil, err
	}
	if s.mu.Lock(); s.peer == nil {
		s.mu.Unlock()
		return nil, BadHandle.Errorf("the session has just been destroyed")
	}
	return s, nil
}

// SessionAdvance is st_session_advance.
func SessionAdvance(h Session, elapsedNs int64) error {
	s, err := lockSession(h)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	elapsed := time.Duration(elapsedNs)
	if elapsed < 0 || elapsed > maxSessionTime-s.now {
		return Invalid.Errorf("elapsed_ns is %d: pass the time since the last call", elapsedNs)
	}
	if s.now += elapsed; s.carrier != nil {
		s.failure = s.carrier.Pump(s.sample)
	} else {
		s.failure = s.peer.Advance(s.now, s.sample)
	}
	if s.world == nil && s.peer.Sim() != nil {
		w, err := newWorld(s.plan, s.peer.Sim(), uint64(h))
		if err != nil {
			return err
		}
		s.world = w
	}
	if s.failure == nil && s.plan.systems.ready() {
		return Serve
	}
	return Failed.Wrap(s.failure)
}

func (s *session) sample(cadence.Tick) ticklite.Input {
	if s.world == nil {
		return ticklite.Input{}
	}
	return s.world.inputs.take()
}

func (s *session) carriedByHost() error {
	if s.carrier != nil {
		return WrongState.Errorf("the session has a connection of its own: join with a NULL url to carry its packets")
	}
	return nil
}

// SessionReceive is st_session_receive.
func SessionReceive(h Session, packet []byte) error {
	s, err := lockSession(h)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	if err := s.carriedByHost(); err != nil {
		return err
	}
	return s.peer.Receive(packet, s.now)
}

// SessionPacket is st_session_packet.
func SessionPacket(h Session, out Out[byte]) error {
	s, err := lockSession(h)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	if err := s.carriedByHost(); err != nil {
		return err
	}
	if s.packet == nil {
		s.packet = s.peer.Packet(s.buffer[:0], s.now)
	}
	if s.packet == nil {
		*out.Needed = 0
		return Nothing
	}
	if err = out.Put(s.packet); err == nil {
		s.packet = nil
	}
	return err
}

// SessionAct is st_session_act.
func SessionAct(h Session, action, value uint32) error {
	s, err := lockSession(h)
	if err != nil {
		return err
	}
	defer s.mu.Unlock()
	if action != SetDelay && value != 0 {
		return Invalid.Errorf("only ST_SET_DELAY takes a value: pass 0")
	}
	switch action {
	case Ready:
		s.peer.Ready()
	case Pause:
		return WrongState.Wrap(s.peer.Pause())
	case Resume:
		return WrongState.Wrap(s.peer.Resume())
	case SetDelay:
		return s.setDelay(roomSetting(value))
	case Reconnect:
		return s.reconnect()
	case Leave:
		s.peer.Leave()
	default:
		return Invalid.Errorf("the action is %d: use one from ST_READY to ST_LEAVE", action)
	}
	return nil
}

func (s *session) setDelay(ticks int) error {
	err := s.peer.SetDelay(ticks)
	if st := s.peer.Status(); st.Phase != lockstep.Playing || st.Seat == lockstep.NoSeat {
		return WrongState.Wrap(err)
	}
	return err
}

func (s *session) reconnect() error {
	if err := s.carriedByHost(); err != nil {
		return err
	}
	if err := s.peer.Reconnect(s.now); err != nil {
		return WrongState.Wrap(err)
	}
	s.packet, s.failure = nil, nil
	return nil
}
