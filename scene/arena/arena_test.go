package arena

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// game is an arena under test.
type game struct {
	*sim.Sim
	tb testing.TB
}

func newGame(tb testing.TB, o Options, adjust ...func(*sim.Config)) game {
	tb.Helper()
	config, err := Config(o)
	if err != nil {
		tb.Fatal(err)
	}
	for _, change := range adjust {
		change(&config)
	}
	s, err := sim.New(config)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := s.Close(); err != nil {
			tb.Error(err)
		}
	})
	return game{s, tb}
}

// play takes steps with the same inputs, and returns the hash after each.
func (g game) play(ticks int, inputs ...ticklite.Input) (hashes []uint64) {
	g.tb.Helper()
	for range ticks {
		if err := g.StepWait(g.tb.Context(), inputs...); err != nil {
			g.tb.Fatal(err)
		}
		hashes = append(hashes, g.Hash())
	}
	return hashes
}

// read calls a function on a view of the current state.
func read[T any](g game, from func(*shadow.View) T) T {
	g.tb.Helper()
	view, err := g.Pin()
	if err != nil {
		g.tb.Fatal(err)
	}
	defer view.Release()
	return from(view)
}

func (g game) summary() Summary {
	return read(g, func(v *shadow.View) Summary { return Summarize(v) })
}

// yieldingClock turns a delay into a random number of yields. A wait longer than
// any jitter is a system's Timeout, which never passes.
type yieldingClock struct{}

func (yieldingClock) Now() time.Duration { return 0 }

func (yieldingClock) After(d time.Duration) (<-chan time.Time, func()) {
	elapsed := make(chan time.Time, 1)
	if d <= sim.MaxJitter {
		for range rand.N(1 << rand.N(12)) {
			runtime.Gosched()
		}
		elapsed <- time.Time{}
	}
	return elapsed, func() {}
}

func TestHashIgnoresWorkersAndTiming(t *testing.T) {
	const ticks = 540 // past the first kills and respawns
	reference := newGame(t, Options{}, func(c *sim.Config) { c.Workers = 1 })
	want := reference.play(ticks)
	if s := reference.summary(); s.Respawns == 0 {
		t.Fatalf("the game is too short to prove much: %+v", s)
	}
	for _, workers := range []int{1, 2, 8} {
		for _, jitter := range []time.Duration{0, 20 * time.Millisecond} {
			t.Run(fmt.Sprintf("workers=%d/jitter=%v", workers, jitter), func(t *testing.T) {
				t.Parallel()
				g := newGame(t, Options{}, func(c *sim.Config) { c.Workers, c.Jitter, c.Clock = workers, jitter, yieldingClock{} })
				for i, hash := range g.play(ticks) {
					if hash != want[i] {
						t.Fatalf("tick %d: hash %016x, want %016x", i+1, hash, want[i])
					}
				}
			})
		}
	}
}

func TestAnotherSeedPlaysAnotherGame(t *testing.T) {
	a, b := newGame(t, Options{Agents: 20}), newGame(t, Options{Agents: 20}, func(c *sim.Config) { c.Seed = 1 })
	if slices.Equal(a.play(400), b.play(400)) {
		t.Error("the hashes are equal")
	}
	// The seed is itself hashed, so the hashes would differ even if nothing used it.
	if a.summary() == b.summary() {
		t.Errorf("both games ended at %+v", a.summary())
	}
}

func TestTheGamePlays(t *testing.T) {
	for _, agents := range []int64{20, DefaultAgents} {
		g := newGame(t, Options{Agents: int(agents)})
		g.play(600)
		s, stats := g.summary(), g.Stats()[0]
		t.Logf("%d agents: %+v, %+v", agents, s, stats)
		if min(s.RedKills, s.BlueKills, s.Heals, s.Respawns) == 0 || s.Hits >= s.Shots {
			t.Errorf("%d agents: want kills on both sides, heals, respawns and misses: %+v", agents, s)
		}
		if want := agents - s.RedKills - s.BlueKills + s.Respawns; s.Standing != want {
			t.Errorf("%d agents: %d stand, want %d", agents, s.Standing, want)
		}
		if stats.Windows != 600/Width || stats.Skipped == 0 {
			t.Errorf("%d agents: want every window issued and some stale requests skipped: %+v", agents, stats)
		}
	}
}

func TestAgentLimits(t *testing.T) {
	for _, agents := range []int{-1, MinAgents - 1, MaxAgents + 1} {
		if _, err := Config(Options{Agents: agents}); err == nil || !strings.Contains(err.Error(), "use 2 to 20000") {
			t.Errorf("%d agents: %v", agents, err)
		}
	}
	for _, agents := range []int{MinAgents, 41, MaxAgents} {
		if got := newGame(t, Options{Agents: agents}).summary().Standing; got != int64(agents) {
			t.Errorf("%d agents stand, want %d", got, agents)
		}
	}
}

// BenchmarkTick includes the wait for the AI. It starts with the fight under way.
func BenchmarkTick(b *testing.B) {
	for _, agents := range []int{200, 1000, 5000} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("agents=%d/workers=%d", agents, workers), func(b *testing.B) {
				g := newGame(b, Options{Agents: agents}, func(c *sim.Config) { c.Workers = workers })
				g.play(2 * Rate)
				b.ReportAllocs()
				for b.Loop() {
					if err := g.StepWait(b.Context()); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(agents), "ns/agent")
			})
		}
	}
}
