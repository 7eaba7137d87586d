package room

import (
	"errors"

	"github.com/shadowtick/shadowtick/internal/wire"
)

func breach(format string, args ...any) *wire.Refuse { return refuse(wire.Breach, format, args...) }

// take acts on one message, and returns a refusal if that is its outcome.
func (c *Conn) take(data []byte) *wire.Refuse {
	m, err := c.decoder.Decode(data)
	if errors.Is(err, wire.ErrVersion) {
		return refuse(wire.OtherVersion, "%v: run the same release as the relay", err)
	} else if err != nil {
		return breach("%v", err)
	}
	if refusal := c.meter(m, len(data)); refusal != nil {
		return refusal
	}
	if _, bye := m.(*wire.Bye); bye {
		return refuse(wire.Quit, "it said goodbye")
	}
	if c.room != nil {
		return c.room.take(c, m)
	}
	switch m := m.(type) {
	case *wire.Hello:
		return c.knock(m)
	case *wire.List:
		c.enter(atDoor)
		if c.send(c.relay.list(m.After)); c.broken {
			return refuse(wire.Backlog, "it did not read the lists that it asked for")
		}
		return nil
	}
	return breach("it sent %T before Hello", m)
}

func (c *Conn) meter(m wire.Message, size int) *wire.Refuse {
	limits := &c.relay.limits
	switch m := m.(type) {
	case *wire.Save:
		// A short chunk pays its way, or a save could be a flood of them.
		if len(m.Data) == wire.MaxChunk {
			c.refund(size)
			return nil
		}
	case *wire.List, *wire.Pause, *wire.Resume, *wire.SetDelay, *wire.NeedSave:
		if !c.requests.spend(1, limits.Requests, c.now) {
			return refuse(wire.TooFast, "it made more than %d requests a second", limits.Requests)
		}
	}
	if !c.bytes.spend(size+messageCost, limits.Bytes, c.now) {
		return refuse(wire.TooFast, "it sent more than %d bytes a second", limits.Bytes)
	}
	return nil
}

// refund pays for the packets that carry or acknowledge some bytes of a save, and their repeats.
func (c *Conn) refund(bytes int) { c.packets.spend(-bytes/256, c.relay.limits.Packets, c.now) }

func (r *room) take(c *Conn, m wire.Message) *wire.Refuse {
	switch m := m.(type) {
	case *wire.Ready:
		if c.stage != unready {
			return breach("it said Ready twice")
		}
		c.enter(ready)
	case *wire.Save:
		return r.takeChunk(c, m)
	case *wire.Loaded:
		if c.stage != loading {
			return breach("it said Loaded, and has no Snapshot to answer")
		}
		if c.stage = catching; c.seat == wire.NoSeat {
			c.stage = watching
		}
	case *wire.CaughtUp:
		c.caughtUp = c.stage == catching
	case *wire.NeedSave:
		return r.needSave(c)
	case *wire.Input, *wire.Verdict, *wire.Hash, *wire.Pause, *wire.Resume, *wire.SetDelay:
		return r.play(c, m)
	default:
		return breach("it sent %T, which a member may not", m)
	}
	return nil
}

func (r *room) play(c *Conn, m wire.Message) *wire.Refuse {
	if hash, ok := m.(*wire.Hash); ok && (c.stage == playing || c.stage == catching) {
		return r.takeHash(c, hash)
	}
	if c.stage != playing {
		return r.takeUnseated(c, m)
	}
	switch m := m.(type) {
	case *wire.Input:
		return r.takeInput(c, m)
	case *wire.Verdict:
		return r.takeVerdict(c, m)
	case *wire.Pause:
		if r.paused == 0 {
			r.paused = r.unsealed()
			r.log.add(entry{message: &wire.Paused{Seat: c.seat, Tick: r.paused}, tick: news})
		}
	case *wire.Resume:
		if r.paused != 0 {
			r.paused = 0
			r.log.add(entry{message: &wire.Resumed{Seat: c.seat}, tick: news})
		}
	case *wire.SetDelay:
		tick := r.unsealed()
		r.stamp(tick, &wire.Delay{Tick: tick, Delay: m.Delay}, nil)
	}
	return nil
}

// takeUnseated drops what may have been on its way when its sender lost its place.
func (r *room) takeUnseated(c *Conn, m wire.Message) *wire.Refuse {
	if c.seat == wire.NoSeat {
		return breach("a spectator sent %T", m)
	}
	switch m.(type) {
	case *wire.Pause, *wire.Resume, *wire.SetDelay:
		return nil
	case *wire.Verdict:
		r.relay.counters.staleVerdicts.Add(1)
	}
	if c.stage == accused || c.stage == waiting || c.stage == loading {
		return nil
	}
	return breach("it sent %T before it was in the game", m)
}
