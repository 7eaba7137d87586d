//go:build hosts

package hosts

import (
	"fmt"
	"io"
	"math"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/viewer"
)

// runnerName is a body's in yard.json.
const runnerName = "<img src=x onerror=alert(1)>"

// sure ends the test on an error, as in sure(sim.New(c))(t).
func sure[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func closeAfter(t *testing.T, c io.Closer) {
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
}

func yard(t *testing.T) func() sim.Config {
	return sure(scene.Load("testdata/viewer/yard.json", scene.Stock()))(t).Config
}

func simAt(t *testing.T, config sim.Config, tick int) *sim.Sim {
	t.Helper()
	s := sure(sim.New(config))(t)
	closeAfter(t, s)
	stepTo(t, s, tick)
	return s
}

func stepTo(t *testing.T, s *sim.Sim, tick int) {
	t.Helper()
	for int(s.Tick()) < tick {
		if err := s.StepWait(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
}

func openViewer(t *testing.T, v *viewer.Viewer) *tab {
	t.Helper()
	closeAfter(t, v)
	p := openTab(t, v)
	p.wait(`$("#world-0").dataset.scale`)
	return p
}

func (p *tab) waitTick(tick int) {
	p.t.Helper()
	p.wait(`$("#world-0").dataset.tick == %[1]d && $("#tick").textContent == %[1]d`, tick)
}

type rgb struct{ R, G, B int }

// colourAt gives the brightest colour within two pixels of a point of the world.
func (p *tab) colourAt(side int, x, y float64) rgb {
	p.t.Helper()
	return evaluate[rgb](p, `((canvas) => {
		const c = canvas.dataset, s = c.scale * devicePixelRatio;
		const d = canvas.getContext("2d").getImageData(canvas.width/2 + (%v - c.x)*s - 2, canvas.height/2 - (%v - c.y)*s - 2, 5, 5).data;
		return Array.from({length: 25}, (_, i) => ({R: d[4*i], G: d[4*i+1], B: d[4*i+2]})).sort((a, b) => b.R+b.G+b.B - a.R-a.G-a.B)[0];
	})($("#world-%d"))`, x, y, side)
}

func (p *tab) scale() float64 {
	p.t.Helper()
	return evaluate[float64](p, `+$("#world-0").dataset.scale`)
}

func (p *tab) checkFits() {
	p.t.Helper()
	p.wait(`document.documentElement.scrollWidth <= 390 && [...document.querySelectorAll("body > *, #tools, #top > *, #column > *")].every(
		(e) => e.getBoundingClientRect().right <= 390 && (e.id == "title" || e.scrollWidth <= e.clientWidth + 1))`)
}

func TestPageDrawsTheWorld(t *testing.T) {
	t.Parallel()
	s := simAt(t, yard(t)(), 100)
	p := openViewer(t, sure(viewer.Attach(s, viewer.Options{Title: runnerName}))(t))
	p.waitTick(100)
	p.waitText("#hash", fmt.Sprintf("%016x", s.Hash()))
	p.waitText("#title", runnerName)
	p.wait(`!$("#pause").checkVisibility()`)

	empty, sleeper, awake, other := p.colourAt(0, 2.3, 4.3), p.colourAt(0, -8, 1), p.colourAt(0, -5, 1), p.colourAt(0, -2, 1)
	if empty.B > 50 || sleeper.B <= empty.B+20 || awake.B <= sleeper.B+20 || other.B >= awake.B-40 {
		t.Errorf("nothing is %v, a sleeper %v, a waking body %v, and one of another layer %v", empty, sleeper, awake, other)
	}
	if joint := p.colourAt(0, -5, 7); joint.B < 100 {
		t.Errorf("the joint is %v", joint)
	}

	// The runner spans 1.5 to 2.5, and 8 ticks ago began at 0.7.
	p.click("#lag")
	p.press(kb.Home)
	p.wait(`$("#world-0").dataset.ghostTick == 100`)
	without := p.colourAt(0, 0.7, 9.2)
	for range 8 {
		p.press(kb.ArrowRight)
	}
	p.wait(`$("#world-0").dataset.ghostTick == 92`)
	if with := p.colourAt(0, 0.7, 9.2); with.B < without.B+40 {
		t.Errorf("the ghost's edge is %v, and %v without it", with, without)
	}

	p.clickAt(p.place(2, 9))
	p.waitText("#inspector", runnerName)
	p.wait(`$("#world-0").dataset.selected`)
	if ring := p.colourAt(0, 2+math.Sqrt(0.5)+6/p.scale(), 9); ring.R < 240 {
		t.Errorf("the ring is %v", ring)
	}

	p.click("#tool-ray")
	p.drag(p.place(1.1, 7), p.place(1.1, 9.2))
	p.waitText("#answer-present", "tick 100: nothing")
	p.waitText("#answer-shadow", "tick 92: "+runnerName+" at 1.10, 8.50")
	present := p.colourAt(0, 1.1, 7.7)
	p.click("#ray-shadow")
	p.wait(`$("#world-0").dataset.realm == "shadow"`)
	if shadow := p.colourAt(0, 1.1, 7.7); present.R <= present.B || shadow.B <= shadow.R {
		t.Errorf("the ray is %v in the present and %v in the shadow", present, shadow)
	}
	p.screenshot("yard-laptop")
	stepTo(t, s, 120)
	p.waitText("#answer-shadow", "tick 112: nothing")
	p.wait(`document.images.length == 1`)
	p.press(kb.Escape)
	p.wait(`$("#ray").hidden && !$("#world-0").dataset.selected`)
}

func TestPageCamera(t *testing.T) {
	t.Parallel()
	p := openViewer(t, sure(viewer.Attach(simAt(t, yard(t)(), 100), viewer.Options{}))(t))
	fitted, from := p.scale(), p.place(-5, 1)
	p.wait(`%v > 0 && %v < $("#world-0").clientWidth`, p.place(-12, 0).X, p.place(12, 0).X)
	to := pixel{math.Round(from.X) + 100, math.Round(from.Y) - 60}
	stays := func(after string) {
		t.Helper()
		if at := p.place(-5, 1); math.Hypot(at.X-to.X, at.Y-to.Y) > 3 {
			t.Errorf("after %s the crate is at %v, not %v", after, at, to)
		}
	}
	x := evaluate[float64](p, `+$("#world-0").dataset.x`)
	p.drag(from, to)
	p.wait(`(%v - $("#world-0").dataset.x) * %v > 98`, x, fitted)
	stays("a drag")
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseWheel, to.X, to.Y, func(e *input.DispatchMouseEventParams) { e.DeltaX, e.DeltaY = 1, -300 }))
	p.wait(`$("#world-0").dataset.scale > %v`, 1.5*fitted)
	stays("the wheel")
	p.click("#fit")
	p.wait(`$("#world-0").dataset.scale == %v`, fitted)
	p.clickAt(p.place(3, 6))
	p.press("+" + kb.ArrowRight)
	p.wait(`$("#world-0").dataset.scale > %v && $("#world-0").dataset.x > %v`, fitted, x)

	p.phone()
	touch := func(kind input.DispatchTouchEventType, at ...pixel) {
		t.Helper()
		points := []*input.TouchPoint{}
		for i, a := range at {
			points = append(points, &input.TouchPoint{X: a.X, Y: a.Y, ID: new(float64(i))})
		}
		sure(chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}))(t)
	}
	touch("touchStart", p.place(2, 9))
	touch("touchEnd")
	p.waitText("#inspector", runnerName)
	p.checkFits()
	p.screenshot("yard-phone")
	fitted = p.scale()
	touch("touchStart", pixel{150, 250}, pixel{250, 250})
	touch("touchMove", pixel{100, 250}, pixel{300, 250})
	touch("touchEnd")
	p.wait(`Math.abs($("#world-0").dataset.scale / %v - 2) < 0.01`, fitted)
	touch("touchStart", pixel{300, 250})
	touch("touchMove", pixel{100, 250})
	touch("touchEnd")
	p.wait(`$("#world-0").dataset.x > 5`)
}

