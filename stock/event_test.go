package stock_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

// counter adds the events that it sees in Calculate to stamina, and those in Apply to
// the shield.
type counter struct{ events uint8 }

func (c *counter) Calculate(v *ticklite.View) { c.events = uint8(len(slices.Collect(stock.Events(v)))) }

func (c *counter) Apply(w *ticklite.Writer) {
	attributes.Add(w, stamina, w.Owner(), fixed.Int(int(c.events)))
	attributes.Add(w, stock.Shield, w.Owner(), fixed.Int(len(slices.Collect(stock.Events(w)))))
}

func TestATickliteSeesEachEventOnceInTheNextStep(t *testing.T) {
	counters := ticklite.Define[counter]("counter", ticklite.In(ticklite.Late))
	x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
		counters.Add(w, counter{}, ticklite.Owner(hero))
		for _, tick := range []int{2, 2, 3, 6} {
			at(w, tick, hero)
		}
	}, counters)
	for tick, want := range []int{0, 0, 0, 2, 3, 3, 3, 4, 4, 4} {
		x.runTo(cadence.Tick(tick))
		equal(t, "seen in Calculate", x.number(stamina, x.hero), fixed.Int(want))
		equal(t, "seen in Apply", x.number(stock.Shield, x.hero), fixed.Int(want))
	}
}

func TestBadHandlers(t *testing.T) {
	nothing := func(*ticklite.Writer, stock.Event) {}
	for want, handlers := range map[string][]sim.Definition{
		"two handlers":      {stock.On("a", nothing), stock.On("a", nothing)},
		"is nil":            {stock.On("a", nil)},
		"ends with a space": {stock.On("died ", nothing)},
		"starts or ends":    {stock.On(" died", nothing)},
		"stock.died, ":      {stock.On("stock.dead", nothing)},
		"the name":          {stock.On("", nothing)},
	} {
		if _, err := sim.New(sim.Config{Definitions: stock.Definitions(handlers...)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q: %v", want, err)
		}
	}
}

func TestEveryStockEventMayHaveAHandler(t *testing.T) {
	var handlers []sim.Definition
	for _, name := range []string{stock.Hit, stock.Missed, stock.Damaged, stock.Died, stock.Reloaded, "stockpile", "door opens"} {
		handlers = append(handlers, stock.On(name, func(*ticklite.Writer, stock.Event) {}))
	}
	if _, err := sim.New(sim.Config{Definitions: stock.Definitions(handlers...)}); err != nil {
		t.Error(err)
	}
}
