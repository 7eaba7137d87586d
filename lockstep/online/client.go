// Package online plays a [lockstep.Session] over a network.
//
// [Dial] connects to a relay. A game with a frame loop of its own then calls
// [Client.Pump] in each frame, and any other calls [Client.Run]. Both dial again
// after a dropped connection, and take the same seat. [Rooms] lists a relay's rooms.
//
// The package builds for js/wasm, where it speaks WebSocket. There, call everything
// but Pump on a goroutine, since a JavaScript callback must not block.
package online

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/transport"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	// DefaultPatience is the default of Options.Patience.
	DefaultPatience = 30 * time.Second

	maxParting = time.Second
)

// ErrDropped means that the connection ended, and no other took its place.
var ErrDropped = errors.New("the connection to the relay was lost")

// Options adjust a connection. The zero value is a good one.
type Options struct {
	// Patience is how long to keep dialling after a drop. If it is negative, a drop is final.
	Patience time.Duration
	// Dial replaces [transport.Dial], as for a relay in this process. It must return
	// once ctx ends.
	Dial func(ctx context.Context, url string) (transport.Conn, error)
}

func (o Options) dial(ctx context.Context, url string) (transport.Conn, error) {
	if o.Dial != nil {
		return o.Dial(ctx, url)
	}
	return transport.Dial(ctx, url)
}

// Client is a session and its connection. It belongs to one goroutine at a time.
type Client struct {
	url     string
	options Options
	origin  time.Time
	session *lockstep.Session

	line     *line   // nil between connections
	redial   *redial // set between connections
	welcomed bool    // at any time
	outage   outage
	err      error
}

// Dial connects to a ws://, wss:// or quic:// URL, which may end in #pin=HEX. It
// sets config.Reliable. The relay's answer comes later, as an event of the session.
// The context bounds only this call.
func Dial(ctx context.Context, url string, config lockstep.Config, options Options) (*Client, error) {
	conn, err := options.dial(ctx, url)
	if err != nil {
		return nil, err
	}
	config.Reliable, options.Patience = conn.Reliable(), cmp.Or(options.Patience, DefaultPatience)
	session, err := lockstep.New(config, 0)
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return &Client{url: url, options: options, origin: time.Now(), session: session, line: open(conn)}, nil
}

func (c *Client) now() time.Duration { return time.Since(c.origin) }

// Session gives the events, the status and the simulation, and takes requests such
// as Pause. Leave its packets, Advance, Reconnect and Close to the client.
func (c *Client) Session() *lockstep.Session { return c.session }

// Dropped returns why the connection ended, until the relay has taken this peer back.
func (c *Client) Dropped() error { return c.outage.cause }

// Pump takes in what has arrived, advances the session and sends its packets. It
// never waits for the network. Sample is as for [lockstep.Session.Advance]. An error
// is final. A peer that is not pumped for the relay's timeout is dropped, and dials again.
func (c *Client) Pump(sample func(from cadence.Tick) ticklite.Input) error {
	if c.err == nil {
		c.err = c.pump(sample)
	}
	return c.err
}

func (c *Client) pump(sample func(from cadence.Tick) ticklite.Input) error {
	if c.line == nil {
		if err := c.reconnect(); err != nil || c.line == nil {
			return err
		}
	}
	c.line.deliver(c.session, c.now())
	err := c.session.Advance(c.now(), sample)
	c.line.flush(c.session, c.now())
	phase := c.session.Status().Phase
	if phase != lockstep.Connecting && phase != lockstep.Ended {
		c.welcomed, c.outage = true, outage{}
	}
	switch {
	case err != nil && !errors.Is(err, lockstep.ErrSilent) && !errors.Is(err, lockstep.ErrDisconnected):
		return err
	case phase == lockstep.Finished, err == nil && c.line.err == nil:
		return nil
	}
	return c.drop(cmp.Or(err, c.line.err))
}

// Run pumps until the session is Finished, when it returns nil, or until an error or
// the end of ctx. After each pump, the last too, it calls frame, which may be nil:
// read the session's events there. An error from frame stops the run.
func (c *Client) Run(ctx context.Context, sample func(from cadence.Tick) ticklite.Input, frame func() error) error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for ctx.Err() == nil {
		err := c.Pump(sample)
		if frame != nil {
			err = cmp.Or(err, frame())
		}
		if err != nil || c.session.Status().Phase == lockstep.Finished {
			return err
		}
		if c.line != nil {
			timer.Reset(c.session.Deadline() - c.now())
			c.line.await(ctx, timer.C)
			continue
		}
		select {
		case <-c.redial.done:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// Close gives up the seat, and closes the connection and the simulation. It may wait
// up to a second and a half for the relay to hear of it. Calling it again does nothing.
func (c *Client) Close() error {
	c.session.Leave()
	if c.redial != nil {
		c.redial.abandon()
	}
	if c.line != nil {
		c.part()
		c.line.close()
	}
	c.line, c.redial, c.err = nil, nil, cmp.Or(c.err, lockstep.ErrLeft)
	return c.session.Close()
}

// part sees the goodbye through, so that the others need not wait out a timeout.
func (c *Client) part() {
	ctx, cancel := context.WithTimeout(context.Background(), maxParting)
	defer cancel()
	poll := time.NewTicker(link.Poll)
	defer poll.Stop()
	for ctx.Err() == nil {
		c.line.deliver(c.session, c.now())
		if c.line.flush(c.session, c.now()); c.session.Flushed() || c.line.err != nil {
			return
		}
		c.line.await(ctx, poll.C)
	}
}
