package lockstep

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/sim"
)

// The input delay, in ticks.
const (
	DefaultDelay = 3
	// NoDelay is the Config.Delay of an input that acts in the very next step.
	NoDelay = -1
)

// Policy is what a room does with a peer whose hashes are in the minority.
type Policy uint8

// The policies.
const (
	Resync Policy = iota // it gets a save of the majority's state, and plays on
	Remove               // it leaves the room
)

// Ticket lets a player take its seat again. Keep it from other players.
type Ticket struct {
	Seat   int
	Secret [16]byte
}

// Config describes one peer's part in a room. It needs a Room.
type Config struct {
	// Game is the simulation. The session sets Follower, raises History to what it
	// needs, and replaces Seed with the room's.
	Game sim.Config
	// Room is made by the first peer that names it. Later ones need the same Token.
	Room, Token string

	// The room's settings, which are those of the peer that made it.

	// Players is how many must be ready before the game starts, 2 by default.
	Players int
	// Delay is the ticks by which an input is put off, to give it time to reach the
	// others. The default is DefaultDelay; see also NoDelay.
	Delay int
	// Depth is how many ticks a peer may predict past the last one for which it has
	// every input. At 0 it never predicts, and halts for a missing input.
	Depth int
	// OnDesync is Resync by default.
	OnDesync Policy
	// Meta is the game's own, such as the name of a map.
	Meta []byte

	// This peer's settings.

	// Spectate takes no seat.
	Spectate bool
	// Lobby keeps this peer from being ready until Session.Ready says so.
	Lobby bool
	// Ticket, from Status.Ticket of an earlier session, takes that seat again.
	Ticket Ticket
	// Reliable says that the transport never loses a packet, so none is repeated.
	Reliable bool
	// LastTick, if not 0, is the last that this peer simulates. Once the room agrees
	// on its hash the phase is Finished.
	LastTick cadence.Tick
}
