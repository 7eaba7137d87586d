package lockstep

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/sim"
)

// The input delay, in ticks.
const (
	DefaultDelay = 3
	// NoDelay is the Config.Delay of an input that acts in the very next step.
	NoDelay = -1
)

// Limits on a room's settings.
const (
	MaxSeats = wire.MaxSeats
	MaxDelay = wire.MaxDelay
	MaxDepth = wire.MaxDepth
)

// DefaultTimeout is the default of Config.Timeout.
const DefaultTimeout = 15 * time.Second

// DesyncPolicy is what a room does with a peer whose hashes are in the minority.
type DesyncPolicy uint8

// The policies.
const (
	Resync DesyncPolicy = iota // it gets a save of the majority's state, and plays on
	Remove                     // it leaves the room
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
	// A spectator that leaves it 0 makes no room.
	Players int
	// Seats is the most players at once, by default Players. More lets others join late.
	Seats int
	// Delay is the ticks by which an input is put off, to give it time to reach the
	// others. The default is DefaultDelay; see also NoDelay.
	Delay int
	// Depth is how many ticks a peer may predict past the last one for which it has
	// every input. At 0 it never predicts, and halts for a missing input.
	Depth int
	// OnDesync is Resync by default.
	OnDesync DesyncPolicy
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
	// Timeout is how long the relay may be silent before the session ends.
	Timeout time.Duration
	// LastTick, if not 0, is the last that this peer simulates. Once the room agrees
	// on its hash the phase is Finished, and stays so until Leave or Close.
	LastTick cadence.Tick
}

// terms returns the settings that this peer would make a room with.
func (c *Config) terms() wire.Terms {
	t := wire.Terms{
		Players: c.Players, Seats: c.Seats, Seed: c.Game.Seed, Rate: cmp.Or(c.Game.Rate, cadence.DefaultRate),
		Delay: max(cmp.Or(c.Delay, DefaultDelay), 0), Depth: c.Depth, Policy: wire.Policy(c.OnDesync), Meta: c.Meta,
	}
	if !c.Spectate {
		t.Players = cmp.Or(t.Players, 2)
	}
	return t
}

func (c *Config) check() error {
	problems := []error{
		inRange("the length of Room", len(c.Room), 1, wire.MaxName),
		inRange("the length of Token", len(c.Token), 0, wire.MaxToken),
		inRange("the length of Meta", len(c.Meta), 0, wire.MaxMeta),
		inRange("Players", c.Players, 0, MaxSeats),
		inRange("Seats", cmp.Or(c.Seats, MaxSeats), min(c.terms().Players, MaxSeats), MaxSeats),
		inRange("Delay", c.Delay, NoDelay, MaxDelay),
		inRange("Depth", c.Depth, 0, MaxDepth),
		inRange("OnDesync", c.OnDesync, Resync, Remove),
		inRange("LastTick", c.LastTick, 0, wire.MaxTick),
		inRange("the Seat of Ticket", c.Ticket.Seat, NoSeat, MaxSeats-1),
	}
	if c.Timeout < 0 {
		problems = append(problems, fmt.Errorf("Timeout is %v: use a positive duration, or 0 for %v", c.Timeout, DefaultTimeout))
	}
	if c.Spectate && c.Ticket.Secret != (wire.Secret{}) {
		problems = append(problems, errors.New("both Spectate and Ticket are set: a ticket is for a seat, so keep one"))
	}
	return errors.Join(problems...)
}

func inRange[T int | cadence.Tick | DesyncPolicy](what string, value, low, high T) error {
	if value < low || value > high {
		return fmt.Errorf("%s is %d: use %d to %d", what, value, low, high)
	}
	return nil
}
