package arena

import (
	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/label"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	medkitRadius = fixed.One / 4
	medkitReach  = fixed.One // metres
	medkitTicks  = 4 * Rate
	medkitHealth = 30 * fixed.One
)

// dropMedkit leaves a body that queries find and nothing collides with.
func dropMedkit(w *ticklite.Writer, at fixed.Vec) {
	medkit := w.Spawn()
	stock.Timers.Add(w, stock.Timer{Then: stock.Action{Despawn: true}}, ticklite.Owner(medkit), stock.After(medkitTicks))
	label.Name.Set(w, medkit, "medkit")
	shape := physics.Circle(medkitRadius)
	shape.Layer, shape.Mask = medkitLayer, 0
	physics.AddBody(w, medkit, physics.BodyDef{Type: physics.Static, Position: at}, shape)
}

// useMedkit adds to health and does not set it, which would undo any wound taken
// since the AI looked.
func useMedkit(w access.Writer, agent, medkit entity.ID) {
	w.Despawn(medkit)
	attributes.Add(w, stock.Health, agent, medkitHealth)
	attributes.AddGlobal(w, heals, 1)
}
