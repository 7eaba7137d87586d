package lockstep

import (
	"time"

	"github.com/shadowtick/shadowtick/internal/wire"
)

// maxListed is the most rooms that online.Rooms returns.
const maxListed = 1 << 16

// Room describes one of a relay's rooms.
type Room struct {
	Name string
	// Players and Seats are as in Config, and Seated is how many seats are taken.
	Players, Seats, Seated, Spectators int
	Started                            bool
	// Locked is set if the room has a token.
	Locked bool
}

// listing asks a relay for its rooms, over a connection of its own.
type listing struct {
	conn  *connection
	rooms []Room
	done  bool
}

// list starts a listing. Reliable is as in Config.
func list(reliable bool, now time.Duration) *listing {
	l := &listing{conn: connect(reliable, DefaultTimeout, now)}
	l.conn.send(&wire.List{})
	return l
}

// Receive is as Session.Receive.
func (l *listing) Receive(packet []byte, now time.Duration) error {
	return l.conn.link.Receive(packet, now)
}

// Packet is as Session.Packet.
func (l *listing) Packet(buffer []byte, now time.Duration) []byte {
	return l.conn.link.Packet(buffer, now)
}

// Rooms returns the answer, by name, once done is set. An error also sets done.
func (l *listing) Rooms(now time.Duration) (rooms []Room, done bool, err error) {
	for !l.done {
		switch m := l.conn.next(now).(type) {
		case nil:
			return nil, l.conn.err != nil, l.conn.err
		case *wire.Rooms:
			l.add(m)
		case *wire.Refuse:
			l.conn.err = refusal(ErrRefused, m)
		default:
			l.conn.err = breach("it answered a listing with %T", m)
		}
	}
	return l.rooms, true, nil
}

func (l *listing) add(page *wire.Rooms) {
	for _, r := range page.Rooms[:min(len(page.Rooms), maxListed-len(l.rooms))] {
		l.rooms = append(l.rooms, Room{r.Name, r.Players, r.Seats, r.Taken, r.Spectators, r.Started, r.Locked})
	}
	if l.done = !page.More || len(page.Rooms) == 0 || len(l.rooms) == maxListed; !l.done {
		l.conn.send(&wire.List{After: l.rooms[len(l.rooms)-1].Name})
	}
}
