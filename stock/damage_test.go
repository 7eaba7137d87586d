package stock_test

import (
	"maps"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestShieldThenHealthThenOneDeath(t *testing.T) {
	var foe entity.ID
	x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
		foe = w.Spawn()
		stock.Health.Set(w, hero, fixed.Int(10))
		stock.Shield.Set(w, hero, fixed.Int(5))
		at(w, 2, hero)
		at(w, 3, hero)
	}, stock.On("2", func(w *ticklite.Writer, e stock.Event) {
		stock.Hurt(w, e.Subject, stock.Damage{Amount: fixed.One, Pierce: true})
		stock.Hurt(w, e.Subject, stock.Damage{Amount: fixed.Int(7)})
		stock.Hurt(w, foe, stock.Damage{Amount: fixed.One}) // which has no health
	}), stock.On("3", func(w *ticklite.Writer, e stock.Event) {
		stock.Hurt(w, e.Subject, stock.Damage{Amount: fixed.Max, Source: foe})
		stock.Hurt(w, e.Subject, stock.Damage{Amount: fixed.Max})
	}))
	x.runTo(2)
	equal(t, "health", x.number(stock.Health, x.hero), fixed.Int(7))
	equal(t, "shield", x.number(stock.Shield, x.hero), 0)
	x.runTo(9)
	x.wantLog("2 2", "2 stock.damaged", "2 stock.damaged", "3 3", "3 stock.damaged", "3 stock.died")
	equal(t, "the death", x.events[5], stock.Event{Name: stock.Died, Subject: x.hero, Source: foe, Amount: fixed.Int(7)})
	x.look(func(v *shadow.View) { equal(t, "dead", stock.Dead.Has(v, x.hero), true) })
}

func TestDamageFromAHandlerWaitsAStepAndAHandlerCanSave(t *testing.T) {
	x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
		stock.Health.Set(w, hero, fixed.One)
		stock.Hurt(w, hero, stock.Damage{Amount: fixed.One})
	}, stock.On(stock.Damaged, func(w *ticklite.Writer, e stock.Event) {
		if w.Tick() < 2 {
			stock.Health.Set(w, e.Subject, fixed.One)
			stock.Hurt(w, e.Subject, stock.Damage{Amount: fixed.One})
		}
	}))
	x.runTo(9)
	x.wantLog("1 stock.damaged", "2 stock.damaged", "3 stock.damaged", "3 stock.died")
}

func TestBurnsAddUpAndEndWithTheirVictim(t *testing.T) {
	x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
		stock.Health.Set(w, hero, fixed.Int(100))
		stock.Burns.Add(w, stock.Burn{Amount: fixed.Int(2)}, ticklite.Owner(hero), ticklite.Every(12), ticklite.For(120))
		stock.Burns.Add(w, stock.Burn{Amount: fixed.Half}, ticklite.Owner(hero))
	})
	for tick := 1; tick < 160; tick++ {
		x.runTo(cadence.Tick(tick))
		want := fixed.Int(100-2*min((tick+11)/12, 10)) - fixed.Int(tick)/2
		equal(t, "health", x.number(stock.Health, x.hero), want)
	}
	x.runTo(161)
	equal(t, "the last event", x.log[len(x.log)-1], "160 stock.died")
	x.look(func(v *shadow.View) { equal(t, "burns", len(maps.Collect(stock.Burns.All(v))), 0) })
}
