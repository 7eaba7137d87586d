package statetree

import (
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var purse = attributes.Define[fixed.Q32]("purse")

func clock(a *agent) { a.Context.n = int64(a.View.Tick()) + int64(a.ID.Slot()) }

func mood(a *agent) fixed.Q32 { return fixed.Ratio(a.Context.n%5, 2) }

type beat struct{ Period, At int64 }

func phase(b beat) Condition[facts] {
	return func(a *agent) bool { return a.Context.n%max(b.Period, 1) == b.At }
}

func earn(pay fixed.Q32) task {
	return task{Tick: func(a *agent) Status { attributes.Add(a.Writer, purse, a.ID, pay); return Running }}
}

var (
	gamble = task{Tick: func(a *agent) Status { return Status(a.Rand.IntN(3)) }}
	shout  = task{Exit: func(a *agent) { brain.Send(a.Writer, firstAgent, Event{"alarm", a.ID}) }}
)

// guard is testdata/guard.json in Go.
func guard(t testing.TB) *Tree[facts] {
	tenth, err := fixed.Parse("0.1")
	if err != nil {
		t.Fatal(err)
	}
	return mustBuild(t, st{Name: "guard", Transitions: list(tr{On: OnEvent, Event: "alarm", To: "alert", Priority: -2}), Children: list(
		st{
			Name: "patrol", Select: AtRandom,
			Transitions: list(tr{On: OnDelay, Ticks: 12, To: "patrol"}, tr{If: list(phase(beat{9, 8})), To: "rest"}),
			Children: list(
				st{Name: "north", Utility: Constant[facts](fixed.Ratio(5, 2)), Tasks: list(earn(tenth))},
				st{Name: "süd", Tasks: list(earn(fixed.Ratio(-29, 4)), shout)}),
		},
		st{
			Name: "alert", Select: ByUtility, Reactive: true,
			Transitions: list(tr{On: OnSuccess, To: "patrol"}, tr{On: OnFailure, To: "rest"}),
			Children: list(
				st{Name: "chase", Utility: mood, Tasks: list(gamble)},
				st{Name: "hide", If: list(Not(Any(phase(beat{3, 0})))), Tasks: list(gamble, earn(fixed.Int(100)))}),
		},
		st{Name: "rest", Transitions: list(tr{On: OnDelay, Ticks: 5, To: "patrol"})},
	)}, clock)
}

var alarms = rig.Script{Apply: func(w *ticklite.Writer) {
	for id := range brain.Agents(w) {
		if w.Rand().IntN(20) == 0 {
			brain.Send(w, id, Event{Name: "alarm"})
		}
	}
}}.With(sim.Config{})

const watchTicks = 100

// watch is a crowd that is sent alarms at random.
func watch(tree *Tree[facts]) sim.Config {
	config := crowd(tree, 24)
	start := config.Setup
	config.Definitions = append(config.Definitions, alarms.Definitions...)
	config.Setup = func(w *ticklite.Writer) { start(w); alarms.Setup(w) }
	return config
}

func TestTheWatchVisitsEveryState(t *testing.T) {
	tree := guard(t)
	s, seen := rig.New(t, watch(tree)), map[string]bool{}
	for range watchTicks {
		rig.Steps(t, s, 1)
		view := rig.Pin(t, s)
		for id := range brain.Agents(view) {
			for _, name := range tree.Path(view, id) {
				seen[name] = true
			}
		}
	}
	if len(seen) != len(tree.byHash) {
		t.Errorf("only %v were visited", seen)
	}
}

func TestJitterRollbackAndLoadAtEveryTickChangeNothing(t *testing.T) {
	config := watch(guard(t))
	want := rig.Steps(t, rig.New(t, config), watchTicks)
	config.Jitter = 300 * time.Microsecond
	rolled, loaded := rig.New(t, config), rig.New(t, config)
	for tick := range watchTicks {
		back := min(tick, tick%7)
		if err := rolled.Rollback(cadence.Tick(tick - back)); err != nil {
			t.Fatal(err)
		}
		if got := rig.Steps(t, rolled, back+1); !slices.Equal(got, want[tick-back:tick+1]) {
			t.Fatalf("a rollback of %d from tick %d changed the hashes", back, tick)
		}
		file, err := loaded.Save()
		if err != nil {
			t.Fatal(err)
		}
		loaded = rig.New(t, config)
		if _, err := loaded.Load(file); err != nil {
			t.Fatal(err)
		}
		if rig.Steps(t, loaded, 1)[0] != want[tick] {
			t.Fatalf("a load at tick %d changed the hash", tick)
		}
	}
}

// steady runs measure on a think that selects, tests and ticks, and changes nothing.
func steady(t testing.TB, measure func(think func())) {
	tree := mustBuild(t, st{Name: "r", Reactive: true, Select: ByUtility, Transitions: list(tr{If: never(), To: "a"}), Children: list(
		st{Name: "a", Utility: score(-1)},
		st{Name: "p", Utility: mood, Children: list(st{Name: "b", Tasks: gives(new(Running)), Transitions: list(tr{On: OnDelay, Ticks: 9, To: "a"})})},
	)}, clock)
	rig.New(t, sim.Config{Definitions: []sim.Definition{tree}, Setup: func(w *ticklite.Writer) {
		id := w.Spawn()
		brain.Start(w, id)
		tree.Think(w, w, id)
		measure(func() { tree.Think(w, w, id) })
	}})
}

func TestASteadyThinkAllocatesNothing(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector makes a sync.Pool drop items")
	}
	steady(t, func(think func()) {
		if n := testing.AllocsPerRun(100, think); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

func BenchmarkThink(b *testing.B) {
	steady(b, func(think func()) {
		for b.Loop() {
			think()
		}
	})
}
