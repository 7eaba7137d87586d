package wire

import (
	"fmt"
	"math"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
)

func (*Ready) code(*coder)    {}
func (*Bye) code(*coder)      {}
func (*Pause) code(*coder)    {}
func (*Resume) code(*coder)   {}
func (*Loaded) code(*coder)   {}
func (*NeedSave) code(*coder) {}
func (*CaughtUp) code(*coder) {}

func (m *Start) code(c *coder)    { c.seats(&m.Present) }
func (m *Seal) code(c *coder)     { c.nearTick(&m.Tick) }
func (m *Resumed) code(c *coder)  { c.seat(&m.Seat) }
func (m *SetDelay) code(c *coder) { c.delay(&m.Delay) }
func (m *WantSave) code(c *coder) { c.tick(&m.Tick) }
func (m *Agreed) code(c *coder)   { (*Hash)(m).code(c) }

func (c *coder) version() {
	if v := c.varint(Version); v != Version {
		c.fail(fmt.Errorf("%w: it is %d, and this end speaks %d", ErrVersion, v, Version))
	}
}

func (m *Refuse) code(c *coder) {
	c.reason(&m.Reason)
	c.text("the detail's length", &m.Detail, MaxText)
}

func (m *Hello) code(c *coder) {
	c.version()
	c.text("the length of the room's name", &m.Room, MaxName)
	c.text("the token's length", &m.Token, MaxToken)
	list(c, "the number of rules", &m.Rules, MaxRules, (*Rule).code)
	list(c, "the number of owned systems", &m.Systems, MaxSystems, (*System).code)
	m.Terms.code(c)
	c.flag(&m.Spectate)
	c.seatOrNone(&m.Seat)
	c.secret(&m.Secret)
}

func (r *Rule) code(c *coder) {
	c.text("the length of a rule's name", &r.Name, MaxMessage)
	c.text("the length of a rule's value", &r.Value, MaxMessage)
}

func (s *System) code(c *coder) {
	c.text("the length of a system's name", &s.Name, MaxName)
	number(c, "a system's Width", &s.Width, 1, MaxWidth)
	number(c, "a system's Offset", &s.Offset, 0, int64(s.Width)-1)
}

func (t *Terms) code(c *coder) {
	number(c, "the number of players", &t.Players, 0, MaxSeats)
	number(c, "the number of seats", &t.Seats, 0, MaxSeats)
	c.tick(&t.Base)
	c.word(&t.Seed)
	number(c, "the rate", &t.Rate, 0, MaxRate)
	c.delay(&t.Delay)
	number(c, "the depth", &t.Depth, 0, MaxDepth)
	number(c, "the policy", &t.Policy, 0, int64(Remove))
	c.bytes("the length of Meta", &t.Meta, MaxMeta)
}

func (m *List) code(c *coder) {
	c.version()
	c.text("the length of the room's name", &m.After, MaxName)
}

func (m *Rooms) code(c *coder) {
	list(c, "the number of rooms", &m.Rooms, MaxListed, (*Listing).code)
	c.flag(&m.More)
}

func (l *Listing) code(c *coder) {
	c.text("the length of the room's name", &l.Name, MaxName)
	number(c, "the number of players", &l.Players, 0, MaxSeats)
	number(c, "the number of seats", &l.Seats, 0, MaxSeats)
	number(c, "the number of seats taken", &l.Taken, 0, MaxSeats)
	number(c, "the number of spectators", &l.Spectators, 0, math.MaxInt32)
	c.flag(&l.Started)
	c.flag(&l.Locked)
}

func (m *Welcome) code(c *coder) {
	c.seatOrNone(&m.Seat)
	c.secret(&m.Secret)
	m.Terms.code(c)
	c.tick(&m.Left)
	number(c, "the timeout", &m.Timeout, 0, math.MaxInt64)
}

// The bits that say which parts of an Input follow.
const (
	hasOrders = 1 << iota
	hasButtons
	hasAxis // and the seven bits above it
	axes    = 8
)

