package wire

import (
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
)

// Held converts to and from ticklite.Held. Messages hold it whole; only its
// changes are sent.
type Held struct {
	Buttons uint64
	Sticks  [4]fixed.Vec
}

// Order converts to and from ticklite.Order. The relay does not look inside it.
type Order struct {
	Command string
	Data    []byte
}

// Input (up, and in the log) is one seat's input of one tick. A player's inputs
// must be for its own seat, for consecutive ticks from its first, and at most
// MaxAhead past the last Seal. Once it has the Seal of t and Agreed(t), it owes
// the input of t+1, unless the room is paused at t. Those in flight when a
// Desync unseats it are ignored.
type Input struct {
	Seat   int
	Tick   cadence.Tick
	Held   Held
	Orders []Order
}

// Verdict (up, and in the log) decides one expiry of an owned system. Its owner
// must send one for every expiry from [Owns.Due], in order. One with an earlier
// Epoch is dropped. The log holds exactly one for each expiry and never voids
// it, so a peer takes every Verdict that it is sent, whatever its Epoch.
type Verdict struct {
	System int
	Epoch  int
	Due    cadence.Tick
	Start  cadence.Tick // the tick that the system saw, before Due; sent only with a block
	Block  []byte       // nil for none; an empty block is not nil
}

// Seal (log) says that everything for the ticks up to Tick is earlier in the log:
// the input of each seat present, each verdict and each stamp. Seals ascend, and
// may skip ticks.
type Seal struct{ Tick cadence.Tick }

// Hash (up) is the hash of a confirmed state, whose tick must be sealed. A player
// must send one for every tick, in order: from Terms.Base itself after Start, and
// from Snapshot.Tick+1 after Loaded, even while it catches up or the room is
// paused. A spectator sends none, and checks itself against Agreed.
type Hash struct {
	Tick cadence.Tick
	Hash uint64
}

// Agreed (log) gives the hash that all seated players have for a tick. It
// ascends, and may skip ticks. A player must stay able to save the last Agreed
// tick that it has read, and every later one that it has confirmed.
type Agreed struct {
	Tick cadence.Tick
	Hash uint64
}

// Joined (log) stamps a seat as present from Tick on. Tick is not yet sealed, and
// is after every earlier stamp and input of that seat.
type Joined struct {
	Seat int
	Tick cadence.Tick
	// You tells the receiver to send its inputs from Tick on. Without it the
	// stamp is only news, even if it names the receiver's seat: a log that is
	// sent after a Snapshot may tell of that seat's earlier occupant.
	You bool
}

// Left (log) stamps a seat as absent from Tick on, and voids the inputs of that
// seat for Tick and later that are earlier in the log. Tick is its first missing
// input or verdict, and so is not yet sealed. It is never before the seat's
// Joined; if they are equal, the seat was never present. It is only news: a
// member learns of its own fate from Desync or Refuse.
type Left struct {
	Seat   int
	Tick   cadence.Tick
	Reason Reason
}

// Owns (log) gives a system to a seat, which owes its verdicts from Due on. It
// follows Start, or the last owner's Left, or a Joined if there was no owner.
// Due is not yet sealed, but its window may have begun. An Owns that names the
// receiver's seat is always meant for it.
type Owns struct {
	System int
	Seat   int
	Epoch  int // 1 at the start, and one more at each hand-over
	Due    cadence.Tick
}

// Pause (up, from a seated player) asks for Paused. It is ignored in a pause.
type Pause struct{}

// Paused (log) says that Tick, which is not yet sealed, is the last to be sealed
// until Resumed. Inputs and verdicts up to it are still owed, and later ones are
// kept.
type Paused struct {
	Seat int // who asked
	Tick cadence.Tick
}

// Resume (up, from any seated player) ends a pause. It is ignored outside one.
type Resume struct{}

// Resumed (log) ends the pause, whether or not its tick was reached.
type Resumed struct{ Seat int }

// SetDelay (up, from a seated player) asks for Delay.
type SetDelay struct{ Delay int }

// Delay (log) stamps the input delay from Tick on, which is not yet sealed. Its
// ticks never descend. Inputs stay consecutive: a player sends extra ones to
// lengthen the delay, and lets steps pass without one to shorten it.
type Delay struct {
	Tick  cadence.Tick
	Delay int
}

// Desync (log) says that hashes first differ at Tick, the one after the last
// Agreed. The largest group of equal hashes is taken as right; among equals, the
// one with the player seated longest, and then with the lowest seat.
//
// A Left follows for each of the Minority. Such a member stops playing and gives
// up its systems at once. It still answers WantSave, and may ignore the rest of
// the log. The Witness and the first of the Minority are asked for saves of Tick.
// Each of the Minority is sent the Witness's as evidence, and the Witness the
// other; so all of these save Tick as they read this message, to compare. Then,
// with or without evidence, the minority gets a Snapshot or Refuse([Desynced]).
type Desync struct {
	Tick     cadence.Tick
	Minority []int // ascending
	Witness  int   // a seat of the group that is taken as right
	Tie      bool  // another group was as large, as with two players: nobody knows who is right
}

// LeadUnit is one tick of [Lead].
const LeadUnit = 256

// Lead (down, to seated players when there are several) is for time sync. It is
// how far this player's inputs ran ahead of the mean of all players' as they
// reached the relay, averaged over the time since the last Lead: 250 ms or four
// ticks, whichever is longer. Behind is negative. None is sent in a pause.
type Lead struct {
	Ahead int // in ticks times LeadUnit
}
