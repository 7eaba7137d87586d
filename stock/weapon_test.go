package stock_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestCooldownAmmunitionAndReload(t *testing.T) {
	var shots []cadence.Tick
	x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
		stock.Weapons.Set(w, hero, stock.Weapon{Cooldown: 3, Magazine: 2, ReloadTicks: 10, Spare: 3, Limited: true})
		stock.Repeats.Add(w, stock.Repeat{Do: stock.Action{Event: "trigger"}}, ticklite.Owner(hero))
		equal(t, "firing with no weapon", stock.Fire(w, w.Spawn()), false)
	}, stock.On("trigger", func(w *ticklite.Writer, e stock.Event) {
		if stock.Fire(w, e.Subject) {
			shots = append(shots, w.Tick()+1)
		}
	}))
	x.runTo(60)
	equal(t, "shots", fmt.Sprint(shots), "[1 4 14 17 27]")
	x.log = slices.DeleteFunc(x.log, func(s string) bool { return strings.HasSuffix(s, "trigger") })
	x.wantLog("14 stock.reloaded", "27 stock.reloaded")
}

func TestAReloadThatIsInterruptedAddsNothing(t *testing.T) {
	gun := stock.Weapon{Magazine: 5, Spent: 2, ReloadTicks: 10}
	for name, interrupt := range map[string]func(*ticklite.Writer, stock.Event){
		"cancelled": func(w *ticklite.Writer, e stock.Event) { w.Cancel(stock.Weapons.Get(w, e.Subject).Reloading) },
		"replaced":  func(w *ticklite.Writer, e stock.Event) { stock.Weapons.Set(w, e.Subject, gun) },
	} {
		x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
			stock.Weapons.Set(w, hero, gun)
			stock.Reload(w, hero)
			equal(t, "CanFire in a reload", stock.CanFire(w, hero), false)
			at(w, 4, hero)
		}, stock.On("4", interrupt))
		x.runTo(20)
		x.wantLog("4 4")
		x.look(func(v *shadow.View) { equal(t, "the weapon, "+name, stock.Weapons.Get(v, x.hero), gun) })
	}
}
