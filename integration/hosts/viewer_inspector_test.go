//go:build hosts

package hosts

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/shadowtick/shadowtick/viewer"
)

func TestPanelInspectorUpdatesInPlace(t *testing.T) {
	s := simAt(t, farm(t, farmSeeds)(), 0)
	p := openViewer(t, sure(viewer.Attach(s, viewer.Options{}))(t))
	stepTo(t, s, 20)
	p.waitText(".inspector-name", "Globals")
	waitRow(p, "barn.Seeds", fmt.Sprint(int64(farmSeeds)))
	p.wait(`$("#delay").hidden`)

	p.click(windowOf(p, "foreman", 8))
	p.click(".requests-source")
	p.waitText(".inspector-id", firstHand)
	waitRow(p, "work "+markup, "40")
	waitRow(p, "mind", "day › dig "+markup)
	waitRow(p, "name", `"ann `+markup+`"`)
	waitRow(p, "type", `"dynamic"`)
	waitRow(p, ".Done", "20")
	p.waitText(".inspector-ticklites", "toil "+markup)
	p.waitText(".inspector-ticklites", "every tick, until 1000")

	evaluate[bool](p, `$(".plot-choice").focus(), true`)
	p.press(kb.Home + "w")
	p.waitText(".plot-high", "40")
	const scroll = 30
	evaluate[bool](p, `window.row = $(".inspector-attributes tr"), $("#column").scrollTop = %d, true`, scroll)
	stepTo(t, s, 25)
	waitRow(p, "work "+markup, "50")
	p.waitText(".plot-high", "50")
	p.wait(`row.isConnected && document.activeElement === $(".plot-choice") && $("#column").scrollTop === %d`, scroll)
	p.wait(`$(".plot-choice").value === %q && $(".plot-line").getBBox().height > 50`, "work "+markup)
	checkNoMarkup(p)

	p.click("#title")
	p.press(kb.Escape)
	p.waitText(".inspector-name", "Globals")
}

func TestPanelInspectorMarksWhatDiffers(t *testing.T) {
	side := func(name string, seeds int64) viewer.Side {
		game := farm(t, seeds)
		file, err := simAt(t, game(), 0).Save()
		if err != nil {
			t.Fatal(err)
		}
		return viewer.Side{Name: name, Game: game, Save: file}
	}
	p := openViewer(t, sure(viewer.Compare(side("ours", farmSeeds), side(markup, farmSeeds+1), viewer.Options{}))(t))
	waitRow(p, "barn.Seeds", fmt.Sprint(int64(farmSeeds)), fmt.Sprint(int64(farmSeeds+1)))
	waitRow(p, "barn.Carts", "4", "4")
	if got := textsOf(p, "#inspector .differs th"); !slices.Equal(got, []string{"barn.Seeds"}) {
		t.Errorf("%q are marked, want only barn.Seeds", got)
	}
	p.waitText(".inspector-sides", "A: oursB: "+markup)
	checkNoMarkup(p)
	p.screenshot("panels-compare")
}
