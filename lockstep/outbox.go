package lockstep

import (
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/ticklite"
)

// MaxOrderBytes bounds the data of one order. A longer one is Rejected.
const MaxOrderBytes = wire.MaxOrderData

// Orders over a tick's share go in the ticks that follow, in order. One that finds the
// queue full is Rejected.
const (
	maxTickOrders = wire.MaxOrders
	// These count an order's data, its command's name, and 16 bytes more. A tick's
	// share is what the rate a second has saved up.
	maxOrderRate   = 256 << 10
	maxTickBytes   = 128 << 10
	maxQueuedBytes = 16 << 20
)

// outbox is this peer's orders that are not yet known to act. It outlasts a
// reconnect or resync.
type outbox struct {
	orders []ticklite.Order // those that wait for room in an input
	bytes  int
	credit int // the bytes that may be sent now

	// sent is the orders of the ticks that are not sealed, oldest first.
	sent []share
	// seated is set from a join until word of the leave. Meanwhile the inputs of the
	// ticks from first to before next were sent.
	seated      bool
	first, next cadence.Tick
}

// share is the orders of one input.
type share struct {
	tick   cadence.Tick
	orders []ticklite.Order
}

func sizeOf(order ticklite.Order) int { return len(order.Command) + len(order.Data) + 16 }

func (o *outbox) put(order ticklite.Order) error {
	switch {
	case len(order.Data) > MaxOrderBytes || len(order.Command) > wire.MaxCommand:
		return fmt.Errorf("an order of %q has %d bytes, and the limit is %d: split it", order.Command, len(order.Data), MaxOrderBytes)
	case o.bytes+sizeOf(order) > maxQueuedBytes:
		return fmt.Errorf("orders are given faster than they can be sent, and %d bytes wait: give fewer", o.bytes)
	}
	order.Data = slices.Clone(order.Data)
	o.orders, o.bytes = append(o.orders, order), o.bytes+sizeOf(order)
	return nil
}

// take returns one tick's share.
func (o *outbox) take(tick cadence.Tick, rate int) []ticklite.Order {
	if !o.seated {
		return nil // the input is void
	}
	count, bytes := 0, 0
	o.credit = min(o.credit+maxOrderRate/rate, maxTickBytes)
	for ; count < min(len(o.orders), maxTickOrders); count++ {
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
	if o.next = tick + 1; count > 0 {
		o.sent = append(o.sent, share{tick, taken})
	}
	return taken
}

// settle forgets the orders up to a tick, which are sure to act.
func (o *outbox) settle(through cadence.Tick) {
	o.sent = slices.DeleteFunc(o.sent, func(s share) bool { return s.tick <= through })
}

// recall empties sent, and returns its orders.
func (o *outbox) recall() (orders []ticklite.Order) {
	for _, s := range o.sent {
		orders = append(orders, s.orders...)
	}
	o.sent = nil
	return orders
}

// leave puts the orders that a leave voids back at the head of the queue. One outside
// this peer's inputs is of another time in the seat, and says nothing of them.
func (o *outbox) leave(tick cadence.Tick) {
	if !o.seated || tick < o.first || tick > o.next {
		return
	}
	o.settle(tick - 1)
	void := o.recall()
	for _, order := range void {
		o.bytes += sizeOf(order)
	}
	o.orders, o.seated = append(void, o.orders...), false
}

// join starts sending at a tick. It returns the earlier orders whose fate was never
// told, which are not sent again.
func (o *outbox) join(tick cadence.Tick) (unsure []ticklite.Order) {
	o.seated, o.first, o.next = true, tick, tick
	return o.recall()
}

// horizon returns the tick up to which this peer owes inputs and verdicts.
func (s *Session) horizon() cadence.Tick { return min(s.due+cadence.Tick(s.delay), s.last()) }

// sendInputs keeps this peer's inputs the delay ahead of its clock. Their ticks
// are consecutive whatever the delay does, so no order is lost or doubled.
func (s *Session) sendInputs(sample func(from cadence.Tick) ticklite.Input) {
	for ; s.stage == seated && s.err == nil && s.next <= s.horizon(); s.next++ {
		var input ticklite.Input
		if sample != nil {
			input = sample(s.next - 1)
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
		slot.input, slot.known = ticklite.Input{Held: input.Held, Orders: s.outbox.take(s.next, s.terms.Rate)}, true

		m := wire.Input{Seat: seat, Tick: s.next, Held: wire.Held(input.Held)}
		for _, order := range slot.input.Orders {
			m.Orders = append(m.Orders, wire.Order(order))
		}
		s.conn.send(&m)
	}
}
