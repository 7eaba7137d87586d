//go:build hosts

package hosts

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
	"github.com/shadowtick/shadowtick/viewer"
)

func recordingOf(t *testing.T, game func() sim.Config, ticks int) *replay.Replay {
	t.Helper()
	var file bytes.Buffer
	s := simAt(t, game(), 0)
	recorder := sure(replay.Record(&file, s, replay.Options{}))(t)
	stepTo(t, s, ticks)
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	return sure(replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len())))(t)
}

// waitState waits for the page to show the yard at a tick, with the hash that a run of its own gives.
func (p *tab) waitState(tick int) {
	p.t.Helper()
	p.waitTick(tick)
	p.waitText("#hash", fmt.Sprintf("%016x", simAt(p.t, yard(p.t)(), tick).Hash()))
}

func TestPagePausesStepsAndChangesSpeed(t *testing.T) {
	t.Parallel()
	start := sure(simAt(t, yard(t)(), 10).Save())(t)
	p := openViewer(t, sure(viewer.Run(yard(t), start, viewer.Options{}))(t))
	p.waitText("#pause", "Play")
	p.click("#step")
	p.waitState(11)
	p.press(".")
	p.waitState(12)

	p.press("\t" + kb.ArrowUp)
	p.wait(`(await (await import("./api.js")).call("status")).speed == 0.5 && $("#speed").value == 0.5`)
	p.click("#pause")
	p.wait(`$("#world-0").dataset.tick > 20 && $("#pause").textContent == "Pause"`)
	p.clickAt(p.place(3, 6))
	p.press(" ")
	p.waitText("#pause", "Play")
	p.wait(`(await (await import("./api.js")).call("status")).paused`)
	shown := evaluate[outcome](p, `{Tick: +$("#tick").textContent, Hash: $("#hash").textContent}`)
	if want := fmt.Sprintf("%016x", simAt(t, yard(t)(), shown.Tick).Hash()); shown.Hash != want {
		t.Errorf("the page shows %+v, and an unwatched run has %s", shown, want)
	}
}

func TestPageScrubsAReplay(t *testing.T) {
	t.Parallel()
	p := openViewer(t, sure(viewer.Replay(yard(t), recordingOf(t, yard(t), 200), viewer.Options{Title: "yard.replay"}))(t))
	p.drag(p.within("#scrub", 0.1, 0.5), p.within("#scrub", 0.75, 0.5))
	p.wait(`Math.abs($("#scrub").value - 150) < 5 && $("#pause").textContent == "Play"`)
	at := evaluate[int](p, `+$("#scrub").value`)
	p.waitState(at)
	p.click("#back")
	p.waitState(at - 1)
	p.screenshot("replay-laptop")
	p.click("#scrub")
	p.press(kb.End)
	p.waitState(200)
	p.press(kb.Home + kb.ArrowRight + kb.ArrowRight)
	p.waitState(2)
	p.phone()
	p.checkFits()
	p.screenshot("replay-phone")
}

func TestPageOpensTwoSidesAtTheirDifference(t *testing.T) {
	t.Parallel()
	source := sure(os.ReadFile("testdata/viewer/yard.json"))(t)
	faster := sure(scene.Parse("faster.json", bytes.Replace(source, []byte("[12, 0]"), []byte("[15, 0]"), 1), scene.Stock()))(t).Config
	a, b := viewer.Side{Name: runnerName, Game: yard(t)}, viewer.Side{Name: "faster.save", Game: faster}
	a.Save, b.Save = sure(simAt(t, a.Game(), 0).Save())(t), sure(simAt(t, b.Game(), 0).Save())(t)
	p := openViewer(t, sure(viewer.Compare(a, b, viewer.Options{}))(t))
	marked := func() {
		t.Helper()
		p.waitText("#difference h2", "tick 0")
		p.waitText(`#difference [aria-current="true"]`, "2v1 · physics/velocities · X")
		p.waitText(`#difference [aria-current="true"] mark`, "12")
		p.waitText(`#difference [aria-current="true"] mark + mark`, "15")
		p.wait(`[0, 1].map((i) => $("#world-" + i).dataset).every((c) => c.tick == 0 && c.selected && c.x == -8 && c.y == 9)`)
		for side := range 2 {
			if ring := p.colourAt(side, -8+0.707+6/p.scale(), 9); ring.R < 240 || ring.G > 150 {
				t.Errorf("the ring on side %d is %v", side, ring)
			}
		}
	}
	marked()
	p.waitText("#side-0 figcaption", runnerName)
	p.waitText("#inspector", runnerName)
	p.screenshot("compare-laptop")
	p.drag(p.within("#world-1", 0.7, 0.5), p.within("#world-1", 0.3, 0.5))
	p.wait(`$("#world-0").dataset.x > -7 && $("#world-0").dataset.x == $("#world-1").dataset.x`)
	p.click("#difference li button")
	marked()
	p.clickAt(p.within("#world-1", 0.5, 0.5))
	p.wait(`$("#side-1").matches(".inspected") && document.images.length == 1`)
	p.phone()
	marked()
	p.checkFits()
	p.screenshot("compare-phone")

	a.Replay, b.Replay, a.Save, b.Save = recordingOf(t, a.Game, 100), recordingOf(t, b.Game, 100), nil, nil
	p = openViewer(t, sure(viewer.Compare(a, b, viewer.Options{}))(t))
	marked()
	p.click("#scrub")
	p.press(kb.End)
	p.wait(`$("#world-0").dataset.tick == 100 && $("#world-1").dataset.tick == 100`)
	p.click("#difference > button")
	marked()
}

