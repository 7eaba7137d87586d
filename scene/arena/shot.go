package arena

import (
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	shotRadius = fixed.One / 8
	shotSpeed  = 30 * fixed.One // a quarter of a metre a tick: too slow to pass through anything
	shotTicks  = Rate / 2
	shotDamage = 20
)

var (
	shots   = attributes.Define[bool]("shot")
	impacts = ticklite.Define[impact]("impact")
)

// fire launches a shot, which passes through its own team.
func fire(w statetree.Writer, t team, from, direction fixed.Vec) {
	shot := spawnFor(w, shotTicks)
	scene.Name.Set(w, shot, "shot")
	shots.Set(w, shot, true)
	shape := physics.Circle(shotRadius)
	shape.Layer, shape.Mask = t.shotLayer(), wallLayer|t.enemy().agentLayer()
	physics.AddBody(w, shot, physics.BodyDef{Position: from, Velocity: direction.Scale(shotSpeed)}, shape)
	attributes.AddGlobal(w, shotsFired, 1)
}

// impact resolves the last step's contacts. One ticklite serves every shot, so
// the events are read once.
type impact struct{}

func (*impact) Calculate(*ticklite.View) {}

func (*impact) Apply(w *ticklite.Writer) {
	for e := range w.Physics().Events() {
		switch {
		case e.Kind != physics.ContactBegin:
		case shots.Has(w, e.A):
			strike(w, e.A, e.B)
		case shots.Has(w, e.B):
			strike(w, e.B, e.A)
		}
	}
}

func strike(w *ticklite.Writer, shot, target entity.ID) {
	w.Despawn(shot)
	if standing.Get(w, target) {
		attributes.AddGlobal(w, hits, 1)
		burning.Add(w, burn{}, ticklite.Owner(target))
		tactics.Send(w, target, statetree.Event{Name: hitEvent})
		hurt(w, target, shotDamage)
	}
}
