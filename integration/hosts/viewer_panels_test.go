//go:build hosts

package hosts

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
	"github.com/shadowtick/shadowtick/viewer"
)

// markup is in every name of the farm. As HTML it would make an element and an error in the console.
const markup = `<img src=x onerror=alert(1)>`

const (
	farmHands = 70 // with three requests each, more than a page
	firstHand = "0v1"
	// Past 2^53, where a double cannot tell neighbours apart.
	farmSeeds = 1 << 60
)

type (
	barn struct{ Seeds, Carts int64 }
	toil struct{ Done int32 }
)

var (
	farmWork  = attributes.Define[int32]("work " + markup)
	farmChore = attributes.Define[int32]("chore")
	farmBarn  = attributes.DefineGlobal[barn]("barn")
	farmToil  = ticklite.Define[toil]("toil " + markup)
	farmMind  = statetree.Define("mind")
)

func (t *toil) Apply(w *ticklite.Writer) {
	t.Done++
	farmWork.Set(w, w.Owner(), 2*t.Done)
}

// farm is a game whose foreman gives every hand chores 1, 2 and 3, but for the second hand, whose batch is skipped.
func farm(t *testing.T, seeds int64, more ...harvester.System) func() sim.Config {
	t.Helper()
	type state = statetree.State[struct{}]
	tree, err := statetree.New(farmMind, state{Name: "day", Children: []state{{Name: "dig " + markup}}})
	if err != nil {
		t.Fatal(err)
	}
	foreman := harvester.System{Name: "foreman " + markup, Width: 8, Lag: 2, Run: func(_ context.Context, w *harvester.Window) error {
		var hands []entity.ID
		for id := range farmChore.All(w) {
			hands = append(hands, id)
		}
		return w.FanOut(1, hands, func(id entity.ID, b *harvester.Batch) {
			if id == hands[1] {
				farmChore.Require(b, id, -1)
			}
			for chore := range int32(3) {
				farmChore.Set(b, id, chore+1)
			}
		})
	}}
	return func() sim.Config {
		return sim.Config{
			Definitions: []sim.Definition{farmWork, farmChore, farmBarn, farmToil, scene.Name, tree},
			Systems:     append([]harvester.System{foreman, tree.System()}, more...),
			History:     64,
			Setup: func(w *ticklite.Writer) {
				farmBarn.Set(w, barn{Seeds: seeds, Carts: 4})
				for i := range farmHands {
					id := w.Spawn()
					farmChore.Set(w, id, 0)
					if i == 0 {
						scene.Name.Set(w, id, "ann "+markup)
						physics.AddBody(w, id, physics.BodyDef{Type: physics.Dynamic, Position: fixed.V(3, 4)}, physics.Circle(fixed.One))
						farmToil.Add(w, toil{}, ticklite.Owner(id), ticklite.For(1000))
						farmMind.Start(w, id)
					}
				}
			},
		}
	}
}

// laneOf marks the lane whose name starts so, and returns a selector for it.
func laneOf(p *tab, name string) string {
	p.t.Helper()
	p.wait(`[...document.querySelectorAll(".lane")].find((l) => l.textContent.startsWith(%[1]q))?.classList.toggle(%[1]q, true)`, name)
	return ".lane." + name
}

func windowOf(p *tab, system string, view int) string {
	p.t.Helper()
	return fmt.Sprintf(`%s [data-view="%d"]`, laneOf(p, system), view)
}

func textsOf(p *tab, selector string) []string {
	p.t.Helper()
	return evaluate[[]string](p, `[...document.querySelectorAll(%q)].map((e) => e.textContent)`, selector)
}

// waitRow returns once the inspector has a row of these cells.
func waitRow(p *tab, cells ...string) {
	p.t.Helper()
	p.wait(`[...document.querySelectorAll("#inspector tr")].some((r) => "[" + [...r.cells].map((c) => c.textContent).join(" ") + "]" === %q)`, fmt.Sprint(cells))
}

