package stock_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestWaitSeesATagComeAndGoOrTimesOut(t *testing.T) {
	x := newWorld(t, func(w *ticklite.Writer, hero entity.ID) {
		own, late := ticklite.Owner(hero), stock.Action{Event: "late"}
		stock.Timers.Add(w, stock.Timer{Then: stock.Action{Tag: open}}, own, stock.After(3))
		stock.Timers.Add(w, stock.Timer{Then: stock.Action{Untag: open}}, own, stock.After(8))
		stock.Waits.Add(w, stock.Wait{Tag: open, Then: stock.Action{Event: "opened"}, Else: late}, own, ticklite.For(4))
		stock.Waits.Add(w, stock.Wait{Tag: open, Absent: true, Watch: hero, Then: stock.Action{Event: "shut"}}, stock.After(5))
		stock.Waits.Add(w, stock.Wait{Tag: seen, Then: stock.Action{Event: "seen"}, Else: late}, own, ticklite.For(6))
	})
	x.runTo(20)
	x.wantLog("4 opened", "6 late", "9 shut")
}
