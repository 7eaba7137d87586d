package arena

import (
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
)

// Distances are in metres.
const (
	duelRange   = 7 * fixed.One  // an agent closes to this, and then circles
	roamRange   = 15 * fixed.One // of a new waypoint
	arriveRange = 2 * fixed.One
	aimError    = fixed.One / 12 // radians either way

	reloadTicks = 56 // at least, and up to twice that
)

// minds is all that the AI remembers. As an attribute it is hashed and restored
// with the rest of the world.
var minds = attributes.Define[mind]("mind")

type mind struct {
	Heading  fixed.Vec // where the legs are to go: of length 1, or zero to stand
	Waypoint fixed.Vec
	Target   entity.ID
	Loaded   cadence.Tick // when the gun can next fire
}

// decision is what one agent will do.
type decision struct {
	Agent       entity.ID
	Team        team
	Mind        mind
	Muzzle, Aim fixed.Vec // Aim is of length 1, or zero to hold fire
	Medkit      entity.ID // to use, or zero
}

// decide is a pure function, which never sees the world itself.
func decide(s senses, random *fixed.Rand) decision {
	d := decision{Agent: s.self.id, Team: s.soldier.Team, Mind: s.mind}
	d.Mind.Target = s.enemy.id
	if s.enemy.id != 0 && s.now >= s.mind.Loaded {
		d.shoot(&s, random)
	}
	switch {
	case s.medkit.id != 0:
		d.fetchMedkit(&s)
	case s.enemy.id != 0:
		d.duel(&s)
	case s.flag.Planted:
		d.Mind.Heading = s.towards(s.flag.Position)
	default:
		d.roam(&s, random)
	}
	return d
}

// shoot aims at where the enemy will be when the shot gets there.
func (d *decision) shoot(s *senses, random *fixed.Rand) {
	const delay = Width * fixed.One / Rate // seconds until the decision takes effect
	d.Muzzle = s.self.after(delay)
	flight := d.Muzzle.Dist(s.enemy.position).Div(shotSpeed)
	line := s.enemy.after(delay + flight).Sub(d.Muzzle)
	d.Aim = fixed.Rotation(random.Between(-aimError, aimError)).Apply(line).Unit()
	d.Mind.Loaded = s.now + cadence.Tick(reloadTicks+random.IntN(reloadTicks))
}

func (d *decision) fetchMedkit(s *senses) {
	d.Mind.Heading = s.towards(s.medkit.position)
	if s.self.position.Dist(s.medkit.position) <= medkitReach {
		d.Medkit = s.medkit.id
	}
}

func (d *decision) duel(s *senses) {
	d.Mind.Heading = s.towards(s.enemy.position)
	if s.self.position.Dist(s.enemy.position) < duelRange {
		d.Mind.Heading = s.soldier.sidestep(d.Mind.Heading)
	}
}

func (d *decision) roam(s *senses, random *fixed.Rand) {
	if s.self.position.Dist(d.Mind.Waypoint) < arriveRange {
		d.Mind.Waypoint = within(s.corner, s.self.position.Add(random.Direction().Scale(roamRange)))
	}
	d.Mind.Heading = s.towards(d.Mind.Waypoint)
}