func TestPageWithFiveThousandAgents(t *testing.T) {
	t.Parallel()
	config := sure(arena.Config(arena.Options{Agents: 5000}))(t)
	s := simAt(t, config, 20)
	p := openViewer(t, sure(viewer.Attach(s, viewer.Options{Title: "5,000 agents"}))(t))
	p.wait(`parseInt($("#side-0 output").textContent.replace(",", "")) >= 5000`)
	stepTo(t, s, 24)
	p.waitTick(24)
	opened := p.scale()
	p.screenshot("crowd-laptop")
	p.click("#fit")
	p.wait(`$("#world-0").dataset.scale < %v`, opened/5)
	frame := evaluate[struct{ Bodies []float64 }](p, `(await import("./api.js")).call("frame", {lag: 0})`)
	agent := frame.Bodies[6*2500:]
	p.clickAt(p.place(agent[2], agent[3]))
	p.wait(`$("#world-0").dataset.selected == "%vv%v"`, agent[0], agent[1])
	p.waitText("#inspector", "health")
	fitted := p.scale()
	p.press("++++++++")
	p.wait(`$("#world-0").dataset.scale > %v`, 5*fitted)

	p.phone()
	for _, name := range []string{"timeline", "budget", "inspector"} {
		p.click("#tab-" + name)
		p.wait(`["timeline", "budget", "inspector"].every((id) => $("#" + id).checkVisibility() == (id == %q))`, name)
		p.checkFits()
		p.screenshot("crowd-phone-" + name)
	}
}
