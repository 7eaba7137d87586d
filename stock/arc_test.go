package stock_test

import (
	"math"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestArcFollowsItsParabola(t *testing.T) {
	x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
		physics.AddBody(w, hero, physics.BodyDef{Type: physics.Kinematic, Position: fixed.V(1, 2)})
		stock.Arcs.Add(w, stock.Arc{To: fixed.V(11, 0), Height: fixed.Int(3), Ticks: 30, Then: stock.Action{Event: "landed"}}, ticklite.Owner(hero))
	})
	for tick := range 40 {
		x.runTo(cadence.Tick(tick))
		s, p := min(float64(tick)/30, 1), x.body(x.hero).Position
		if miss := math.Hypot(p.X.Float64()-(1+10*s), p.Y.Float64()-(2-2*s+12*s*(1-s))); miss > 1e-6 {
			t.Errorf("tick %d: %v is %g m off", tick, p, miss)
		}
	}
	x.wantLog("31 landed")
}
