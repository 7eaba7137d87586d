package arena

import (
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	fullHealth   = 100
	burnDamage   = 2 // every burnPeriod ticks
	burnPeriod   = 12
	burnTicks    = Rate
	respawnTicks = 3 * Rate / 2
)

var (
	health = attributes.Define[int32]("health")

	burning    = ticklite.Define[burn]("burn", ticklite.Every(burnPeriod), ticklite.For(burnTicks))
	respawning = ticklite.Define[respawn]("respawn", ticklite.Offset(respawnTicks), ticklite.Once())
)

// burn is damage over time to its owner. Several burns add up.
type burn struct{ out bool }

func (b *burn) Calculate(v *ticklite.View) { b.out = !standing.Get(v, v.Owner()) }

func (b *burn) Apply(w *ticklite.Writer) {
	if b.out {
		w.End()
		return
	}
	hurt(w, w.Owner(), burnDamage)
}

// hurt takes health from an agent, which falls if it has none left.
func hurt(w *ticklite.Writer, agent entity.ID, damage int32) {
	if !standing.Get(w, agent) {
		return // it fell earlier in this step
	}
	attributes.Add(w, health, agent, -damage)
	if health.Get(w, agent) > 0 {
		return
	}
	kills := score.Get(w)
	kills[soldiers.Get(w, agent).Team.enemy()]++
	score.Set(w, kills)

	dropMedkit(w, w.Physics().Position(agent))
	standing.Remove(w, agent)
	physics.RemoveBody(w, agent)
	respawning.Add(w, respawn{}, ticklite.Owner(agent))
}

// respawn is a timer that puts its owner back on the field.
type respawn struct{}

func (*respawn) Calculate(*ticklite.View) {}

func (*respawn) Apply(w *ticklite.Writer) {
	deploy(w, w.Owner())
	attributes.AddGlobal(w, respawns, 1)
}
