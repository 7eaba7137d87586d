package ticklite

import (
	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Present reports whether a player takes part in this step, and whether it did in
// the one before. On a pinned view they are the step that made its tick, and the one
// before that. It needs no lookback.
//
// Nobody is present before the first step, so that is where the first players join.
// From then on only Input.Absent makes a player absent: ask about the seats that
// the game has, and give Step an input for each.
func Present(r access.Reader, player int) (now, before bool) {
	if player < 0 || player >= MaxPlayers {
		return false, false
	}
	a := state.Reading(r)
	s := a.World.Ticklites.(*scheduler)
	tick := a.Tick
	if a.At == nil {
		tick = s.making
	}
	absent := s.inputs.absent.In(a.At)
	return tick > 0 && !absent.Now.has(player), tick > 1 && !absent.Before.has(player)
}

// absences is zero while everyone is present, and so then leaves the hash alone.
type absences struct{ Now, Before playerSet }

type playerSet [MaxPlayers / 64]uint64

func (s *playerSet) has(player int) bool { return s[player/64]>>(player%64)&1 != 0 }

func (in *inputs) noteAbsences(inputs []Input) {
	was := in.absent.In(nil)
	next := absences{Before: was.Now}
	for player := range inputs {
		if inputs[player].Absent {
			next.Now[player/64] |= 1 << (player % 64)
		}
	}
	if next != *was {
		*in.absent.Edit() = next
	}
}
