//go:build hosts

package hosts

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// patience bounds a wait for a condition. Only a failing test uses it up.
const patience = 30 * time.Second

// chromium is the browser that the viewer's tests share.
var chromium struct {
	sync.Once
	ctx  context.Context
	stop func()
	err  error
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
}

func startChromium() {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Getuid() == 0), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	chromium.ctx, chromium.stop, chromium.err = ctx, func() { cancel(); free() }, chromedp.Do(ctx)
}

// A tab is a page in the browser. Its methods end the test if they fail, and so does any error in its console.
type tab struct {
	t   *testing.T
	ctx context.Context
	url string

	mu       sync.Mutex
	expected []string
}

// openTab serves h on loopback, under a prefix, and opens it at a laptop's size.
func openTab(t *testing.T, h http.Handler) *tab {
	t.Helper()
	server := httptest.NewServer(http.StripPrefix("/debug", h))
	t.Cleanup(server.Close)
	if chromium.Do(startChromium); chromium.err != nil {
		t.Fatalf("%v: run .ci/hosts install", chromium.err)
	}
	ctx, cancel := chromedp.NewContext(chromium.ctx)
	p := &tab{t: t, ctx: ctx, url: server.URL + "/debug/"}
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil {
				return
			}
			if (m.Type == "error" || m.IsException()) && !p.expects(m.Text) {
				t.Errorf("in the console: %v (%s)", m, m.URL)
			}
		}
	}()
	t.Cleanup(func() { cancel(); <-done })
	p.do(chromedp.EmulateViewport(1366, 768), chromedp.Navigate(p.url))
	return p
}

// expect allows console errors that contain any of these.
func (p *tab) expect(texts ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.expected = append(p.expected, texts...)
}

func (p *tab) expects(message string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, text := range p.expected {
		if strings.Contains(message, text) {
			return true
		}
	}
	return false
}

func act[T any](p *tab, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	act(p, chromedp.Steps(steps...))
}

// evaluate gives the value of a JavaScript expression, in which $ is querySelector. It awaits a promise.
func evaluate[T any](p *tab, format string, arguments ...any) T {
	p.t.Helper()
	script := "(async ($) => (" + fmt.Sprintf(format, arguments...) + "))((s) => document.querySelector(s))"
	return act(p, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// wait returns once a JavaScript expression is true.
func (p *tab) wait(format string, arguments ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, arguments...)
	for start := time.Now(); !evaluate[bool](p, "await new Promise(requestAnimationFrame), Boolean(%s)", condition); {
		if time.Since(start) > patience {
			p.t.Fatalf("never true: %s\nThe page says:\n%s", condition, evaluate[string](p, "document.body.innerText"))
		}
	}
}

// waitText returns once an element is shown and contains the text.
func (p *tab) waitText(selector, text string) {
	p.t.Helper()
	p.wait("$(%[1]q)?.checkVisibility() && $(%[1]q).textContent.includes(%q)", selector, text)
}

// A pixel is a place in the window.
type pixel struct{ X, Y float64 }

// within gives the place at fractions of an element's width and height, once it is shown and enabled.
func (p *tab) within(selector string, x, y float64) pixel {
	p.t.Helper()
	p.wait("$(%[1]q)?.checkVisibility() && !$(%[1]q).disabled", selector)
	return evaluate[pixel](p, `$(%[1]q).scrollIntoView({block: "nearest"}),
		((r) => ({X: r.x + r.width * %v, Y: r.y + r.height * %v}))($(%[1]q).getBoundingClientRect())`, selector, x, y)
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.clickAt(p.within(selector, 0.5, 0.5))
}

func (p *tab) clickAt(at pixel) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(at.X, at.Y))
}

func (p *tab) drag(from, to pixel) {
	p.t.Helper()
	held := func(e *input.DispatchMouseEventParams) { e.Button, e.Buttons = input.MouseButtonLeft, 1 }
	p.do(chromedp.MouseEvent(chromedp.MousePressed, from.X, from.Y, held, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, (from.X+to.X)/2, (from.Y+to.Y)/2, held),
		chromedp.MouseEvent(chromedp.MouseMoved, to.X, to.Y, held),
		chromedp.MouseEvent(chromedp.MouseReleased, to.X, to.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// press types keys; package kb names the special ones.
func (p *tab) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// place gives where a point of the world is drawn on the first canvas.
func (p *tab) place(x, y float64) pixel {
	p.t.Helper()
	p.wait(`$("#world-0").dataset.scale`)
	return evaluate[pixel](p, `((r, c) => ({X: r.x + r.width/2 + (%v - c.x) * c.scale, Y: r.y + r.height/2 - (%v - c.y) * c.scale}))(
		$("#world-0").getBoundingClientRect(), $("#world-0").dataset)`, x, y)
}

// phone loads the page again on a small touch screen.
func (p *tab) phone() {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch), chromedp.Navigate(p.url))
	p.wait(`$("#world-0").dataset.scale`)
}

// screenshot writes name.png to the folder SHADOWTICK_SCREENSHOTS, if that is set.
func (p *tab) screenshot(name string) {
	p.t.Helper()
	if folder := os.Getenv("SHADOWTICK_SCREENSHOTS"); folder != "" {
		if err := os.WriteFile(filepath.Join(folder, name+".png"), act(p, chromedp.CaptureScreenshot()), 0o644); err != nil {
			p.t.Fatal(err)
		}
	}
}
