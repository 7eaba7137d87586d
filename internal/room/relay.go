// Package room is the relay's core: rooms that put their members' inputs in one
// order, as package wire describes. It has no socket, clock, goroutine or game code.
//
// A server makes one [Relay], and calls [Relay.Open] for each connection. It gives
// the [Conn] every packet that arrives, and sends what [Conn.Packet] returns after
// that, when it is woken, and at least every link.Poll. Once [Conn.Done], or when
// the transport fails, it calls [Conn.Close]. All times are from one clock.
//
// Everything is safe for concurrent use. Each room has a lock of its own, and
// rooms share only the directory of names and the counters.
package room

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// ErrFull means that the relay has Limits.Connections open.
var ErrFull = errors.New("room: too many connections")

// Relay holds the rooms.
type Relay struct {
	limits            Limits
	counters          counters
	draining, stopped atomic.Bool

	mu    sync.Mutex // may be taken under a room's lock, never the other way round
	rooms map[string]*room
}

// New returns a relay with no rooms, or an error if a limit is out of range.
func New(limits Limits) (*Relay, error) {
	if err := limits.complete(); err != nil {
		return nil, err
	}
	return &Relay{limits: limits, rooms: map[string]*room{}}, nil
}

// Open begins a connection, over a transport that is reliable if it loses
// nothing. Wake may be nil. It is called when the connection has something new to
// send, from any goroutine and under a lock: it must not block or call the relay.
func (r *Relay) Open(reliable bool, wake func(), now time.Duration) (*Conn, error) {
	if r.counters.connections.Add(1) > int64(r.limits.Connections) {
		r.counters.connections.Add(-1)
		r.counters.refused[wire.Full].Add(1)
		return nil, fmt.Errorf("%w: the limit is %d", ErrFull, r.limits.Connections)
	}
	config := link.Config{Reliable: reliable, MaxMessage: wire.MaxMessage, MaxBacklog: maxBacklog}
	return &Conn{
		relay: r, number: r.counters.opened.Add(1), wake: wake, link: link.New(config, now),
		now: now, since: now, seat: wire.NoSeat,
	}, nil
}

// Drain refuses everyone from now on, except to reclaim a seat, and ends the rooms
// that have not started. Games go on; [Stats.Rooms] falls as they end.
func (r *Relay) Drain() { r.draining.Store(true) }

// Stop drains, and ends every room when one of its connections is next polled.
func (r *Relay) Stop() {
	r.Drain()
	r.stopped.Store(true)
}

// lockRoom returns the room that a Hello names, locked. It makes one if need be.
func (r *Relay) lockRoom(h *wire.Hello, now time.Duration) (*room, *wire.Refuse) {
	for {
		found, refusal := r.find(h, now)
		if refusal != nil {
			return nil, refusal
		}
		if found.mu.Lock(); !found.ended {
			return found, nil
		}
		found.mu.Unlock()
	}
}

func (r *Relay) find(h *wire.Hello, now time.Duration) (*room, *wire.Refuse) {
	r.mu.Lock()
	defer r.mu.Unlock()
	reclaims := h.Secret != wire.Secret{}
	switch found := r.rooms[h.Room]; {
	case r.draining.Load() && !reclaims:
		return nil, refuse(wire.Draining, "the relay is shutting down: use another")
	case found != nil:
		return found, nil
	case reclaims || h.Terms.Players == 0:
		return nil, refuse(wire.NoRoom, "there is no room %q: it has ended, or is yet to be created", h.Room)
	case len(r.rooms) >= r.limits.Rooms:
		return nil, refuse(wire.Full, "the relay holds its limit of %d rooms: try later", r.limits.Rooms)
	}
	if refusal := r.checkTerms(h); refusal != nil {
		return nil, refusal
	}
	made := newRoom(r, h, now)
	r.rooms[h.Room] = made
	r.counters.rooms.Add(1)
	r.counters.created.Add(1)
	return made, nil
}

func (r *Relay) forget(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.rooms, name)
	r.counters.rooms.Add(-1)
}

func (r *Relay) list(after string) *wire.Rooms {
	var all []wire.Listing
	r.mu.Lock()
	for name, room := range r.rooms {
		if name > after {
			all = append(all, *room.listing.Load())
		}
	}
	r.mu.Unlock()
	slices.SortFunc(all, func(a, b wire.Listing) int { return strings.Compare(a.Name, b.Name) })
	return &wire.Rooms{Rooms: all[:min(len(all), wire.MaxListed)], More: len(all) > wire.MaxListed}
}

func refuse(reason wire.Reason, format string, args ...any) *wire.Refuse {
	detail := fmt.Sprintf(format, args...)
	if len(detail) > wire.MaxText {
		detail = strings.ToValidUTF8(detail[:wire.MaxText-len("…")], "") + "…"
	}
	return &wire.Refuse{Reason: reason, Detail: detail}
}
