package viewer

import (
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

type frame struct {
	Tick, GhostTick cadence.Tick
	Hash            string
	Bodies, Ghosts  []float64
}

func attach(t *testing.T, o Options) (*sim.Sim, tab) {
	s := must(sim.New(game()))
	t.Cleanup(func() { ok(s.Close()) })
	return s, show(t, must(Attach(s, o)))
}

func TestGhostTrailsAsFarAsItCan(t *testing.T) {
	s, p := attach(t, Options{})
	advance(s, 3)
	if got := ask[frame](p, "frame", `{"lag": 6}`); got.Tick != 3 || got.GhostTick != 0 {
		t.Errorf("near the start the frame is %+v", got)
	}
	advance(s, 40)
	for body, want := range map[string]cadence.Tick{`{}`: 40, `{"lag": 6}`: 34, `{"lag": 500}`: 32} {
		got := ask[frame](p, "frame", body)
		if got.Tick != 40 || got.GhostTick != want || want < 40 && got.Ghosts[3] <= got.Bodies[3] {
			t.Errorf("%s gives %+v, want a ghost from tick %d above the ball", body, got, want)
		}
	}
	if got := p.reaches(40); got.MaxLag != 8 || got.Can != (abilities{}) {
		t.Errorf("the status is %+v", got)
	}
	p.refuses("frame", `{"lag": -1}`, "the lag is -1")
	p.refuses("frame", `{"side": 1}`, "no side 1")
	p.refuses("control", `{"pause": true}`, "cannot take")
}

func TestAttachedWorker(t *testing.T) {
	clock, config := newClock(), game()
	config.Clock = clock
	s := must(sim.New(config))
	defer s.Close()
	asked := 0
	worker := must(s.Start(sim.WorkerConfig{Inputs: func(cadence.Tick) []ticklite.Input { asked++; return nil }}))
	p := show(t, must(Attach(s, Options{Worker: worker})))
	p.do(`{"pause": true}`)
	clock.Advance(5 * period)
	p.do(`{"speed": 2}`)
	p.do(`{"step": 2}`)
	clock.Advance(period)
	if got := p.reaches(2); !got.Paused || got.Speed != 2 {
		t.Fatalf("after two steps the status is %+v", got)
	}
	clock.Advance(2 * period)
	ok(p.Close())
	clock.Advance(3 * period)
	p = show(t, must(Attach(s, Options{Worker: worker})))
	p.reaches(5)
	if ok(worker.Stop()); asked != 5 || s.Tick() != 5 {
		t.Errorf("the worker was asked for %d ticks' inputs, and is at tick %d", asked, s.Tick())
	}
}

func TestAttachedWorkerThatFails(t *testing.T) {
	clock, config := newClock(), failing()
	config.Clock = clock
	s := must(sim.New(config))
	defer s.Close()
	p := show(t, must(Attach(s, Options{Worker: must(s.Start(sim.WorkerConfig{}))})))
	clock.Advance(8 * period)
	if got := p.until(func(s status) bool { return s.Error != "" }); !strings.Contains(got.Error, "out of coins") || got.Can.Pause {
		t.Errorf("the status is %+v", got)
	}
}

func TestTheLongestLagIsKnownFromTheStart(t *testing.T) {
	s, p := attach(t, Options{})
	first := p.reaches(0).MaxLag
	must(s.Load(saveOf(game(), 40)))
	if loaded := p.reaches(40).MaxLag; first != 8 || loaded != 8 {
		t.Errorf("the longest lag is %d at first and %d after a load, want the History of 8", first, loaded)
	}
}

func TestCloseKeepsASpeedThatTheGameSetLater(t *testing.T) {
	for _, pageIsLast := range []bool{false, true} {
		config := game()
		config.Clock = newClock()
		s := must(sim.New(config))
		worker := must(s.Start(sim.WorkerConfig{}))
		p := show(t, must(Attach(s, Options{Worker: worker})))
		p.do(`{"speed": 2}`)
		ok(worker.SetScale(fixed.Half))
		if pageIsLast {
			p.do(`{"speed": 4}`)
		}
		ok(p.Close())
		if _, scale := worker.Pace(); scale != fixed.Half {
			t.Errorf("with the page last (%t), the scale is %v, want the game's 0.5", pageIsLast, scale)
		}
		ok(s.Close())
	}
}
