package lockstep

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/sim"
)

// MaxBlockBytes is the longest block that an owner can send. A longer one is
// Rejected, and its expiry issues nothing.
const MaxBlockBytes = wire.MaxBlock

// ownership says who runs an owned system.
type ownership struct {
	seat, epoch int
	// The rest is set if that is this peer. due is its next expiry to decide.
	mine  bool
	due   cadence.Tick
	owner *sim.Owner
}

func (s *Session) noteOwner(m *wire.Owns) error {
	if m.System >= len(s.owners) {
		return breach("it gave away system %d", m.System)
	}
	s.owners[m.System].close()
	s.owners[m.System] = ownership{seat: m.Seat, epoch: m.Epoch, mine: m.Seat != NoSeat && m.Seat == s.ticket.Seat, due: m.Due}
	s.tell(Event{Kind: HandedOver, Seat: m.Seat, System: s.game.owned[m.System].Name, Tick: m.Due})
	return nil
}

func (o *ownership) close() {
	if o.owner != nil {
		o.owner.Close()
	}
	o.mine, o.owner = false, nil
}

func (s *Session) disown() {
	for i := range s.owners {
		s.owners[i].close()
	}
}

// decide sends the verdicts of this peer's systems, as far ahead as its inputs.
func (s *Session) decide() (err error) {
	for i := range s.owners {
		o, system := &s.owners[i], &s.game.owned[i]
		if !o.mine {
			continue
		}
		if o.owner == nil {
			if o.owner, err = s.sim.Own(system.Name, o.due); err != nil {
				return err
			}
		}
		for _, v := range o.owner.Decide(s.horizon()) {
			if len(v.Block) > MaxBlockBytes {
				why := fmt.Errorf("the block of system %q has %d bytes, and the limit is %d: spread its requests over several windows", v.System, len(v.Block), MaxBlockBytes)
				s.tell(Event{Kind: Rejected, Seat: o.seat, System: v.System, Tick: v.Due, Err: why})
				v.Block = nil
			}
			s.conn.send(&wire.Verdict{System: i, Epoch: o.epoch, Due: v.Due, Start: v.Start, Block: v.Block})
			o.due = v.Due + cadence.Tick(widthOf(system))
		}
		if o.due <= s.horizon() {
			s.wake = min(s.wake, s.now+systemPoll)
		}
	}
	return nil
}
