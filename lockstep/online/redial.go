package online

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/shadowtick/shadowtick/lockstep/transport"
)

// The pause before each attempt doubles between these. Up to half of it is left out
// at random, so that a room's peers do not all dial at once.
const (
	firstPause = 50 * time.Millisecond
	lastPause  = 2 * time.Second
)

// outage lasts from a drop to the next welcome, over any connections that fail before one.
type outage struct {
	cause    error
	deadline time.Time
	pause    time.Duration
}

// redial is a goroutine that seeks a connection. Its results are set when done is closed.
type redial struct {
	stop  context.CancelFunc
	done  chan struct{}
	conn  transport.Conn
	err   error
	pause time.Duration
}

// drop starts to replace the connection, or returns why it will not.
func (c *Client) drop(cause error) error {
	switch {
	case !c.welcomed:
		return fmt.Errorf("%w before it answered (%w): it may be full, or not a Shadowtick relay", ErrDropped, cause)
	case c.options.Patience < 0:
		return fmt.Errorf("%w: %w", ErrDropped, cause)
	case c.outage.cause == nil:
		c.outage = outage{cause, time.Now().Add(c.options.Patience), firstPause}
	}
	ctx, stop := context.WithDeadline(context.Background(), c.outage.deadline)
	r, old := &redial{stop: stop, done: make(chan struct{}), err: cause, pause: c.outage.pause}, c.line
	c.line, c.redial = nil, r
	go func() {
		defer close(r.done)
		defer stop()
		old.close()
		r.seek(ctx, c.url, c.options)
	}()
	return nil
}

func (r *redial) seek(ctx context.Context, url string, options Options) {
	for r.err != nil {
		select {
		case <-time.After(r.pause - rand.N(r.pause/2)):
		case <-ctx.Done():
			return
		}
		r.pause = min(2*r.pause, lastPause)
		r.conn, r.err = options.dial(ctx, url)
	}
}

func (r *redial) abandon() {
	r.stop()
	if <-r.done; r.err == nil {
		_ = r.conn.Close() // it was never used
	}
}

// reconnect takes up the new connection, if it has come.
func (c *Client) reconnect() error {
	r := c.redial
	select {
	case <-r.done:
	default:
		return nil
	}
	c.redial, c.outage.pause = nil, r.pause
	if r.err != nil {
		return fmt.Errorf("%w, and could not be made again in %v: %w", ErrDropped, c.options.Patience, r.err)
	}
	c.line = open(r.conn)
	return c.session.Reconnect(c.now())
}
