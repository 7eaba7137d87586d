package arena

import (
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	fullHealth   = 100 * fixed.One
	respawnTicks = 3 * Rate / 2
	respawnEvent = "respawn"
)

// fall takes an agent off the field until its timer puts it back.
func fall(w *ticklite.Writer, e stock.Event) {
	agent := e.Subject
	kills := score.Get(w)
	kills[soldiers.Get(w, agent).Team.enemy()]++
	score.Set(w, kills)

	dropMedkit(w, w.Physics().Position(agent))
	physics.RemoveBody(w, agent)
	stock.Timers.Add(w, stock.Timer{Then: stock.Action{Event: respawnEvent}}, ticklite.Owner(agent), stock.After(respawnTicks))
}

func respawn(w *ticklite.Writer, e stock.Event) {
	deploy(w, e.Subject)
	attributes.AddGlobal(w, respawns, 1)
}
