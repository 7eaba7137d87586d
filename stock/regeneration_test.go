package stock_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestRegenerationStopsAtItsLimitAndAtDeath(t *testing.T) {
	x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
		own := ticklite.Owner(hero)
		stock.Health.Set(w, hero, fixed.One)
		stock.Shield.Set(w, hero, fixed.Int(50))
		stock.Regenerations.Add(w, stock.Regeneration{Amount: fixed.Int(2), Limit: fixed.Int(10)}, own, ticklite.Every(2))
		stock.Regenerations.Add(w, stock.Regeneration{Attribute: "stamina", Amount: -fixed.Int(2), Limit: -fixed.Int(5)}, own)
		stock.Regenerations.Add(w, stock.Regeneration{Attribute: "stock.shield", Amount: fixed.One, Limit: fixed.Int(5)}, own)
		stock.Burns.Add(w, stock.Burn{Amount: fixed.Max, Pierce: true}, own, stock.After(15))
	})
	for tick := 1; tick < 15; tick++ {
		x.runTo(cadence.Tick(tick))
		equal(t, "health", x.number(stock.Health, x.hero), fixed.Int(min(1+(tick+1)/2*2, 10)))
		equal(t, "stamina", x.number(stamina, x.hero), fixed.Int(max(-2*tick, -5)))
		equal(t, "a shield that is past the limit", x.number(stock.Shield, x.hero), fixed.Int(50))
	}
	x.runTo(20)
	equal(t, "health once dead", x.number(stock.Health, x.hero), 0)
}
