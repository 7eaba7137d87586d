package lockstep

import "time"

// Room describes one of a relay's rooms.
type Room struct {
	Name string
	// Players is the seats, and Seated how many of them are taken.
	Players, Seated, Spectators int
	Started                     bool
	// Locked is set if the room has a token.
	Locked bool
	Meta   []byte
}

// Listing asks a relay for its rooms, over a connection of its own.
type Listing struct{}

// List starts a listing. Reliable is as in Config.
func List(reliable bool, now time.Duration) *Listing { return &Listing{} }

// Receive is as Session.Receive.
func (l *Listing) Receive(packet []byte, now time.Duration) error { return nil }

// Packet is as Session.Packet.
func (l *Listing) Packet(buffer []byte, now time.Duration) []byte { return nil }

// Rooms returns the answer once done is set. An error also ends the listing.
func (l *Listing) Rooms(now time.Duration) (rooms []Room, done bool, err error) {
	return nil, false, nil
}
