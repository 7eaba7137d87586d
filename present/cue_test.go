package present_test

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/present"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	bangCue  = ticklite.DefineCue[string]("bang")
	clangCue = ticklite.DefineCue[string]("clang")
)

// soundstage is a game whose steps emit what a test dictates, and its renderer.
type soundstage struct {
	*testing.T
	sim   *sim.Sim
	stage *present.Stage
	next  []string
}

func newSoundstage(t *testing.T, history int) *soundstage {
	g := &soundstage{T: t}
	script := rig.Script{Apply: func(w *ticklite.Writer) {
		for _, cue := range g.next {
			if cue == "fail" {
				panic(cue)
			}
			kind := bangCue
			if cue[0] == 'c' {
				kind = clangCue
			}
			kind.Emit(w, entity.ID(cue[1]-'0'), cue[2:])
		}
	}}
	g.sim = rig.New(t, script.With(sim.Config{History: history, Workers: 1, Definitions: []sim.Definition{bangCue, clangCue}}))
	var err error
	g.stage, err = present.New(g.sim, present.Options{})
	g.check(err)
	t.Cleanup(g.stage.Close)
	return g
}

func (g *soundstage) check(err error) {
	if err != nil {
		g.Helper()
		g.Fatal(err)
	}
}

// step takes cues such as "b1x": a bang, of subject 1, with the value "x".
func (g *soundstage) step(cues ...string) {
	g.next = cues
	g.check(g.sim.Step())
}

func (g *soundstage) latest() *present.Frame {
	g.stage.Cut()
	return g.stage.Frame(0)
}

// expectNoNews takes a frame without a cut, which would make a rewind of a rollback.
func (g *soundstage) expectNoNews() {
	g.Helper()
	if cues := g.stage.Frame(0).Cues; len(cues) > 0 {
		g.Errorf("the frame has %v", cues)
	}
}

func cueWords(e present.CueEvent) string {
	value, ok := bangCue.Value(e.Emission)
	if !ok {
		value, _ = clangCue.Value(e.Emission)
	}
	return fmt.Sprint(e.Cue[:1], uint64(e.Subject), value)
}

func (g *soundstage) expect(want ...string) {
	g.Helper()
	var got []string
	for _, e := range g.latest().Cues {
		words := fmt.Sprint(e.ID, " ", e.Status, " ", cueWords(e))
		if e.Moot {
			words += " moot"
		}
		got = append(got, words)
	}
	if !slices.Equal(got, want) {
		g.Errorf("the frame has %q, want %q", got, want)
	}
}

func TestACueKeepsItsIdentity(t *testing.T) {
	for name, c := range map[string]struct{ first, again, news, final string }{
		"reordered":       {"b1x c1x b2x", "b2x c1x b1x", "", "3 confirmed b2x,2 confirmed c1x,1 confirmed b1x"},
		"after another":   {"b1x", "b1y b1x", "2 predicted b1y", "2 confirmed b1y,1 confirmed b1x"},
		"first of two":    {"b1x b1y", "b1y", "1 cancelled b1x", "2 confirmed b1y"},
		"twins":           {"b1x b1x", "b1x", "2 cancelled b1x", "1 confirmed b1x"},
		"other values":    {"b1z b1y", "b1a b1b", "", "1 confirmed b1a,2 confirmed b1b"},
		"other subject":   {"b1x", "b2x", "1 cancelled b1x,2 predicted b2x", "2 confirmed b2x"},
		"other name":      {"b1x", "c1x", "1 cancelled b1x,2 predicted c1x", "2 confirmed c1x"},
		"with no subject": {"b0x b0y", "b0z b0x", "2 cancelled b0y,3 predicted b0z", "3 confirmed b0z,1 confirmed b0x"},
	} {
		t.Run(name, func(t *testing.T) {
			list := func(s string) []string { return strings.FieldsFunc(s, func(r rune) bool { return r == ',' }) }
			g := newSoundstage(t, 0)
			g.step(strings.Fields(c.first)...)
			g.latest()
			g.check(g.sim.Rollback(0))
			g.expectNoNews()
			g.step(strings.Fields(c.again)...)
			g.expect(list(c.news)...)
			g.check(g.sim.Confirm(1))
			g.expect(list(c.final)...)
		})
	}
}

