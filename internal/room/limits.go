package room

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/shadowtick/shadowtick/internal/wire"
)

// Limits bounds what a relay holds and how long it waits. A zero field takes the
// default that its comment gives.
type Limits struct {
	Connections int // open at once; 8,192
	Rooms       int // 1,024
	Seats       int // of a room, at most wire.MaxSeats; 16
	Spectators  int // of a room; 32
	LogBytes    int // of a room's log, past which its cause is removed; 16 MiB
	SaveBytes   int // of the saves passing through a room, at most wire.MaxSave; 64 MiB

	// What one connection may send in a second. It may save up four seconds' worth.
	// Saves that were asked for do not count.
	Packets  int // 4,000
	Bytes    int // of messages, each counting 16 more; 1 MiB
	Requests int // List, Pause, Resume, SetDelay and NeedSave; 10

	// Timeout is how long a connection may be silent, hold up a seal or a hash,
	// leave its backlog unread, or stay at the door; 5 s.
	Timeout time.Duration
	// JoinTimeout is how long a member may take to get a save and catch up, and how
	// long a lost seat is kept from newcomers; 60 s.
	JoinTimeout time.Duration
	// LobbyTimeout is how long a member may take to be ready, or wait for the start; 10 min.
	LobbyTimeout time.Duration
}

const (
	// MaxUnagreed is how far the seals may run past the last agreed tick.
	MaxUnagreed = 1024
	// MaxAttempts is how many saves are fetched for a member before it is refused.
	MaxAttempts = 4
	// MaxResyncs is how often one connection is resynced before it is removed.
	MaxResyncs = 3

	burst       = 4 * time.Second
	messageCost = 16
	// A link is filled up to these backlogs, and the rest waits in the room, shared.
	urgentWindow = 256 << 10
	bulkWindow   = 1 << 20
	maxBacklog   = 4 << 20
)

func (l *Limits) complete() error {
	return errors.Join(
		fill("Connections", &l.Connections, 8192, math.MaxInt32),
		fill("Rooms", &l.Rooms, 1024, math.MaxInt32),
		fill("Seats", &l.Seats, 16, wire.MaxSeats),
		fill("Spectators", &l.Spectators, 32, math.MaxInt32),
		fill("LogBytes", &l.LogBytes, 16<<20, 512<<20),
		fill("SaveBytes", &l.SaveBytes, 64<<20, wire.MaxSave),
		fill("Packets", &l.Packets, 4000, math.MaxInt32),
		fill("Bytes", &l.Bytes, 1<<20, math.MaxInt32),
		fill("Requests", &l.Requests, 10, math.MaxInt32),
		fill("Timeout", &l.Timeout, 5*time.Second, 24*time.Hour),
		fill("JoinTimeout", &l.JoinTimeout, time.Minute, 24*time.Hour),
		fill("LobbyTimeout", &l.LobbyTimeout, 10*time.Minute, 24*time.Hour),
	)
}

func fill[T int | time.Duration](name string, limit *T, usual, most T) error {
	if *limit < 0 || *limit > most {
		return fmt.Errorf("the limit %s is %v: use up to %v, or 0 for %v", name, *limit, most, usual)
	}
	*limit = cmp.Or(*limit, usual)
	return nil
}

// allowance meters a rate, as the time at which what has been spent is paid off.
type allowance struct{ paid time.Duration }

// spend reports whether the amount is within the rate. A negative one is a refund.
func (a *allowance) spend(amount, perSecond int, now time.Duration) bool {
	a.paid = max(a.paid, now) + time.Duration(amount)*time.Second/time.Duration(perSecond)
	return a.paid-now <= burst
}
