package stock_test

import (
	"math"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func homingWorld(t *testing.T, target physics.BodyDef, h stock.Homing) (x *world, missile entity.ID) {
	x = newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
		physics.AddBody(w, hero, target, physics.Circle(fixed.One/10))
		missile, h.Target = stock.Launch(w, physics.BodyDef{Velocity: fixed.V(30, 0)}, stock.Projectile{}), hero
		stock.Homings.Add(w, h, ticklite.Owner(missile))
	})
	return x, missile
}

// The law integrates to: change of heading = gain × change of bearing. Turning once a
// tick adds up to gain × speed × dt ÷ range, which is 3% here.
func TestHeadingTurnsGainTimesTheBearing(t *testing.T) {
	x, missile := homingWorld(t, physics.BodyDef{Position: fixed.V(60, 20), Velocity: fixed.V(0, 8)}, stock.Homing{Gain: fixed.Int(4)})
	x.runTo(120)
	m := x.body(missile)
	bearing := x.body(x.hero).Position.Sub(m.Position).Angle().Float64() - math.Atan2(20, 60)
	if heading := m.Velocity.Angle().Float64(); heading < 0.3 || math.Abs(heading/bearing-4) > 0.12 {
		t.Errorf("the heading turned %g and the bearing %g", heading, bearing)
	}
	if speed := m.Velocity.Len().Float64(); math.Abs(speed-30) > 1e-5 {
		t.Errorf("the speed is %g", speed)
	}
	if x.runTo(400); len(x.events) != 1 || x.events[0].Target != x.hero {
		t.Errorf("want a hit: %q", x.log)
	}
}

func TestHomingTurnsRoundAtItsLimit(t *testing.T) {
	x, missile := homingWorld(t, physics.BodyDef{Position: fixed.V(-60, -1)}, stock.Homing{MaxTurn: fixed.Int(2)})
	x.runTo(60)
	if heading := x.body(missile).Velocity.Angle().Float64(); math.Abs(heading+1) > 1e-6 {
		t.Errorf("the heading is %g after half a second, want -1", heading)
	}
	if x.runTo(600); len(x.events) != 1 || x.events[0].Target != x.hero {
		t.Errorf("want a hit: %q", x.log)
	}
}
