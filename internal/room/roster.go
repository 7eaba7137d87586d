package room

import (
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// roster is who is present at the agreed tick, and the delay there.
type roster struct {
	present [wire.MaxSeats]bool
	delay   int
	ahead   []entry // the stamps for later ticks, in the log's order
}

func (r *roster) begin(present []int, delay int) {
	for _, seat := range present {
		r.present[seat] = true
	}
	r.delay = delay
}

// stamp logs a Joined, Left or Delay. A Joined comes with its connection.
func (r *room) stamp(tick cadence.Tick, m wire.Message, own *Conn) {
	e := entry{message: m, tick: tick}
	if own != nil {
		e.to = own.number
	}
	r.log.add(e)
	r.roster.ahead = append(r.roster.ahead, e)
}

func (r *roster) advance(tick cadence.Tick) {
	for _, e := range r.ahead {
		if e.tick > tick {
			continue
		}
		switch m := e.message.(type) {
		case *wire.Joined:
			r.present[m.Seat] = true
		case *wire.Left:
			r.present[m.Seat] = false
		case *wire.Delay:
			r.delay = m.Delay
		}
	}
	r.ahead = slices.DeleteFunc(r.ahead, func(e entry) bool { return e.tick <= tick })
}

func (r *roster) seats() (present []int) {
	for seat, here := range r.present {
		if here {
			present = append(present, seat)
		}
	}
	return present
}
