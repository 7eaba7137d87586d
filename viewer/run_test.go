package viewer

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
)

func TestRunKeepsTime(t *testing.T) {
	clock := newClock()
	p := show(t, must(Run(game, nil, Options{Title: "Ball", Clock: clock})))
	clock.Advance(3 * period)
	if s := p.reaches(3); s.Title != "Ball" || s.Mode != "run" || s.Rate != 50 || s.Paused || s.MaxLag != 8 || s.Twin.Started {
		t.Fatalf("it runs as %+v", s)
	}
	p.do(`{"pause": true}`)
	clock.Advance(5 * period)
	p.do(`{"step": 1}`)
	p.reaches(4)
	p.do(`{"speed": 2}`)
	p.do(`{"pause": false}`)
	clock.Advance(3 * period)
	if s := p.reaches(10); s.Speed != 2 {
		t.Errorf("the speed is %v", s.Speed)
	}
	for body, why := range map[string]string{
		`{}`: "exactly one", `{"pause": true, "step": 1}`: "exactly one", `{"step": -1}`: "cannot step back", `{"step": 0}`: "use 1 to",
		`{"speed": 17}`: "to 16", `{"seek": 1}`: "cannot take", `{"delayMs": 501}`: "to 500", `{"pause": 1}`: "JSON object",
	} {
		p.refuses("control", body, why)
	}
}

// A delayClock stands still, but lets a test end the waits of 100 ms.
type delayClock struct {
	*cadence.ManualClock
	delays  chan chan time.Time
	skipped int
}

func (c *delayClock) After(d time.Duration) (<-chan time.Time, func()) {
	if d != 100*time.Millisecond {
		return c.ManualClock.After(d)
	}
	over := make(chan time.Time, 1)
	c.delays <- over
	return over, func() {}
}

func (c *delayClock) skip() {
	select {
	case over := <-c.delays:
		c.skipped++
		over <- time.Time{}
	default:
	}
}

func TestTwinStartsWithTheDelayAndAgrees(t *testing.T) {
	var made atomic.Int32
	clock := &delayClock{ManualClock: cadence.NewManualClock(), delays: make(chan chan time.Time, 16)}
	p := show(t, must(Run(func() sim.Config { made.Add(1); return game() }, saveOf(game(), 5), Options{Clock: clock})))
	p.do(`{"step": 10}`)
	if s := p.reaches(15); !s.Paused || made.Load() != 1 {
		t.Fatalf("with %d games made, the status is %+v", made.Load(), s)
	}
	p.do(`{"delayMs": 100}`)
	p.do(`{"step": 9}`)
	p.until(func(s status) bool {
		clock.skip()
		return s.Tick == 24
	})
	s := p.until(func(s status) bool { return s.Twin.Tick == 24 })
	if twin := s.Twin; twin.Agreed != 9 || twin.FirstDifference != nil || twin.Hash != hashAt(24) || twin.TwinHash != twin.Hash || twin.Note != "" {
		t.Errorf("the twin is %+v", twin)
	}
	if clock.skipped < 2 || made.Load() != 2 {
		t.Errorf("%d windows were delayed, with %d games made", clock.skipped, made.Load())
	}
}

func TestCloseCancelsADelay(t *testing.T) {
	clock := &delayClock{ManualClock: cadence.NewManualClock(), delays: make(chan chan time.Time, 16)}
	p := show(t, must(Run(game, saveOf(game(), 0), Options{Clock: clock})))
	p.do(`{"delayMs": 100}`)
	p.do(`{"step": 20}`)
	<-clock.delays
	ok(p.Close()) // the clock never moves
	if w := p.serve(request("status", "{}")); w.Code != 503 {
		t.Errorf("after Close a call gives %d", w.Code)
	}
}

func TestTwinSaysWhenItDiffers(t *testing.T) {
	for mode, note := range map[harvester.Mode]string{harvester.Mirrored: "not deterministic", harvester.Owned: `"payer" is owned`} {
		var made atomic.Int64
		fickle := func() sim.Config {
			config := cheating(cadence.Tick(4 + 4*made.Add(1)))()
			config.Systems[0].Mode = mode
			return config
		}
		config := game()
		config.Systems[0].Mode = mode
		p := show(t, must(Run(fickle, saveOf(config, 0), Options{})))
		p.do(`{"delayMs": 0}`)
		p.do(`{"step": 300}`)
		twin := p.until(func(s status) bool { return s.Twin.Tick == 300 }).Twin
		if twin.FirstDifference == nil || *twin.FirstDifference != 8 || twin.Agreed != 7 || twin.Hash == twin.TwinHash || !strings.Contains(twin.Note, note) {
			t.Errorf("the twin is %+v, want a difference at tick 8 and %q", twin, note)
		}
	}
}

func failing() sim.Config {
	return gameWith(func(due cadence.Tick) (int64, error) {
		if due == 8 {
			return 0, errors.New("out of coins")
		}
		return 1, nil
	})
}

func TestRunShowsAFailedStep(t *testing.T) {
	clock := newClock()
	p := show(t, must(Run(failing, nil, Options{Clock: clock})))
	clock.Advance(8 * period)
	if s := p.until(func(s status) bool { return s.Error != "" }); s.Tick != 7 || !s.Paused || !strings.Contains(s.Error, "out of coins") {
		t.Errorf("the status is %+v", s)
	}
}

func TestAGameThatPanicsForTheTwinLeavesTheShownOneGoing(t *testing.T) {
	var made atomic.Int32
	p := show(t, must(Run(func() sim.Config {
		if made.Add(1) > 1 {
			panic("the level is gone")
		}
		return game()
	}, saveOf(game(), 0), Options{})))
	func() {
		defer func() { _ = recover() }() // as an http.Server does
		p.do(`{"delayMs": 0}`)
		t.Error("the game was not made again")
	}()
	p.do(`{"step": 300}`)
	p.reaches(300)
}