// A tap stands between the page and a viewer, to count calls and to fail them.
type tap struct {
	*viewer.Viewer
	statuses, frames, controls atomic.Int64
	refuse, cut                atomic.Bool
}

func newTap(t *testing.T) *tap {
	v := sure(viewer.Run(yard(t), sure(simAt(t, yard(t)(), 10).Save())(t), viewer.Options{}))(t)
	closeAfter(t, v)
	return &tap{Viewer: v}
}

func (h *tap) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if h.cut.Load() {
		panic(http.ErrAbortHandler)
	}
	switch path.Base(r.URL.Path) {
	case "status":
		h.statuses.Add(1)
	case "frame":
		h.frames.Add(1)
	case "control":
		h.controls.Add(1)
		if h.refuse.Load() {
			r.Body, r.ContentLength = io.NopCloser(strings.NewReader(`{"speed": 1000}`)), -1
		}
	}
	h.Viewer.ServeHTTP(w, r)
}

// polls returns once the page has asked for the status n more times.
func (p *tab) polls(n int) {
	p.t.Helper()
	const count = `performance.getEntriesByType("resource").filter((e) => e.name.endsWith("/status")).length`
	p.wait(count+" >= %d", evaluate[int](p, "performance.clearResourceTimings(), "+count)+n)
}

func TestPageRestsWhenStillOrHidden(t *testing.T) {
	t.Parallel()
	h := newTap(t)
	p := openTab(t, h)
	p.waitTick(10)
	p.polls(3)
	frames := h.frames.Load()
	p.polls(2)
	if more := h.frames.Load() - frames; more != 0 {
		t.Errorf("the page fetched %d frames of a paused game", more)
	}

	// The polls of a second page measure the wait.
	other := openTab(t, h.Viewer)
	window := sure(chromedp.Call(p.ctx, browser.GetWindowForTarget, browser.GetWindowForTargetParams{}))(t).WindowID
	set := func(state browser.WindowState) {
		sure(chromedp.Call(p.ctx, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window, Bounds: &browser.Bounds{WindowState: state}}))(t)
	}
	set(browser.WindowStateMinimized)
	evaluate[bool](p, `document.hidden || await new Promise((r) => document.onvisibilitychange = () => r(true))`)
	statuses := h.statuses.Load()
	other.click("#step")
	other.waitTick(11)
	other.polls(4)
	if more := h.statuses.Load() - statuses; more > 1 {
		t.Errorf("a hidden page made %d calls, of which one may have been under way", more)
	}
	set(browser.WindowStateNormal)
	p.waitTick(11)
}

func TestPageShowsErrorsAndRecovers(t *testing.T) {
	t.Parallel()
	h := newTap(t)
	p := openTab(t, h)
	p.expect("Failed to load resource")
	h.refuse.Store(true)
	p.click("#step")
	p.waitText("#banner", "speed")
	h.refuse.Store(false)
	p.click("#step")
	p.waitTick(11)
	p.wait(`$("#banner").hidden`)

	h.cut.Store(true)
	p.waitText("#banner", "does not answer")
	p.screenshot("lost-laptop")
	h.cut.Store(false)
	p.wait(`$("#banner").hidden`)
	p.click("#step")
	p.waitTick(12)
}

type fuse struct{}

func (*fuse) Apply(*ticklite.Writer) { panic(runnerName) }

func TestPageShowsAFailedStep(t *testing.T) {
	t.Parallel()
	kind := ticklite.Define[fuse]("fuse")
	game := func() sim.Config {
		return sim.Config{Definitions: []sim.Definition{kind}, Setup: func(w *ticklite.Writer) { kind.Add(w, fuse{}, ticklite.Offset(3)) }}
	}
	p := openViewer(t, sure(viewer.Run(game, nil, viewer.Options{}))(t))
	p.waitText("#banner", runnerName)
	p.waitTick(3)
	p.wait(`document.images.length == 1`)
}

func TestPageOfAnotherOriginCannotConnect(t *testing.T) {
	t.Parallel()
	h := newTap(t)
	server := httptest.NewServer(h)
	defer server.Close()
	p := openTab(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,">`)
	}))
	p.expect("Failed to load resource", "CORS policy")
	for _, options := range []string{`headers: {"Content-Type": "application/json"}`, `mode: "cors"`, `mode: "no-cors"`} {
		if evaluate[bool](p, `fetch(%q, {method: "POST", body: '{"pause": false}', %s}).then((r) => r.ok, () => false)`, server.URL+"/api/control", options) {
			t.Errorf("a call with %s was answered", options)
		}
	}
	if h.controls.Load() == 0 {
		t.Error("no call reached the server, so its guard was not tried")
	}
	own := openTab(t, h.Viewer)
	own.waitText("#pause", "Play")
	own.waitTick(10)
}
