package replay

import (
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/ticklite"
)

// absentName is the extra that lists the absent players, a byte each.
const absentName = "absent"

func absentOf(inputs []ticklite.Input) (players []byte) {
	for player, input := range inputs {
		if input.Absent {
			players = append(players, byte(player))
		}
	}
	return players
}

func markAbsent(c *archive.Cursor, inputs []ticklite.Input, players []byte) {
	for _, player := range players {
		if int(player) >= len(inputs) {
			c.Fail("player %d is absent from a tick of %d players", player, len(inputs))
			return
		}
		inputs[player].Absent = true
	}
}
