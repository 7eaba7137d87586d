package abi

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/hosted"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// scheduler is of package ticklite, where its methods are described.
type scheduler interface {
	HeldAgo(a *state.Access, player int, steps cadence.Tick) (_ ticklite.Held, present bool)
	Starting(name string, t state.Timing) (*codec.Type, state.Timing, error)
}

func schedulerOf(a *state.Access) scheduler { return a.World.Ticklites.(scheduler) }

// ReadHeld is st_read_held.
func ReadHeld(h View, player, ticksAgo uint32, held *Held) error {
	return reading(h, func(a *state.Access) error {
		if player >= ticklite.MaxPlayers {
			return fmt.Errorf("there is no player %d: use 0 to %d", player, ticklite.MaxPlayers-1)
		}
		was, present := schedulerOf(a).HeldAgo(a, int(player), cadence.Tick(ticksAgo))
		*held = Held{Buttons: was.Buttons, Sticks: was.Sticks, Absent: flagIf(!present, 1)}
		return nil
	})
}

// ReadOrder is st_read_order.
func ReadOrder(h View, command string, ticksAgo, n uint32, player *uint32, out Out[byte]) error {
	return reading(h, func(a *state.Access) error {
		s := takeScratch()
		defer s.release()
		value, from, found, err := hosted.AppendOrder(s.value[:0], a, command, ticksAgo, n)
		switch s.value = value; {
		case err != nil:
			return err
		case !found:
			return out.none()
		}
		*player = uint32(from)
		return out.Put(value)
	})
}
