package arena

import (
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

const recoil = fixed.One // newton seconds

// writer is a harvester's batch, or a ticklite's writer.
type writer interface {
	attributes.Writer
	Spawn() entity.ID
	Despawn(id entity.ID)
}

// act carries a decision out. It reads nothing, so that it can write to a batch.
func (d decision) act(w writer) {
	minds.Set(w, d.Agent, d.Mind)
	if d.Aim != (fixed.Vec{}) {
		fire(w, d.Team, d.Muzzle, d.Aim)
		physics.ApplyImpulse(w, d.Agent, d.Aim.Scale(-recoil))
	}
	if d.Medkit != 0 {
		useMedkit(w, d.Agent, d.Medkit)
	}
}
