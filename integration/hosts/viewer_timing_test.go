//go:build hosts

package hosts

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/shadowtick/shadowtick/viewer"
)

// Real times differ from run to run, so the record is a made one.
func TestPanelDrawsTimesToScale(t *testing.T) {
	const record = `{"budget": 10000, "phases": ["gate", "calculate", "apply", "physics", "commit"],
		"ticks": [{"tick": 1, "took": [0, 1000, 0, 0, 0], "stalled": 0},
			{"tick": 2, "took": [1000, 2000, 3000, 4000, 5000], "stalled": 0},
			{"tick": 3, "took": [0, 1000, 1000, 0, 0], "stalled": 0}],
		"systems": [{"name": "ai", "width": 12, "lag": 4, "mode": "mirrored", "stalls": 0, "windows": [
			{"view": 0, "trigger": 4, "due": 12, "think": 50000, "stalled": 0, "fate": "issued", "issued": 12, "requests": 0, "skipped": 0}]}]}`
	v, err := viewer.Attach(simAt(t, farm(t, farmSeeds)(), 0), viewer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = v.Close() })
	p := openTab(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "api/timeline") {
			_, _ = w.Write([]byte(record))
			return
		}
		v.ServeHTTP(w, r)
	}))
	p.waitText(".budget-line", "budget 10 ms")
	if got, want := textsOf(p, "#budget b"), []string{"2 ms", "15 ms", "1 of 3 ticks"}; !slices.Equal(got, want) {
		t.Errorf("the figures are %q, want %q", got, want)
	}
	tops := evaluate[[]int](p, `[...document.querySelectorAll("#budget path")].map((e) =>
		Math.round(10 * (100 - e.getBBox().y) / parseFloat($(".budget-line").style.bottom)))`)
	if want := []int{1, 3, 6, 10, 15}; !slices.Equal(tops, want) {
		t.Errorf("by the budget line, the phases reach %v ms, want %v", tops, want)
	}
	p.click(".budget-zoom")
	p.waitText(".budget-line", "6 ms; the budget is 10 ms")

	// At 120 Hz, 50 ms is six of the window's eight ticks.
	p.wait(`$(".window-think") && Math.round(parseFloat($(".window-think").style.width)) === 75 && $(".window-view").style.width === "50%%"`)
}

func TestPanelDelayStallsAndKeepsTheHash(t *testing.T) {
	p := openViewer(t, sure(viewer.Run(farm(t, farmSeeds), nil, viewer.Options{}))(t))
	p.waitText(".delay-twin", "starts with the slider")
	p.wait(`!$("#budget .p-figures").parentElement.hidden && $("#budget .p-legend").children.length === 5`)

	// The game runs on, and the window under the pointer stays there to be clicked.
	lane := laneOf(p, "foreman")
	p.wait(`$(%q)`, lane+` [data-fate="issued"]`)
	hover(p, lane+" .lane-label")
	p.waitText(".timeline-held", "held")
	view := evaluate[int](p, `Number([...document.querySelectorAll(%q)].pop().dataset.view)`, lane+` [data-fate="issued"]`)
	at := p.within(windowOf(p, "foreman", view), 0.5, 0.5)
	p.wait(`Number($("#tick").textContent) > %d`, evaluate[int](p, `Number($("#tick").textContent)`)+60)
	p.clickAt(at)
	p.wait(`$(".requests-title").textContent.endsWith("view %d")`, view)
	p.click(".requests-close")

	p.drag(p.within(".delay-slider", 0.02, 0.5), p.within(".delay-slider", 0.3, 0.5))
	p.wait(`((status) => status.twin.delayMs > 100 && $(".delay-amount").textContent === "+" + status.twin.delayMs + " ms")(
		await (await import("./api.js")).call("status"))`)
	p.wait(`parseInt($(".delay-verdict").textContent.replace("Same hash for", "")) >= 16`)
	p.wait(`/^[0-9a-f]{16}$/.test($(".delay-hash").textContent) && $(".delay-hash").textContent === $(".delay-twin").textContent`)
	p.wait(`$(".delay-stalls.p-warn") && parseInt($(".delay-stalls").textContent) > 0 && $(".window.stalled")`)
	p.screenshot("panels-delay")
	p.press(kb.Home)
	p.wait(`(await (await import("./api.js")).call("status")).twin.delayMs === 0`)

	p.phone()
	p.click("#tab-budget")
	p.waitText(".delay-verdict", "Same hash")
	p.screenshot("panels-phone-timing")
}
