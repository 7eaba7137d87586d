package arena

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	walkSpeed    = 5 * fixed.One // metres a second
	stridePeriod = 4             // ticks
	agility      = fixed.One / 4 // how much of a change of course one stride makes
	feelerLength = fixed.One     // metres
)

var walking = ticklite.Define[legs]("legs", ticklite.Every(stridePeriod))

// legs steers its owner along the heading that the AI chose. Getting round a wall
// is a reflex, which should not wait for the next window.
type legs struct{ velocity fixed.Vec }

func (l *legs) Calculate(v *ticklite.View) {
	agent, space := v.Owner(), v.Physics()
	body, ok := space.Body(agent)
	if !ok {
		l.velocity = fixed.Vec{}
		return
	}
	heading := minds.Get(v, agent).Heading
	ahead := body.Position.Add(heading.Scale(feelerLength))
	// The feeler is thinner than the body, to stay clear of a wall that it slides along.
	if hit, ok := space.Cast(body.Position, ahead, agentRadius/2, physics.Filter{Layers: wallLayer}); ok {
		heading = soldiers.Get(v, agent).sidestep(hit.Normal.Neg())
	}
	l.velocity = body.Velocity.Lerp(heading.Scale(walkSpeed), agility)
}

func (l *legs) Apply(w *ticklite.Writer) { physics.SetVelocity(w, w.Owner(), l.velocity) }