func TestWhatSettlesACue(t *testing.T) {
	g := newSoundstage(t, 2)
	file, err := g.sim.Save()
	g.check(err)
	g.step("b1a")
	g.step("b1b")
	g.expect("1 predicted b1a", "2 predicted b1b")
	g.step()
	g.expect("1 confirmed b1a") // it has left the history

	g.check(g.sim.Rollback(1))
	g.next = []string{"b1c", "fail"}
	rig.Mentions(t, g.sim.Step(), "fail")
	g.next = []string{"b1d"}
	g.check(g.sim.Begin())
	_, err = g.sim.Continue(sim.Budget{Parts: 2})
	g.check(err)
	g.expectNoNews()
	g.check(g.sim.Rollback(1))
	g.expectNoNews()

	g.step("b1b", "c1e")
	g.check(g.sim.Confirm(2))
	g.step("b1f")
	g.expect("2 confirmed b1b", "3 predicted c1e", "3 confirmed c1e", "4 predicted b1f")
	g.step("b1g")
	_, err = g.sim.Load(file)
	g.check(err)
	g.expect("4 cancelled b1f", "5 predicted b1g moot", "5 cancelled b1g moot")

	g.step("b1a")
	g.check(g.sim.Confirm(1))
	_, err = g.sim.Load(file)
	g.check(err)
	g.expect("6 predicted b1a", "6 confirmed b1a") // though the frame is back at tick 0
}

func TestARewindCancelsTheCuesBeyondIt(t *testing.T) {
	g := newSoundstage(t, 0)
	g.step("b1a")
	g.step("b1b")
	g.expect("1 predicted b1a", "2 predicted b1b")
	g.step("b1c")
	g.check(g.sim.Rollback(1))
	g.check(g.sim.Confirm(g.sim.Tick()))
	g.expect("1 confirmed b1a", "2 cancelled b1b", "3 predicted b1c moot", "3 cancelled b1c moot")
	g.step("b1b")
	g.expect("4 predicted b1b")
}

func TestACueWaitsForItsFrame(t *testing.T) {
	g := newSoundstage(t, 0)
	var predicted, shown cadence.Tick
	trailed := false
	for frame := range 200 {
		if frame%4 == 0 {
			g.step("b1x")
			g.step("b1x")
		}
		f := g.stage.Frame(time.Duration(frame) * time.Second / 240)
		for _, e := range f.Cues {
			if e.Status == present.Predicted {
				predicted++
			}
		}
		if shown, trailed = f.Tick, trailed || f.Tick < g.sim.Tick(); predicted != shown {
			t.Fatalf("%d cues by the frame of tick %d", predicted, shown)
		}
	}
	if !trailed {
		t.Error("no frame was behind the simulation")
	}
}

// The twin is a map of each tick's cues as last simulated.
func TestEveryCueIsPredictedOnceAndSettledOnce(t *testing.T) {
	for seed := range uint64(20) {
		g, random := newSoundstage(t, 6), fixed.NewRand(seed, 0, 0)
		below := func(n int) int { return int(random.Uint64() % uint64(n)) }
		var final cadence.Tick
		g.sim.Watch(func(p sim.Progress) { final = p.Final })
		want, got := map[cadence.Tick][]string{}, map[cadence.Tick][]string{}
		statuses := map[present.CueID]present.CueStatus{}
		read := func() {
			for _, e := range g.latest().Cues {
				if was := statuses[e.ID]; was > present.Predicted || (was == 0) != (e.Status == present.Predicted) {
					t.Fatalf("seed %d: cue %d is %v after %v", seed, e.ID, e.Status, was)
				}
				if statuses[e.ID] = e.Status; e.Status == present.Confirmed {
					got[e.Tick] = append(got[e.Tick], cueWords(e))
					slices.Sort(got[e.Tick])
				}
			}
		}
		step := func() {
			var cues []string
			for range below(5) {
				cues = append(cues, fmt.Sprintf("%c%d%d", "bc"[below(2)], below(3), below(2)))
			}
			g.step(cues...)
			if want[g.sim.Tick()] = slices.Sorted(slices.Values(cues)); cues == nil {
				delete(want, g.sim.Tick())
			}
		}
		for range 300 {
			switch reachable := final + cadence.Tick(below(int(g.sim.Tick()-final)+1)); below(10) {
			case 0:
				g.check(g.sim.Rollback(reachable))
			case 1:
				g.check(g.sim.Confirm(reachable))
			case 2, 3:
				read()
			default:
				step()
			}
		}
		for range 6 {
			step()
		}
		g.check(g.sim.Confirm(g.sim.Tick()))
		read()
		if !maps.EqualFunc(got, want, slices.Equal) || slices.Contains(slices.Collect(maps.Values(statuses)), present.Predicted) {
			t.Fatalf("seed %d: the confirmed cues are not those of the final ticks, or some were left open", seed)
		}
	}
}

