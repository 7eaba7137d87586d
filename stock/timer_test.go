package stock_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestTimersAndRepeatsFireOnExactTicks(t *testing.T) {
	x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
		stock.Timers.Add(w, stock.Timer{Then: stock.Action{Event: "ring", Tag: open}}, stock.After(5), ticklite.Owner(hero))
		stock.Repeats.Add(w, stock.Repeat{Do: stock.Action{Event: "beat"}, Times: 3}, ticklite.Every(3))
		stock.Repeats.Add(w, stock.Repeat{Do: stock.Action{Event: "drum"}}, ticklite.Every(10), stock.After(10))
		w.Cancel(stock.Timers.Add(w, stock.Timer{Then: stock.Action{Event: "cancelled"}}))
		stock.Timers.Add(w, stock.Timer{Then: stock.Action{Subject: hero, Despawn: true}}, stock.After(8))
		at(w, 9, hero)
	})
	x.runTo(7)
	x.look(func(v *shadow.View) { equal(t, "the tag", open.Has(v, x.hero), true) })
	x.runTo(8)
	x.look(func(v *shadow.View) { equal(t, "alive", v.Alive(x.hero), false) })
	x.runTo(30)
	x.wantLog("1 beat", "4 beat", "5 ring", "7 beat", "10 drum", "20 drum", "30 drum")
}
