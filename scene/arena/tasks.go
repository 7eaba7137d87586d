package arena

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/stock"
)

const recoil = fixed.One // newton seconds

// steer stores the mind with a new heading. Every leaf of a standing agent calls
// it, and leaves tick last, so it also stores what the other tasks have changed.
func steer(a *thinker, heading fixed.Vec) statetree.Status {
	a.Context.mind.Heading = heading
	minds.Set(a.Writer, a.ID, a.Context.mind)
	return statetree.Running
}

// shoot aims at where the enemy will be when the shot gets there. The spread is
// in radians either way.
func shoot(p struct{ Spread fixed.Q32 }) task {
	const delay = Width * fixed.One / Rate // seconds until the requests take effect
	return task{Tick: func(a *thinker) statetree.Status {
		s := &a.Context
		if s.enemy.id == 0 || !s.armed {
			return statetree.Running
		}
		muzzle := s.self.after(delay)
		flight := muzzle.Dist(s.enemy.position).Div(shotSpeed)
		line := s.enemy.after(delay + flight).Sub(muzzle)
		if aim := fixed.Rotation(a.Rand.Between(-p.Spread, p.Spread)).Apply(line).Unit(); aim != (fixed.Vec{}) {
			stock.Fire(a.Writer, a.ID)
			fire(a.Writer, a.ID, s.soldier.Team, muzzle, aim)
			physics.ApplyImpulse(a.Writer, a.ID, aim.Scale(-recoil))
		}
		return statetree.Running
	}}
}

func fetchMedkit(a *thinker) statetree.Status {
	s := &a.Context
	if s.self.position.Dist(s.medkit.position) <= medkitReach {
		a.Writer.(*harvester.Batch).RequireAlive(s.medkit.id) // another may take it first
		useMedkit(a.Writer, a.ID, s.medkit.id)
	}
	return steer(a, s.towards(s.medkit.position))
}

func approachEnemy(a *thinker) statetree.Status {
	return steer(a, a.Context.towards(a.Context.enemy.position))
}

func approachFlag(a *thinker) statetree.Status {
	return steer(a, a.Context.towards(a.Context.flag.Position))
}

func circleEnemy(p struct{ Reverse bool }) task {
	return task{Tick: func(a *thinker) statetree.Status {
		s := &a.Context
		heading := s.soldier.sidestep(s.towards(s.enemy.position))
		if p.Reverse {
			heading = heading.Neg()
		}
		return steer(a, heading)
	}}
}

func reachWaypoint(p struct{ Within fixed.Q32 }) task {
	return task{Tick: func(a *thinker) statetree.Status {
		s := &a.Context
		if s.self.position.Dist(s.mind.Waypoint) < p.Within {
			return statetree.Success
		}
		return steer(a, s.towards(s.mind.Waypoint))
	}}
}

func pickWaypoint(p struct{ Distance fixed.Q32 }) task {
	return task{Tick: func(a *thinker) statetree.Status {
		s := &a.Context
		s.mind.Waypoint = within(s.corner, s.self.position.Add(a.Rand.Direction().Scale(p.Distance)))
		steer(a, s.towards(s.mind.Waypoint))
		return statetree.Success
	}}
}