func TestARendererThatStopsIsToldWhatItLost(t *testing.T) {
	for name, c := range map[string]struct{ each, size, kept int }{
		"by count": {1024, 0, present.MaxCueBacklog},
		"by bytes": {4, present.MaxCueBacklogBytes/64 - 4, 64},
	} {
		t.Run(name, func(t *testing.T) {
			g := newSoundstage(t, 32)
			g.step("c1x")
			g.expect("1 predicted c1x")
			burst := slices.Repeat([]string{"b1" + strings.Repeat("x", c.size)}, c.each)
			for range 40 {
				g.step(burst...)
			}
			g.check(g.sim.Rollback(20)) // lost cues that come again are not new
			for range 21 {
				g.step(burst...)
			}
			g.check(g.sim.Confirm(41))
			f := g.latest()
			if want := (present.CueLoss{Count: int64(40*c.each - c.kept), First: 2, Last: 25}); f.LostCues != want {
				t.Errorf("lost %+v, want %+v", f.LostCues, want)
			}
			if e := f.Cues[0]; len(f.Cues) != 1+2*c.kept || e.ID != 1 || e.Status != present.Confirmed || f.Cues[1].Tick != 26 {
				t.Errorf("%d events, of which the first is cue %d %v", len(f.Cues), e.ID, e.Status)
			}
			g.step("c1y")
			g.expect(strconv.Itoa(40*c.each+2) + " predicted c1y")
			if lost := g.latest().LostCues; lost.Count != 0 {
				t.Errorf("told again of %+v", lost)
			}
		})
	}
}

func TestSteadyCuesAllocateNothing(t *testing.T) {
	g, burst := newSoundstage(t, 8), slices.Repeat([]string{"b1x", "c2y"}, 32)
	frames := func() {
		for range 100 {
			g.step(burst...)
			g.latest()
		}
	}
	if n := testing.AllocsPerRun(5, frames); n != 0 {
		t.Errorf("%v allocations in 100 frames", n)
	}
}

func TestCuesCrossGoroutines(t *testing.T) {
	const ticks = 300
	g := newSoundstage(t, 4)
	g.next = []string{"b1x"}
	done := make(chan error)
	go func() {
		var err error
		for err == nil && g.sim.Tick() < ticks {
			if err = g.sim.Step(); err == nil && g.sim.Rollback(g.sim.Tick()-1) == nil {
				err = g.sim.Step()
			}
		}
		if err == nil {
			err = g.sim.Confirm(ticks)
		}
		done <- err
	}()
	counts, now := map[present.CueStatus]int{}, time.Duration(0)
	for running := true; running; runtime.Gosched() {
		select {
		case err := <-done:
			g.check(err)
			running = false
			g.stage.Cut() // not sooner, or it could fall within a rollback and make a rewind of it
		default:
		}
		now += time.Millisecond
		for _, e := range g.stage.Frame(min(now, time.Second/2)).Cues { // within Patience
			counts[e.Status]++
		}
	}
	if want := map[present.CueStatus]int{present.Predicted: ticks, present.Confirmed: ticks}; !maps.Equal(counts, want) {
		t.Errorf("got %v, want %v", counts, want)
	}
}
