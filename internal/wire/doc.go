// Package wire defines the messages between a peer and the relay, and their
// bytes. Each end of a connection keeps one [Encoder] and one [Decoder], and
// each message is one message of the link. A [Save] goes on the bulk lane and
// everything else on the urgent lane. docs/wire.md gives the layout.
//
// The input, verdict or stamp "of tick t" is that of the step that makes state t.
//
// A member's life, with its own messages marked ↑:
//
//	↑Hello, Welcome, ↑Ready, and then either
//	    Start, ↑Hash of the base tick, and play; or
//	    Snapshot and Save, ↑Loaded, ↑CaughtUp, Joined with You, and play.
//	Play is ↑Input, ↑Verdict and ↑Hash against the log, until ↑Bye or Refuse.
//
// The log is Input, Verdict, Seal, Agreed, Joined, Left, Owns, Paused, Resumed,
// Delay and Desync. Every member gets it in the same order, its own inputs and
// verdicts included. A member that breaks a "must" here is refused with [Breach].
package wire

// Version is the protocol's version. [Hello] and [List] begin with it, and
// [Refuse] has the same bytes in every version.
const Version = 1

// Limits on messages. Past one, both encoding and decoding fail.
const (
	MaxMessage   = 256 << 10 // bytes of any one message
	MaxSeats     = 64
	MaxName      = 64 // bytes of a room's or system's name
	MaxToken     = 256
	MaxText      = 1024 // bytes of a refusal's detail
	MaxRules     = 8192
	MaxSystems   = 256
	MaxWidth     = 1024
	MaxMeta      = 64 << 10
	MaxRate      = 1000
	MaxDelay     = 120 // ticks
	MaxDepth     = 120 // ticks
	MaxOrders    = 1024
	MaxCommand   = 128 // bytes of a command's name
	MaxOrderData = 64 << 10
	MaxBlock     = MaxMessage - 64
	MaxChunk     = 16 << 10
	MaxSave      = 256 << 20
	MaxListed    = 256 // rooms in one Rooms
	MaxTick      = 1 << 48
	// MaxAhead is how far past the last Seal an input may be. A verdict may be
	// its system's Width further.
	MaxAhead = 512
)

// NoSeat stands for a spectator, or for nobody.
const NoSeat = -1

// Message is a pointer to one of this package's message types.
type Message interface {
	kind() kind
	// code reads or writes the fields, whichever the coder does.
	code(c *coder)
}
