package viewer

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// In WebAssembly the runtime keeps a goroutine for events from JavaScript.
func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("runtime.handleEvent"))
}

const period = 20 * time.Millisecond

var coins = attributes.Define[int64]("coins")

// gameWith has a falling ball, to which a system pays what wage says, every 4 ticks.
func gameWith(wage func(due cadence.Tick) (int64, error)) sim.Config {
	pay := func(_ context.Context, w *harvester.Window) error {
		amount, err := wage(w.Due())
		if err != nil {
			return err
		}
		return w.Batch(0, func(b *harvester.Batch) {
			for id := range coins.All(w) {
				attributes.Add(b, coins, id, amount)
			}
		})
	}
	return sim.Config{
		Rate: 50, Workers: 1, History: 8, Logger: slog.New(slog.DiscardHandler),
		Definitions: []sim.Definition{coins},
		Systems:     []harvester.System{{Name: "payer", Width: 4, Run: pay}},
		Physics:     physics.Config{Gravity: fixed.V(0, -10)},
		Setup: func(w *ticklite.Writer) {
			ball := w.Spawn()
			physics.AddBody(w, ball, physics.BodyDef{Position: fixed.V(0, 2)}, physics.Circle(fixed.Half))
			coins.Set(w, ball, 100)
		},
	}
}

// cheating pays a coin too many at one tick.
func cheating(at cadence.Tick) func() sim.Config {
	return func() sim.Config {
		return gameWith(func(due cadence.Tick) (int64, error) {
			if due == at {
				return 2, nil
			}
			return 1, nil
		})
	}
}

func game() sim.Config { return cheating(-1)() }

func must[T any](value T, err error) T {
	ok(err)
	return value
}

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

func advance(s *sim.Sim, to cadence.Tick) {
	for s.Tick() < to {
		ok(s.StepWait(context.Background()))
	}
}

func saveOf(config sim.Config, tick cadence.Tick) *save.File {
	s := must(sim.New(config))
	defer s.Close()
	advance(s, tick)
	return must(s.Save())
}

func hashAt(tick cadence.Tick) string { return hex(saveOf(game(), tick).Hash) }

func replayOf(config sim.Config, last cadence.Tick) *replay.Replay {
	s := must(sim.New(config))
	defer s.Close()
	var out bytes.Buffer
	recorder := must(replay.Record(&out, s, replay.Options{KeyframeEvery: 10}))
	advance(s, last)
	ok(recorder.Close())
	return must(replay.Read(bytes.NewReader(out.Bytes()), int64(out.Len())))
}

// A tab calls a viewer as its page would.
type tab struct {
	*testing.T
	*Viewer
}

func show(t *testing.T, v *Viewer) tab {
	t.Cleanup(func() { ok(v.Close()) })
	return tab{t, v}
}

func request(name, body string) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "http://localhost/api/"+name, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	return r
}

func (p tab) serve(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	p.ServeHTTP(w, r)
	return w
}

func ask[T any](p tab, name, body string) (answer T) {
	p.Helper()
	w := p.serve(request(name, body))
	if w.Code != http.StatusOK {
		p.Fatalf("%s %s: %d %s", name, body, w.Code, w.Body)
	}
	ok(json.Unmarshal(w.Body.Bytes(), &answer))
	return answer
}

func (p tab) do(body string) status {
	p.Helper()
	return ask[status](p, "control", body)
}

func (p tab) refuses(name, body, why string) {
	p.Helper()
	if w := p.serve(request(name, body)); w.Code != http.StatusBadRequest || !strings.Contains(w.Body.String(), why) {
		p.Errorf("%s %s: %d %s, want 400 and %q", name, body, w.Code, w.Body, why)
	}
}

// until polls. Its deadline only turns a hang into a report.
func (p tab) until(holds func(status) bool) status {
	p.Helper()
	for start := time.Now(); ; runtime.Gosched() {
		s := ask[status](p, "status", "{}")
		if holds(s) {
			return s
		}
		if time.Since(start) > time.Minute {
			p.Fatalf("the status stays at %+v, with the twin %+v", s, s.Twin)
		}
	}
}

// reaches waits for a tick, and checks its hash against a game that nobody viewed.
func (p tab) reaches(tick cadence.Tick) status {
	p.Helper()
	s := p.until(func(s status) bool { return s.Error != "" || s.Tick == tick && !s.Seeking })
	if s.Error != "" || s.Hash != hashAt(tick) {
		p.Fatalf("at tick %d the status is %+v, want the hash %s", tick, s, hashAt(tick))
	}
	return s
}

// A stillClock moves only when told to, and then wakes whoever paces the game. A
// plain ManualClock would leave asleep a wait that began just as it moved.
type stillClock struct {
	*cadence.ManualClock
	moved chan time.Time
}

func newClock() stillClock { return stillClock{cadence.NewManualClock(), make(chan time.Time, 1)} }

func (c stillClock) After(d time.Duration) (<-chan time.Time, func()) {
	if d > time.Second {
		return c.ManualClock.After(d) // a system's timeout
	}
	return c.moved, func() {}
}

func (c stillClock) Advance(d time.Duration) {
	c.ManualClock.Advance(d)
	select {
	case c.moved <- time.Time{}:
	default:
	}
}
