package wire

import "fmt"

// Reason says why a member was refused, or left its seat.
type Reason uint8

// The reasons. Their numbers are part of the protocol.
const (
	Quit         Reason = iota // it said Bye
	OtherVersion               // of the protocol
	OtherRules                 // the detail names them
	OtherFloats                // the rule FloatRule differs
	BadToken                   // the room's token is another
	BadSecret                  // the seat's secret is another
	BadTerms                   // no room can be made of them
	NoRoom                     // of that name
	Full                       // the room, or the relay
	Draining                   // the relay is shutting down
	Lost                       // its connection closed or fell silent
	TimedOut                   // it held up a seal or a hash, or took too long to enter
	Backlog                    // it did not read what it was sent
	TooFast                    // it passed a limit on rate or memory
	Breach                     // it broke the protocol
	Replaced                   // its seat was reclaimed from another connection
	Desynced                   // its hash was in the minority
	NoSave                     // no peer gave a save that it could use
	Ended                      // no player is left in the room
	Reasons                    // the number of reasons
)

var reasonNames = [Reasons]string{
	"quit", "other version", "other rules", "other floats", "bad token", "bad secret", "bad terms", "no room", "full",
	"draining", "lost", "timed out", "backlog", "too fast", "breach", "replaced", "desynced", "no save", "ended",
}

func (r Reason) String() string {
	if r >= Reasons {
		return fmt.Sprintf("reason %d", uint8(r))
	}
	return reasonNames[r]
}
