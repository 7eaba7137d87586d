// Package lockstep plays one simulation on several machines. Only inputs cross the
// network.
//
// A [Session] is one peer. It has no socket, clock or goroutine: give it the relay's
// packets with [Session.Receive], call [Session.Advance] once a frame, and send what
// [Session.Packet] returns. Package online does that for a URL. Draw [Session.Sim],
// and read the news from [Session.Event].
package lockstep

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/pacing"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Why a session ends. Advance wraps these with the particulars.
var (
	ErrRefused = errors.New("this peer may not enter the room")
	ErrRemoved = errors.New("this peer was removed from the room")
	ErrSilent  = errors.New("the relay has stopped answering")
	ErrLeft    = errors.New("this peer has left the room")
)

// systemPoll is how soon a step that waits for a system is tried again.
const systemPoll = time.Millisecond

// stage is where a session stands with the relay.
type stage uint8

const (
	greeting   stage = iota
	waiting          // for Start or a first Snapshot
	loading          // for a Snapshot and its save
	catchingUp       // on the log since
	following        // the sealed ticks, as a spectator or until it is seated
	seated
)

// Session is one peer in a room. It belongs to one goroutine at a time. Every now
// is the time on one clock, with any origin.
type Session struct {
	config Config
	game   *game
	sim    *sim.Sim
	conn   *connection
	now    time.Duration
	err    error
	// parting is why the relay has no more to say. It ends the session once the rest of
	// the log is played, unless that finishes it.
	parting error
	closed  bool
	events  []Event

	stage  stage
	ready  bool
	ticket Ticket
	terms  wire.Terms
	course
	transfer transfer
	outbox   outbox
	// relayTimeout is how long this peer may hold up the room, and played when it was
	// last not finished.
	relayTimeout, played time.Duration

	// confirmed is the last tick that is both sealed and simulated, and checked the
	// last of those that is agreed.
	confirmed cadence.Tick
	checked   wire.Hash

	rollbacks, resimulated, stalls int64
}

// New checks a configuration and returns a session that greets the relay. Call
// Close when done.
func New(config Config, now time.Duration) (*Session, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	config.Meta = slices.Clone(config.Meta)
	g, err := newGame(config.Game)
	if err != nil {
		return nil, err
	}
	s := &Session{config: config, game: g, ready: !config.Lobby, ticket: config.Ticket, terms: config.terms()}
	s.outbox.credit = maxTickBytes
	if err := g.checkBudgets(s.terms.Delay); err != nil && s.terms.Players > 0 {
		return nil, err
	}
	if err := s.greet(now); err != nil {
		return nil, err
	}
	return s, nil
}

// Receive takes a packet from the relay, and does not keep it. A malformed one is
// an error, and changes nothing.
func (s *Session) Receive(packet []byte, now time.Duration) error {
	err := s.conn.link.Receive(packet, now)
	if errors.Is(err, link.ErrLimit) {
		s.conn.err = cmp.Or(s.conn.err, err)
	}
	return err
}

// Packet returns the next packet for the relay, in buffer's memory if that holds
// MaxPacket bytes, or nil if there is none. Call it until then after each Advance.
func (s *Session) Packet(buffer []byte, now time.Duration) []byte {
	return s.conn.link.Packet(buffer, now)
}

// Advance acts on what has arrived and takes the steps that are due. It never
// blocks. An error means that the session has ended.
//
// It calls sample, which may be nil, once for each step that this peer plays, in
// order, and copies the result. The argument is the tick that the step is from, as
// View.Tick gives it in that step; the input delay puts it ahead of the simulation.
// Sample may call any method but Advance and Reconnect.
//
// The call that tells of Started or Resynced takes no step, so that a recording
// can begin at that very tick.
func (s *Session) Advance(now time.Duration, sample func(from cadence.Tick) ticklite.Input) error {
	s.now = max(s.now, now)
	if !s.finished() {
		s.played = s.now
	}
	for s.err == nil && s.parting == nil {
		m := s.conn.next(s.now)
		if m == nil {
			s.part(s.conn.err)
			break
		}
		s.part(s.hear(m))
	}
	switch {
	case s.err != nil || s.stage < catchingUp:
	case s.finished():
		s.linger()
	case s.fresh:
		s.fresh, s.wake = false, s.now
	default:
		s.end(s.play(sample))
	}
	if !s.finished() && (s.confirmed >= min(s.sealed, s.last()) || s.stage < catchingUp) {
		s.end(s.parting)
	}
	return s.err
}

// part ends the session, unless why is nil or the room has agreed on the last tick:
// from then on this peer needs nothing more of the relay.
func (s *Session) part(why error) {
	if s.stage >= catchingUp && s.agreed >= s.last() {
		s.parting = why
	} else {
		s.end(why)
	}
}

// linger keeps a finished player in the room, to give a save to any that has yet to
// get there. It owes an input that it will never send, so it goes before it times out.
func (s *Session) linger() {
	s.wake = pacing.Never
	if !s.config.Spectate && s.parting == nil && s.now-s.played >= s.relayTimeout/4*3-s.conn.link.RTT() {
		s.conn.send(&wire.Bye{})
		s.parting = ErrLeft
	}
}

// Deadline returns when to call Advance and Packet next, if no packet arrives before.
func (s *Session) Deadline() time.Duration {
	if s.err != nil || s.stage < catchingUp {
		return s.now + link.Poll
	}
	return min(s.wake, s.now+link.Poll)
}

// Sim returns nil before the Started event, and then always the same simulation.
// Read it, watch it and save it, but leave stepping, rollbacks and loads to the session.
func (s *Session) Sim() *sim.Sim { return s.sim }

// end stops the session, unless why is nil, and takes back its predictions.
func (s *Session) end(why error) {
	if why == nil || s.err != nil {
		return
	}
	if _, lost := errors.AsType[relayed](why); !lost && s.parting == nil {
		s.conn.send(&wire.Bye{})
	}
	s.err = why
	s.disown()
	s.unpredict()
}

// relayed marks an ending that the relay knows of already.
type relayed struct{ error }

func (r relayed) Unwrap() error { return r.error }

// Leave gives up the seat for good, and ends the session with ErrLeft. Go on passing
// packets until Flushed, or the others wait out the relay's timeout. Then Close.
func (s *Session) Leave() { s.end(ErrLeft) }

// Flushed reports whether the relay has acknowledged every input, hash and request.
func (s *Session) Flushed() bool { return s.conn.link.Backlog(link.Urgent) == 0 }

// Close ends the session and closes the simulation. Unless Leave came first, the
// ticket stays good. Calling it again does nothing.
func (s *Session) Close() error {
	s.end(relayed{ErrLeft})
	if s.closed = true; s.sim == nil {
		return nil
	}
	return s.sim.Close()
}
