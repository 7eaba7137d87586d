package online

import (
	"context"
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/lockstep"
)

// roomListing is of package lockstep, where its methods are described.
type roomListing interface {
	Receive(packet []byte, now time.Duration) error
	Packet(buffer []byte, now time.Duration) []byte
	Rooms(now time.Duration) (rooms []lockstep.Room, done bool, err error)
}

// Rooms asks the relay at a URL for its rooms, in order of name, and returns up to 65,536.
func Rooms(ctx context.Context, url string, options Options) ([]lockstep.Room, error) {
	conn, err := options.dial(ctx, url)
	if err != nil {
		return nil, err
	}
	l, origin, listing := open(conn), time.Now(), hook.ListRooms(conn.Reliable(), 0).(roomListing)
	defer l.close()
	poll := time.NewTicker(link.Poll)
	defer poll.Stop()
	for ctx.Err() == nil {
		now := time.Since(origin)
		l.deliver(listing, now)
		if rooms, done, err := listing.Rooms(now); done || err != nil {
			return rooms, err
		}
		if l.err != nil {
			return nil, fmt.Errorf("%w: %w", ErrDropped, l.err)
		}
		l.flush(listing, now)
		l.await(ctx, poll.C)
	}
	return nil, ctx.Err()
}
