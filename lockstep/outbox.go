package lockstep

import (
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Limits on a player's orders. Those over a tick's share go in the ticks that follow,
// in order. One that is too long, or finds the queue full, is Rejected.
const (
	MaxOrderBytes = wire.MaxOrderData
	MaxTickOrders = wire.MaxOrders
	// These count an order's data, its command's name, and 16 bytes more. A tick's
	// share is what the rate a second has saved up.
	MaxOrderRate   = 256 << 10
	MaxTickBytes   = 128 << 10
	MaxQueuedBytes = 16 << 20
)

// outbox is the orders that wait for room in an input.
type outbox struct {
	orders []ticklite.Order
	bytes  int
	credit int // the bytes that may be sent now
}

func sizeOf(order ticklite.Order) int { return len(order.Command) + len(order.Data) + 16 }

func (o *outbox) put(order ticklite.Order) error {
	switch {
	case len(order.Data) > MaxOrderBytes || len(order.Command) > wire.MaxCommand:
		return fmt.Errorf("an order of %q has %d bytes, and the limit is %d: split it", order.Command, len(order.Data), MaxOrderBytes)
	case o.bytes+sizeOf(order) > MaxQueuedBytes:
		return fmt.Errorf("orders are given faster than they can be sent, and %d bytes wait: give fewer", o.bytes)
	}
	order.Data = slices.Clone(order.Data)
	o.orders, o.bytes = append(o.orders, order), o.bytes+sizeOf(order)
	return nil
}

// take returns one tick's share.
func (o *outbox) take(rate int) []ticklite.Order {
	count, bytes := 0, 0
	o.credit = min(o.credit+MaxOrderRate/rate, MaxTickBytes)
	for ; count < min(len(o.orders), MaxTickOrders); count++ {
		size := sizeOf(o.orders[count])
		if bytes+size > o.credit {
			break
		}
		bytes += size
	}
	o.credit -= bytes
	taken := o.orders[:count:count]
	if o.orders, o.bytes = o.orders[count:], o.bytes-bytes; len(o.orders) == 0 {
		o.orders = nil
	}
	return taken
}

// horizon returns the tick up to which this peer owes inputs and verdicts.
func (s *Session) horizon() cadence.Tick { return min(s.due+cadence.Tick(s.delay), s.last()) }

// sendInputs keeps this peer's inputs the delay ahead of its clock. Their ticks
// are consecutive whatever the delay does, so no order is lost or doubled.
func (s *Session) sendInputs(sample func(cadence.Tick) ticklite.Input) {
	for ; s.stage == seated && s.err == nil && s.next <= s.horizon(); s.next++ {
		var input ticklite.Input
		if sample != nil {
			input = sample(s.next)
		}
		seat := s.ticket.Seat
		for _, order := range input.Orders {
			if !s.admit(order, seat, s.next) {
				continue
			}
			if err := s.outbox.put(order); err != nil {
				s.tell(Event{Kind: Rejected, Seat: seat, Tick: s.next, Err: err})
			}
		}
		slot := &s.log.at(s.next).slots[seat]
		slot.input, slot.known = ticklite.Input{Held: input.Held, Orders: s.outbox.take(s.terms.Rate)}, true

		m := wire.Input{Seat: seat, Tick: s.next, Held: wire.Held(input.Held)}
		for _, order := range slot.input.Orders {
			m.Orders = append(m.Orders, wire.Order(order))
		}
		s.conn.send(&m)
	}
}
