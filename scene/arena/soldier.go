package arena

import (
	"fmt"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/label"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

const agentRadius = fixed.Half

var soldiers = attributes.Define[soldier]("soldier")

// soldier is what an agent keeps from one life to the next.
type soldier struct {
	Post       fixed.Vec
	Team       team
	LeftHanded bool
}

// sidestep turns a direction a quarter turn, always the same way for one agent,
// so that it gets round a wall and does not dither before it.
func (s soldier) sidestep(direction fixed.Vec) fixed.Vec {
	if s.LeftHanded {
		return direction.Perp()
	}
	return direction.Perp().Neg()
}

// enlist makes a team's nth agent.
func enlist(w *ticklite.Writer, t team, n int, f field) {
	agent := w.Spawn()
	label.Name.Set(w, agent, fmt.Sprintf("%v %d", t, n+1))
	soldiers.Set(w, agent, soldier{Post: f.post(t, n), Team: t, LeftHanded: w.Rand().Chance(fixed.Half)})
	walking.Add(w, legs{}, ticklite.Owner(agent), ticklite.Offset(n%stridePeriod))
	deploy(w, agent)
}

// deploy starts a life: near the agent's post, and bound for the enemy's side.
func deploy(w *ticklite.Writer, agent entity.ID) {
	s := soldiers.Get(w, agent)
	stock.Dead.Remove(w, agent)
	stock.Health.Set(w, agent, fullHealth)
	stock.Weapons.Set(w, agent, rifle())
	tactics.Start(w, agent)
	minds.Set(w, agent, mind{Waypoint: fixed.Vec{X: -s.Post.X, Y: s.Post.Y}})

	shape := physics.Circle(agentRadius)
	shape.Layer = s.Team.agentLayer()
	shape.Friction = 0 // to slide along walls and through crowds
	position := s.Post.Add(w.Rand().Direction().Scale(agentRadius / 2))
	physics.AddBody(w, agent, physics.BodyDef{Position: position, LockRotation: true}, shape)
}