func checkNoMarkup(p *tab) {
	p.t.Helper()
	if evaluate[bool](p, `$("img[src=x]") !== null`) {
		p.t.Error("a name became an element")
	}
}

func hover(p *tab, selector string) {
	p.t.Helper()
	at := p.within(selector, 0.5, 0.5)
	p.do(chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y))
}

func TestPanelTimelineListsAWindowsRequests(t *testing.T) {
	dawdler := harvester.System{Name: "dawdler", Width: 16, Mode: harvester.Owned, Late: harvester.Drop,
		Run: func(ctx context.Context, _ *harvester.Window) error { <-ctx.Done(); return ctx.Err() }}
	s := simAt(t, farm(t, farmSeeds, dawdler)(), 0)
	p := openViewer(t, sure(viewer.Attach(s, viewer.Options{}))(t))
	stepTo(t, s, 44)
	p.waitText(".timeline-playhead", "44")
	p.waitText(laneOf(p, "foreman"), markup)
	p.wait(`$(%q)?.dataset.fate === "dropped"`, windowOf(p, "dawdler", 16))

	window := windowOf(p, "foreman", 16)
	hover(p, window)
	for _, text := range []string{markup + ": issued at tick 24", "view 16, trigger 18, expiry 24", "thought for"} {
		p.waitText(".timeline-tip", text)
	}
	ticks := evaluate[[]float64](p, `((w, track) => [w.left - track.left, w.right - track.left].map((x) => Math.round(120 * x / track.width)))(
		$(%q).getBoundingClientRect(), $(".lane-track").getBoundingClientRect())`, window)
	if !slices.Equal(ticks, []float64{18, 24}) {
		t.Errorf("the window is drawn over ticks %v, want 18 to 24", ticks)
	}
	p.screenshot("panels-tooltip")

	p.click(window)
	p.waitText(".requests-range", "1–200 of 211")
	p.wait(`[...$(".requests ol").querySelectorAll("code")].map((c) => c.textContent.match(/(\d)\D*$/)[1]).join() === "1,2,3"`)
	if got := textsOf(p, ".requests-group:has(.skipped) .requests-source"); !slices.Equal(got, []string{"1v1"}) {
		t.Errorf("skipped requests are marked under %q, want only the second hand", got)
	}
	p.click(".requests-source")
	p.waitText(".inspector-name", "ann "+markup)
	p.screenshot("panels-requests")
	checkNoMarkup(p)
	p.click(".requests-next")
	p.waitText(".requests-range", "201–211 of 211")
	p.click(".requests-back")
	p.waitText(".requests-range", "1–200 of 211")
	p.click(".requests-close")
	p.wait(`$(".requests").hidden && !$(".window.chosen")`)

	// An open window's requests appear when it expires.
	p.click(windowOf(p, "foreman", 40))
	p.waitText(".requests-note", "Nothing has been issued")
	stepTo(t, s, 48)
	p.waitText(".requests-range", "of 211")

	p.phone()
	p.click("#tab-timeline")
	p.click(windowOf(p, "foreman", 16))
	p.waitText(".requests-range", "of 211")
	p.wait(`$("#timeline").scrollWidth <= innerWidth`)
	p.screenshot("panels-phone-timeline")
}

func TestPanelTimelineByKeyboard(t *testing.T) {
	s := simAt(t, farm(t, farmSeeds)(), 0)
	p := openViewer(t, sure(viewer.Attach(s, viewer.Options{}))(t))
	stepTo(t, s, 28)
	p.waitText(".timeline-playhead", "28")
	evaluate[bool](p, `$(".timeline-span").focus(), true`)
	p.press(kb.Tab)
	p.waitText(".timeline-tip", "view 24")
	p.press(kb.ArrowLeft + kb.ArrowLeft + kb.Enter)
	p.waitText(".requests-title", "foreman "+markup+", view 8")
	p.press(kb.ArrowDown)
	p.waitText(".timeline-tip", "mind:")
	p.press(kb.Escape)
	p.wait(`$(".requests").hidden`)
}
