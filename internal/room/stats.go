package room

import (
	"sync/atomic"

	"github.com/shadowtick/shadowtick/internal/wire"
)

// Stats is a relay's figures. Each is read on its own, so they may be a moment apart.
type Stats struct {
	// What there is now. Players counts the members that hold a seat.
	Connections, Rooms, Players, Spectators int64

	// Totals since New. Bytes are those of packets.
	Opened, Created, Started                 int64
	PacketsIn, PacketsOut, BytesIn, BytesOut int64
	BadPackets                               int64 // malformed, and dropped
	Ticks                                    int64 // sealed, in all rooms
	Desyncs, Snapshots, FailedSaves          int64
	StaleVerdicts                            int64
	// Refused counts the connections that have ended, at the door or later, by reason.
	Refused [wire.Reasons]int64
}

type counters struct {
	connections, rooms, players, spectators  atomic.Int64
	opened, created, started                 atomic.Int64
	packetsIn, packetsOut, bytesIn, bytesOut atomic.Int64
	badPackets, ticks                        atomic.Int64
	desyncs, snapshots, failedSaves          atomic.Int64
	staleVerdicts                            atomic.Int64
	refused                                  [wire.Reasons]atomic.Int64
}

// Stats returns the figures without taking a lock.
func (r *Relay) Stats() Stats {
	c := &r.counters
	s := Stats{
		Connections: c.connections.Load(), Rooms: c.rooms.Load(), Players: c.players.Load(), Spectators: c.spectators.Load(),
		Opened: c.opened.Load(), Created: c.created.Load(), Started: c.started.Load(),
		PacketsIn: c.packetsIn.Load(), PacketsOut: c.packetsOut.Load(), BytesIn: c.bytesIn.Load(), BytesOut: c.bytesOut.Load(),
		BadPackets: c.badPackets.Load(), Ticks: c.ticks.Load(),
		Desyncs: c.desyncs.Load(), Snapshots: c.snapshots.Load(), FailedSaves: c.failedSaves.Load(),
		StaleVerdicts: c.staleVerdicts.Load(),
	}
	for reason := range s.Refused {
		s.Refused[reason] = c.refused[reason].Load()
	}
	return s
}

func (c *counters) members(seat int) *atomic.Int64 {
	if seat == wire.NoSeat {
		return &c.spectators
	}
	return &c.players
}
