package stock_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestModifiersStackAndLeaveNoTrace(t *testing.T) {
	base := fixed.Int(10) + 1
	var cancelled ticklite.ID
	x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
		own, caster := ticklite.Owner(hero), w.Spawn()
		stamina.Set(w, hero, base)
		stock.Modifiers.Add(w, stock.Modifier{Attribute: "stamina", Boost: -fixed.Half}, own, ticklite.For(2))
		cancelled = stock.Modifiers.Add(w, stock.Modifier{Attribute: "stamina", Boost: fixed.One}, own)
		stock.Modifiers.Add(w, stock.Modifier{Attribute: "stamina", Add: fixed.Int(4), Source: caster}, own)
		stock.Modifiers.Add(w, stock.Modifier{Attribute: "stock.shield", Add: fixed.One}, own, ticklite.For(9))
		stock.Timers.Add(w, stock.Timer{Then: stock.Action{Despawn: true}}, ticklite.Owner(caster), stock.After(5))
		at(w, 3, hero)
	}, stock.On("3", func(w *ticklite.Writer, _ stock.Event) { w.Cancel(cancelled) }))
	raised := base + fixed.Int(4)
	for tick, want := range []fixed.Q32{raised, raised, 2 * raised, raised, raised, base, base} {
		x.runTo(cadence.Tick(tick))
		x.look(func(v *shadow.View) {
			equal(t, fmt.Sprint("the value at ", tick), stock.Modified(v, stamina, x.hero), want)
		})
	}
	x.runTo(130)
	x.look(func(v *shadow.View) { equal(t, "modifiers left", len(maps.Collect(stock.Modifiers.All(v))), 0) })
}
