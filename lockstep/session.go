// Package lockstep plays one simulation on several machines. Only inputs cross the
// network.
//
// A [Session] is one peer. It has no socket, clock or goroutine: give it the relay's
// packets with [Session.Receive], call [Session.Advance] once a frame, and send what
// [Session.Packet] returns. Package online does that for a URL. Draw [Session.Sim],
// and read the news from [Session.Event].
package lockstep

import (
	"errors"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// MaxPacket is the most bytes in a packet.
const MaxPacket = 1100

// Why a session ends. Advance wraps these with the particulars.
var (
	ErrRefused = errors.New("the relay refused this peer")
	ErrRemoved = errors.New("this peer was removed from the room")
	ErrSilent  = errors.New("the relay has stopped answering")
	ErrLeft    = errors.New("this peer has left the room")
)

// Session is one peer in a room. It belongs to one goroutine at a time. Every now
// is the time on one clock, with any origin.
type Session struct{ status Status }

// New checks a configuration and returns a session that greets the relay.
func New(config Config, now time.Duration) (*Session, error) { return &Session{}, nil }

// Receive takes a packet from the relay. A bad one is an error, and changes nothing.
func (s *Session) Receive(packet []byte, now time.Duration) error { return nil }

// Packet returns the next packet for the relay, in buffer's memory if that holds
// MaxPacket bytes, or nil if there is none. Call it until then after each Advance.
func (s *Session) Packet(buffer []byte, now time.Duration) []byte { return nil }

// Advance acts on what has arrived and takes the steps that are due. It never
// blocks. It calls sample, which may be nil, for the local input of a tick, at most
// once for each. An error means that the session has ended.
func (s *Session) Advance(now time.Duration, sample func(cadence.Tick) ticklite.Input) error {
	return nil
}

// Deadline returns when to call Advance next, if no packet arrives before.
func (s *Session) Deadline() time.Duration { return 0 }

// Event takes the oldest event, if there is one.
func (s *Session) Event() (Event, bool) { return Event{}, false }

// Status returns where the session stands.
func (s *Session) Status() Status { return s.status }

// Sim returns nil before the Started event, and then always the same simulation.
func (s *Session) Sim() *sim.Sim { return nil }

// Ready says whether this peer is ready for the room to start.
func (s *Session) Ready(ready bool) error { return nil }

// Pause asks the room to stop, on one tick for all.
func (s *Session) Pause() error { return nil }

// Resume asks the room to go on.
func (s *Session) Resume() error { return nil }

// SetDelay asks the room for another input delay. Here 0 is none.
func (s *Session) SetDelay(ticks int) error { return nil }

// Reconnect starts again over a new connection, to take the same seat.
func (s *Session) Reconnect(now time.Duration) error { return nil }

// Leave gives up the seat and ends the session. Send the last packets, then Close.
func (s *Session) Leave() {}

// Close closes the simulation.
func (s *Session) Close() error { return nil }
