package wire

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
)

// WantSave (down) asks a player for its save of a tick that it has hashed: the
// last Agreed one before this message, or that of the Desync before it. It must
// take the save before it acts on a later Agreed. It answers each WantSave, in
// order, with the chunks of [Cut]; an empty save says that it cannot.
type WantSave struct{ Tick cadence.Tick }

// Save (up and down, on the bulk lane) is a chunk of a save file. A save's chunks
// come in order, and those of two saves are never mixed.
type Save struct {
	Tick cadence.Tick
	// Evidence (down) marks the other side's state in a Desync, which is to be
	// compared and not loaded. Otherwise the save is that of a Snapshot.
	Evidence bool
	Seat     int // down: whose save it is
	Size     int // of the whole save
	Offset   int
	Data     []byte
}

// Snapshot (down) starts a member afresh from an agreed tick, which counts as
// sealed. It forgets the log that it had. What follows is the log for all later
// ticks, without the Owns, Paused, Resumed and Desync from before this message,
// and then the log as it grows.
//
// The state comes as Save chunks. They are on the other lane, so some or all may
// arrive before this message. The member answers with Loaded or NeedSave.
type Snapshot struct {
	Tick    cadence.Tick
	Hash    uint64       // that the loaded state must have
	Present []int        // the seats present in the step that made Tick, ascending
	Delay   int          // at Tick
	Paused  cadence.Tick // the tick of the pause now in force, or 0
	Owners  []Owns       // as they are now, by system; Seat may be NoSeat, and is never the receiver's
}

// Loaded (up) says that the Snapshot's state is loaded and has the right hash. A
// player's hashes from Snapshot.Tick+1 come after it.
type Loaded struct{}

// NeedSave (up) asks for another Snapshot, from another peer if there is one:
// the save would not load or had the wrong hash, or the member has since found
// that it differs from Agreed. A seated player leaves as Desynced first. The member
// may ignore the log until the Snapshot, but still answers WantSave. This is
// ignored while a save is on its way; after a few it is refused with [NoSave].
type NeedSave struct{}

// CaughtUp (up, after Loaded) says that a player has confirmed about all that is
// sealed, and asks for its Joined. That may come unasked if no other player is
// left. From a spectator or a seated player it is ignored.
type CaughtUp struct{}

// Cut returns the chunks of a save, which share its memory. An empty save is one
// chunk.
func Cut(tick cadence.Tick, save []byte) []*Save {
	var chunks []*Save
	for at := 0; at == 0 || at < len(save); at += MaxChunk {
		chunks = append(chunks, &Save{Tick: tick, Size: len(save), Offset: at, Data: save[at:min(at+MaxChunk, len(save))]})
	}
	return chunks
}

// Assembly puts saves together again. The zero value is ready.
type Assembly struct {
	first Save // of the save under way, without its data
	data  []byte
}

// Add takes the next chunk. With a save's last chunk it returns the save, which
// the caller then owns, and is ready for another. Memory grows with the chunks
// that come, not with the size that they claim.
func (a *Assembly) Add(chunk *Save) (save []byte, done bool, err error) {
	if len(a.data) == 0 {
		a.first = Save{Tick: chunk.Tick, Size: chunk.Size, Evidence: chunk.Evidence}
	}
	if chunk.Offset != len(a.data) || chunk.Tick != a.first.Tick || chunk.Size != a.first.Size ||
		chunk.Evidence != a.first.Evidence || len(chunk.Data) > chunk.Size-chunk.Offset {
		return nil, false, fmt.Errorf("wire: a chunk at byte %d of a save of tick %d does not follow byte %d of %d of one of tick %d",
			chunk.Offset, chunk.Tick, len(a.data), a.first.Size, a.first.Tick)
	}
	if a.data = append(a.data, chunk.Data...); len(a.data) < chunk.Size {
		return nil, false, nil
	}
	save, a.data = a.data, nil
	return save, true, nil
}
