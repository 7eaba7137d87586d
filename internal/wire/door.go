package wire

import (
	"time"

	"github.com/shadowtick/shadowtick/cadence"
)

// FloatRule names the rule that holds the float fingerprint. A difference in it
// is refused with [OtherFloats] rather than [OtherRules].
const FloatRule = "float fingerprint"

// Rule is one thing that all of a room's members share. It converts to and from
// a simulation's rule.
type Rule struct{ Name, Value string }

// System is an owned system. Its expiries are the ticks Offset + k*Width, k ≥ 1.
// Other messages name it by its index in [Hello.Systems].
type System struct {
	Name          string
	Width, Offset int // Width is at least 1, and Offset is below it
}

// DueAfter returns the system's first expiry after a tick.
func (s System) DueAfter(t cadence.Tick) cadence.Tick {
	width, offset := cadence.Tick(s.Width), cadence.Tick(s.Offset)
	return offset + (max(t-offset, 0)/width+1)*width
}

// Policy says what becomes of the minority in a [Desync].
type Policy uint8

// The policies.
const (
	Resync Policy = iota // it is sent a Snapshot, and joins again
	Remove               // it is refused with Desynced
)

// Terms are a room's settings. Those of the Hello that creates the room hold for
// all; every member takes them from [Welcome], whatever it asked for.
type Terms struct {
	// Players is how many must be ready for the room to start. In a Hello, 0
	// means to join only: there is no room to be created.
	Players int
	Seats   int          // the most players at once, at least Players; 0 in a Hello means Players
	Base    cadence.Tick // the tick of the state that the game starts from, usually 0
	Seed    uint64
	Rate    int // ticks a second
	Delay   int // ticks of input delay at the start; the relay only passes it on
	Depth   int // ticks of prediction; the relay only passes it on
	Policy  Policy
	Meta    []byte // the game's own
}

// Secret proves a claim to a seat.
type Secret [16]byte

// Hello (up) asks to enter a room, creating it if there is none of that name and
// Terms.Players is not 0. It is sent once, and answered by Welcome or Refuse.
type Hello struct {
	Room     string // not empty
	Token    string // the creator's becomes the room's; everyone else's must equal it
	Rules    []Rule // must equal the creator's, in any order
	Systems  []System
	Terms    Terms
	Spectate bool
	// A Secret other than zero reclaims Seat, and never creates a room. Whoever
	// is in that seat leaves as Replaced. Otherwise Seat is ignored and a player
	// gets the lowest seat never used, or failing that the lowest vacant one.
	Seat   int
	Secret Secret
}

// Welcome (down) admits a member. Nothing follows until it says Ready.
type Welcome struct {
	Seat   int    // NoSeat for a spectator
	Secret Secret // good until the seat is given to a newcomer, or its player says Bye or is removed for a desync
	Terms  Terms
	// Left is the tick of the seat's latest Left, even one that this Hello caused, or
	// 0. It tells a player that comes back which of its inputs were void.
	Left cadence.Tick
	// Timeout is how long a player may hold up the room. A spectator gets 0.
	Timeout time.Duration
}

// Ready (up) says that the member has built its simulation under the room's
// terms. Everyone sends it: spectators and late joiners too. The room starts when
// Terms.Players players are ready. Those ready by then get Start, and the rest a
// Snapshot once they are.
type Ready struct{}

// Start (down) begins the game at state Terms.Base, which counts as sealed. An
// Owns for each system follows. Each player sends the Hash of tick Base, and its
// inputs from Base+1: it makes up the first Delay of them itself.
type Start struct {
	Present []int // the seats that play from Base+1, ascending; no Joined is sent for them
}

// Bye (up) leaves for good. The relay answers with Refuse([Quit]).
type Bye struct{}

// Refuse (down) is the last message on a connection, at the door or later. The
// relay closes the connection once it is acknowledged, or after its timeout.
type Refuse struct {
	Reason Reason
	Detail string // for people: the cause and the remedy
}

// List (up) asks for Rooms. It may be sent any number of times before Hello.
type List struct {
	After string // only rooms whose names sort after this
}

// Rooms (down) answers List with the first MaxListed rooms, by name.
type Rooms struct {
	Rooms []Listing
	More  bool // ask again, after the last name
}

// Listing describes a room.
type Listing struct {
	Name           string
	Players, Seats int // as in its Terms
	Taken          int // seats with a member in them
	Spectators     int
	Started        bool
	Locked         bool // it has a token
}