func (h *Held) axis(i int) *fixed.Q32 {
	if i%2 == 0 {
		return &h.Sticks[i/2].X
	}
	return &h.Sticks[i/2].Y
}

func (m *Input) partsSince(last *Held) (parts int) {
	if len(m.Orders) > 0 {
		parts |= hasOrders
	}
	if m.Held.Buttons != last.Buttons {
		parts |= hasButtons
	}
	for i := range axes {
		if *m.Held.axis(i) != *last.axis(i) {
			parts |= hasAxis << i
		}
	}
	return parts
}

func (m *Input) code(c *coder) {
	c.seat(&m.Seat)
	c.nearTick(&m.Tick)
	last := c.stream.heldBy(m.Seat)
	store(c, &m.Held, last)
	parts := m.partsSince(&last)
	number(c, "the set of parts", &parts, 0, hasAxis<<axes-1)
	if parts&hasButtons != 0 {
		store(c, &m.Held.Buttons, last.Buttons^c.varint(last.Buttons^m.Held.Buttons))
	}
	for i := range axes {
		if parts&(hasAxis<<i) != 0 {
			c.axis(m.Held.axis(i), *last.axis(i))
		}
	}
	if parts&hasOrders != 0 {
		list(c, "the number of orders", &m.Orders, MaxOrders, (*Order).code)
	}
}

func (o *Order) code(c *coder) {
	c.text("the length of a command's name", &o.Command, MaxCommand)
	c.bytes("an order's length", &o.Data, MaxOrderData)
}

func (c *coder) ownership(system, epoch *int, due *cadence.Tick) {
	number(c, "the system", system, 0, MaxSystems-1)
	number(c, "the epoch", epoch, 0, math.MaxInt32)
	c.tick(due)
}

func (m *Verdict) code(c *coder) {
	c.ownership(&m.System, &m.Epoch, &m.Due)
	issued := m.Block != nil
	if c.flag(&issued); !issued {
		return
	}
	age := m.Due - m.Start
	number(c, "the block's age", &age, 1, int64(m.Due))
	store(c, &m.Start, m.Due-age)
	if c.bytes("the block's length", &m.Block, MaxBlock); m.Block == nil {
		m.Block = []byte{}
	}
}

func (m *Hash) code(c *coder) {
	c.nearTick(&m.Tick)
	c.word(&m.Hash)
}

func (m *Joined) code(c *coder) {
	c.seat(&m.Seat)
	c.tick(&m.Tick)
	c.flag(&m.You)
}

func (m *Left) code(c *coder) {
	c.seat(&m.Seat)
	c.tick(&m.Tick)
	c.reason(&m.Reason)
}

func (m *Owns) code(c *coder) {
	c.ownership(&m.System, &m.Epoch, &m.Due)
	c.seatOrNone(&m.Seat)
}

func (m *Paused) code(c *coder) {
	c.seat(&m.Seat)
	c.tick(&m.Tick)
}

func (m *Delay) code(c *coder) {
	c.tick(&m.Tick)
	c.delay(&m.Delay)
}

func (m *Desync) code(c *coder) {
	c.tick(&m.Tick)
	c.seats(&m.Minority)
	c.seat(&m.Witness)
	c.flag(&m.Tie)
}

func (m *Lead) code(c *coder) {
	store(c, &m.Ahead, int(c.within("the lead", c.signed(int64(m.Ahead)), math.MinInt32, math.MaxInt32)))
}

func (m *Save) code(c *coder) {
	c.tick(&m.Tick)
	c.flag(&m.Evidence)
	c.seatOrNone(&m.Seat)
	number(c, "the save's size", &m.Size, 0, MaxSave)
	number(c, "the chunk's offset", &m.Offset, 0, int64(m.Size))
	c.bytes("the chunk's length", &m.Data, int64(min(MaxChunk, m.Size-m.Offset)))
}

func (m *Snapshot) code(c *coder) {
	c.tick(&m.Tick)
	c.word(&m.Hash)
	c.seats(&m.Present)
	c.delay(&m.Delay)
	c.tick(&m.Paused)
	list(c, "the number of owned systems", &m.Owners, MaxSystems, (*Owns).code)
}
