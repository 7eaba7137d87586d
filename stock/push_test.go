package stock_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestPortionsSumExactly(t *testing.T) {
	impulse := fixed.Vec{X: 10*fixed.One + 3, Y: -fixed.One - 1}
	for _, portions := range []uint32{0, 1, 7, 13} {
		x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
			physics.AddBody(w, hero, physics.BodyDef{}) // whose mass is 1
			stock.Pushes.Add(w, stock.Push{Impulse: impulse, Portions: portions}, ticklite.Owner(hero), stock.After(4))
		})
		x.runTo(3)
		equal(t, "velocity before the delay", x.body(x.hero).Velocity, fixed.Vec{})
		x.runTo(4)
		equal(t, "the first portion", x.body(x.hero).Velocity.X, impulse.X.Portion(0, int(max(portions, 1))))
		x.runTo(3 + cadence.Tick(max(portions, 1)))
		equal(t, "the sum", x.body(x.hero).Velocity, impulse)
		x.runTo(30)
		equal(t, "velocity afterwards", x.body(x.hero).Velocity, impulse)
	}
}
