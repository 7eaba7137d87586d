package stock_test

import (
	"fmt"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestNoSpeedTunnelsThroughALine(t *testing.T) {
	for _, speed := range []int{90, 1111, 10_000} {
		for _, period := range []int{1, 4} {
			var shot entity.ID
			x := newWorld(t, func(w *ticklite.Writer, wall entity.ID) {
				physics.AddBody(w, wall, physics.BodyDef{Type: physics.Static}, physics.Segment(fixed.V(100, -1), fixed.V(100, 1)))
				stock.Health.Set(w, wall, fixed.Int(9))
				shooter := addBall(w, physics.BodyDef{})
				shot = stock.Launch(w, physics.BodyDef{Velocity: fixed.V(speed, 0)},
					stock.Projectile{Damage: stock.Damage{Amount: fixed.Int(4), Source: shooter}}, ticklite.Every(period))
			})
			x.runTo(150)
			arrival := (100*120 + speed - 1) / speed
			tick := 1 + (arrival+period-2)/period*period // the first run from then on
			x.wantLog(fmt.Sprint(tick, " stock.hit"), fmt.Sprint(tick, " stock.damaged"))
			if e := x.events[0]; e.Subject != shot || e.Target != x.hero || e.Point.Dist(fixed.V(100, 0)) > fixed.One/1000 || e.Normal != fixed.V(-1, 0) {
				t.Errorf("the hit is %+v", e)
			}
			equal(t, "health", x.number(stock.Health, x.hero), fixed.Int(5))
			equal(t, "the shot's body", x.body(shot).ID, 0)
		}
	}
}

func TestAProjectileMeetsAThinTargetHeadOn(t *testing.T) {
	for start := 20; start < 40; start++ {
		x := newWorld(t, func(w *ticklite.Writer, blade entity.ID) {
			body := physics.BodyDef{Type: physics.Kinematic, Position: fixed.V(start, 0), Velocity: fixed.V(-1100, 0)}
			physics.AddBody(w, blade, body, physics.Segment(fixed.V(0, -1), fixed.V(0, 1)))
			stock.Launch(w, physics.BodyDef{Velocity: fixed.V(1200, 0)}, stock.Projectile{})
		})
		if x.runTo(5); len(x.events) != 1 || x.events[0].Name != stock.Hit {
			t.Errorf("from %d m: %q", start, x.log)
		}
	}
}

func TestAProjectilePassesOtherLayersAndExpires(t *testing.T) {
	var shot entity.ID
	x := newWorld(t, func(w *ticklite.Writer, _ entity.ID) {
		addBall(w, physics.BodyDef{Position: fixed.V(3, 0)})
		shot = stock.Launch(w, physics.BodyDef{Velocity: fixed.V(120, 0)}, stock.Projectile{Layers: 2}, ticklite.For(10))
	})
	x.runTo(20)
	x.wantLog("10 stock.missed")
	equal(t, "the shot's body", x.body(shot).ID, 0)
}

func TestEveryStretchOfAFlightIsCast(t *testing.T) {
	const life = 20 // at a metre a tick
	for _, timing := range [][2]int{{1, 0}, {10, 0}, {10, 8}, {19, 0}, {1, 19}, {3, 20}} {
		for wall := 1; wall <= life+1; wall++ {
			x := newWorld(t, func(w *ticklite.Writer, id entity.ID) {
				body := physics.BodyDef{Type: physics.Static, Position: fixed.Vec{X: fixed.Int(wall) - fixed.Half}}
				physics.AddBody(w, id, body, physics.Segment(fixed.V(0, -1), fixed.V(0, 1)))
				stock.Launch(w, physics.BodyDef{Velocity: fixed.V(120, 0)}, stock.Projectile{},
					ticklite.Every(timing[0]), ticklite.Offset(timing[1]), ticklite.For(life))
			})
			want := stock.Hit
			if wall > life {
				want = stock.Missed
			}
			if x.runTo(life + 1); len(x.events) != 1 || x.events[0].Name != want {
				t.Errorf("every and offset %v, wall %d: %q", timing, wall, x.log)
			}
		}
	}
}
