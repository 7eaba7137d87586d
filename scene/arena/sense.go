package arena

import (
	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/stock"
)

// An agent looks no further than these, in metres, so the size of the field does
// not change its cost.
const (
	enemyRange  = 12 * fixed.One
	medkitRange = 6 * fixed.One
)

// senses is all that an agent knows when it thinks.
type senses struct {
	standing bool // if not, the rest is zero
	armed    bool // it can fire now
	corner   fixed.Vec
	soldier  soldier
	mind     mind
	flag     flag // red's only

	self, enemy sighting
	medkit      sighting // only if the agent needs one
}

// sighting is a body in view. Its id is zero if there is none.
type sighting struct {
	id                 entity.ID
	position, velocity fixed.Vec
}

func (s sighting) after(seconds fixed.Q32) fixed.Vec {
	return s.position.Add(s.velocity.Scale(seconds))
}

func (s *senses) towards(p fixed.Vec) fixed.Vec { return p.Sub(s.self.position).Unit() }

func enemyWithin(metres fixed.Q32) statetree.Condition[senses] {
	return func(a *thinker) bool {
		s := &a.Context
		return s.enemy.id != 0 && s.self.position.Dist(s.enemy.position) < metres
	}
}

// look is the tree's evaluator.
func look(a *thinker) {
	if a.Context = sense(a.View, a.ID); a.Context.standing {
		// The world moves on for Width ticks before the batch is issued, and by then
		// the agent may have fallen.
		stock.Dead.Require(a.Writer.(*harvester.Batch), a.ID, false)
	}
}

// sense reads the view for one agent.
func sense(v access.Reader, agent entity.ID) senses {
	if stock.Dead.Has(v, agent) {
		return senses{}
	}
	space := v.Physics()
	body, _ := space.Body(agent)
	s := senses{
		standing: true, armed: stock.CanFire(v, agent), corner: fieldCorner.Get(v),
		soldier: soldiers.Get(v, agent), mind: minds.Get(v, agent),
		self: sighting{agent, body.Position, body.Velocity},
	}
	if s.soldier.Team == red {
		s.flag = rallyFlag.Get(v)
	}
	sight := eyes{space, body.Position}
	if s.enemy = sight.at(s.mind.Target, enemyRange); s.enemy.id == 0 {
		s.enemy = sight.forNearest(s.soldier.Team.enemy().agentLayer(), enemyRange)
	}
	s.mind.Target = s.enemy.id
	if stock.Health.Get(v, agent) <= fullHealth-medkitHealth {
		s.medkit = sight.forNearest(medkitLayer, medkitRange)
	}
	return s
}

type eyes struct {
	space    physics.Space
	position fixed.Vec
}

// at sights a body, if it is in range and no wall is in the way.
func (e eyes) at(id entity.ID, reach fixed.Q32) sighting {
	body, ok := e.space.Body(id)
	if !ok || e.position.Dist(body.Position) > reach {
		return sighting{}
	}
	if e.space.CastAny(e.position, body.Position, 0, physics.Filter{Layers: wallLayer}) {
		return sighting{}
	}
	return sighting{id, body.Position, body.Velocity}
}

func (e eyes) forNearest(layer physics.Layers, reach fixed.Q32) sighting {
	nearest, ok := e.space.Nearest(e.position, reach, physics.Filter{Layers: layer})
	if !ok {
		return sighting{}
	}
	return e.at(nearest.Body, reach)
}
