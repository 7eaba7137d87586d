package harvester_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var (
	count   = attributes.DefineGlobal[int64]("count")
	last    = attributes.DefineGlobal[int64]("last")
	order   = attributes.Define[int32]("order")
	friends = attributes.Define[plain.List[entity.ID]]("friends")
	bumps   = ticklite.Define[bump]("bump")
	defined = []sim.Definition{count, last, order, friends, bumps}
)

type bump struct{ Target entity.ID }

func (b *bump) Apply(w *ticklite.Writer) { attributes.Add(w, order, b.Target, 1) }

type runFunc = func(ctx context.Context, w *harvester.Window) error

// world has three entities, 0v1 to 2v1, and one system.
func world(run runFunc) sim.Config {
	return sim.Config{
		Definitions: defined,
		Systems:     []harvester.System{{Name: "ai", Run: run}},
		Setup:       func(w *ticklite.Writer) { _, _, _ = w.Spawn(), w.Spawn(), w.Spawn() },
	}
}

const first, second, third entity.ID = 0<<32 | 1, 1<<32 | 1, 2<<32 | 1

func once(run runFunc) runFunc {
	return func(ctx context.Context, w *harvester.Window) error {
		if w.Tick() > 0 {
			return nil
		}
		return run(ctx, w)
	}
}

func countUp(_ context.Context, w *harvester.Window) error {
	return w.Batch(0, func(b *harvester.Batch) { attributes.AddGlobal(b, count, 1) })
}

func TestEffectComesExactlyWidthAfterTheView(t *testing.T) {
	var s *sim.Sim
	built := make(chan struct{})
	config := world(nil)
	config.Systems = []harvester.System{{Name: "ai", Width: 5, Lag: 2, Offset: 3, Run: func(_ context.Context, w *harvester.Window) error {
		<-built
		if s.Tick() < w.Tick()+2 || w.Due() != w.Tick()+5 {
			return fmt.Errorf("triggered at %d and due at %d", s.Tick(), w.Due())
		}
		return w.Batch(0, func(b *harvester.Batch) { last.Set(b, int64(w.Tick())) })
	}}}
	s = rig.New(t, config)
	close(built)
	var seen []int64
	for range 19 {
		rig.Steps(t, s, 1)
		seen = append(seen, last.Get(rig.Pin(t, s)))
	}
	if want := []int64{0, 0, 0, 0, 0, 0, 0, 3, 3, 3, 3, 3, 8, 8, 8, 8, 8, 13, 13}; !slices.Equal(seen, want) {
		t.Errorf("got %v, want %v", seen, want)
	}
}

func TestAllFourKindsOfRequest(t *testing.T) {
	s := rig.New(t, world(once(func(_ context.Context, w *harvester.Window) error {
		return w.Batch(first, func(b *harvester.Batch) {
			b.Despawn(third)
			cub := b.Spawn()
			physics.AddBody(b, cub, physics.BodyDef{}, physics.Circle(fixed.One))
			physics.SetVelocity(b, cub, fixed.V(3, 0))
			order.Set(b, cub, 10)
			attributes.Add(b, order, cub, 5)
			bumps.Add(b, bump{cub}, ticklite.Owner(cub), ticklite.For(2))
			friends.Set(b, first, plain.ListOf(cub, second))
			order.Set(b, second, 1)
			order.Remove(b, second)
			order.Set(b, third, 1) // dead by now, though cub has its slot
		})
	})))
	rig.Steps(t, s, 12)
	v := rig.Pin(t, s)
	cub := friends.Get(v, first).At(0)
	body, _ := v.Physics().Body(cub)
	if cub != third+1 || order.Get(v, cub) != 17 || order.Has(v, second) || v.Alive(third) || body.Velocity != fixed.V(3, 0) {
		t.Errorf("cub %v has order %d and velocity %v", cub, order.Get(v, cub), body.Velocity)
	}
	if got := s.Stats()[0]; got.Windows != 1 || got.Requests != 12 || got.Skipped != 1 { // a body and its shape count as two
		t.Errorf("stats are %+v", got)
	}
}

func TestAStalePlanCannotUndoANewerOrder(t *testing.T) {
	s := rig.New(t, rig.Script{Apply: func(w *ticklite.Writer) {
		if w.Tick() == 3 {
			order.Set(w, first, 99)
			w.Despawn(third)
		}
	}}.With(world(once(func(_ context.Context, w *harvester.Window) error {
		return w.FanOut(0, []entity.ID{first, second, third}, func(agent entity.ID, b *harvester.Batch) {
			attributes.AddGlobal(b, count, 1)
			order.Set(b, agent, 7)
			order.Require(b, agent, order.Get(w, agent))
			last.Require(b, 0)
			b.RequireAlive(second)
		})
	}))))
	rig.Steps(t, s, 8)
	v := rig.Pin(t, s)
	if order.Get(v, first) != 99 || order.Get(v, second) != 7 || count.Get(v) != 1 || s.Stats()[0].Skipped != 4 {
		t.Errorf("orders %d and %d, count %d, %+v", order.Get(v, first), order.Get(v, second), count.Get(v), s.Stats())
	}
}

func TestArrivalAndRegistrationOrderNeverEnter(t *testing.T) {
	run := func(seed uint64) ([]uint64, int64) {
		system := func(name string, width int, base int64) harvester.System {
			r := rand.New(rand.NewPCG(seed, uint64(base)))
			return harvester.System{Name: name, Width: width, Run: func(_ context.Context, w *harvester.Window) (err error) {
				for _, i := range r.Perm(18) { // each source has batches alike and unalike
					err = errors.Join(err, w.Batch(entity.ID(i%3)<<32|1, func(b *harvester.Batch) {
						last.Set(b, base+int64(i%9))
						order.Set(b, b.Spawn(), int32(i%9))
					}))
				}
				return err
			}}
		}
		config := world(nil)
		config.Systems = []harvester.System{system("a", 4, 100), system("b", 8, 200), system("c", 3, 300)}
		if seed%2 == 1 {
			slices.Reverse(config.Systems)
		}
		s := rig.New(t, config)
		return rig.Steps(t, s, 32), last.Get(rig.Pin(t, s))
	}
	want, winner := run(0)
	if winner != 208 {
		t.Errorf("the last write is %d, want system b's, from its last source's greatest batch", winner)
	}
	for seed := uint64(1); seed < 6; seed++ {
		if got, _ := run(seed); !slices.Equal(got, want) {
			t.Errorf("arrival order %d gives other hashes", seed)
		}
	}
}

func TestAWindowSeesTheInputsSinceTheLastOne(t *testing.T) {
	s := rig.New(t, world(func(_ context.Context, w *harvester.Window) error {
		return w.Batch(0, func(b *harvester.Batch) {
			for tick := range w.Ticks() {
				attributes.AddGlobal(b, count, int64(ticklite.HeldAt(w, 0, tick).Buttons))
			}
		})
	}))
	for i := range uint64(24) {
		rig.Steps(t, s, 1, ticklite.Input{Held: ticklite.Held{Buttons: 1 << i}})
	}
	if got := count.Get(rig.Pin(t, s)); got != 1<<16-1 {
		t.Errorf("the system saw %b, want each of the first 16 inputs once", got)
	}
}

func TestALateSystemStallsTheStepAndChangesNothing(t *testing.T) {
	want := rig.Steps(t, rig.New(t, world(countUp)), 24)

	release := make(chan struct{})
	s := rig.New(t, world(func(ctx context.Context, w *harvester.Window) error {
		err := countUp(ctx, w)
		<-release
		return err
	}))
	got := rig.Steps(t, s, 7)
	for range 3 {
		var stall *harvester.Stall
		err := s.Step(ticklite.Input{Held: ticklite.Held{Buttons: 1}})
		if !errors.As(err, &stall) || *stall != (harvester.Stall{System: "ai"}) || s.Tick() != 7 || s.Hash() != want[6] {
			t.Fatalf("error %v at tick %d", err, s.Tick())
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	rig.Mentions(t, s.StepWait(ended), `waiting for system "ai"`, "canceled")
	if stalls := s.Stats()[0].Stalls; stalls != 1 {
		t.Errorf("%d stalls, want 1", stalls)
	}
	close(release)
	if got = append(got, rig.Steps(t, s, 17)...); !slices.Equal(got, want) {
		t.Error("the stall changed the hashes")
	}
}

func TestAFailedWindowIssuesNothingAndRunsAgain(t *testing.T) {
	ignoring := func(write func(b *harvester.Batch)) runFunc {
		return func(_ context.Context, w *harvester.Window) error {
			_ = w.Batch(first, write) // the window must fail even so
			return nil
		}
	}
	want := rig.Steps(t, rig.New(t, world(countUp)), 16)
	for phrase, fail := range map[string]runFunc{
		"no route":                  func(context.Context, *harvester.Window) error { return errors.New("no route") },
		"lost (harvester_test.go:":  func(context.Context, *harvester.Window) error { panic("lost") },
		"Every(-1) is out of range": ignoring(func(b *harvester.Batch) { bumps.Add(b, bump{}, ticklite.Every(-1)) }),
		"Config.Definitions":        ignoring(func(b *harvester.Batch) { attributes.Define[bool]("x").Set(b, first, true) }),
		"batch for 1v1: dizzy": func(_ context.Context, w *harvester.Window) error {
			_ = w.FanOut(2, []entity.ID{second}, func(entity.ID, *harvester.Batch) { panic("dizzy") })
			return nil
		},
		"the batch with no source: dazed": func(_ context.Context, w *harvester.Window) error {
			return w.Batch(0, func(*harvester.Batch) { panic("dazed") })
		},
		"without returning": func(_ context.Context, w *harvester.Window) error {
			return w.FanOut(1, []entity.ID{first}, func(entity.ID, *harvester.Batch) { runtime.Goexit() })
		},
		"own goroutine": func(_ context.Context, w *harvester.Window) error {
			result := make(chan error)
			go func() { result <- w.Batch(first, func(*harvester.Batch) { panic("own goroutine") }) }()
			return <-result
		},
		"before the batch spawns": ignoring(func(b *harvester.Batch) { b.RequireAlive(b.Spawn()) }),
		"another batch spawns": func(_ context.Context, w *harvester.Window) error {
			var cub entity.ID
			_ = w.Batch(first, func(b *harvester.Batch) { cub = b.Spawn() })
			return w.Batch(second, func(b *harvester.Batch) { friends.Set(b, b.Spawn(), plain.ListOf(cub)) })
		},
		"block is over the limit": func(_ context.Context, w *harvester.Window) error {
			crowd := plain.ListOf(make([]entity.ID, 1<<17)...)
			for w.Batch(first, func(b *harvester.Batch) { friends.Set(b, first, crowd) }) == nil { //nolint:revive // the condition is the work
			}
			return nil
		},
	} {
		var failed atomic.Bool
		config := world(func(ctx context.Context, w *harvester.Window) error {
			if err := countUp(ctx, w); err != nil || failed.Swap(true) {
				return err
			}
			return fail(ctx, w)
		})
		config.Clock = cadence.NewManualClock() // filling a block can outlast the timeout on a busy machine
		s := rig.New(t, config)
		got := rig.Steps(t, s, 7)
		rig.Mentions(t, s.StepWait(t.Context()), `system "ai" failed in its window at tick 0`, phrase)
		if got = append(got, rig.Steps(t, s, 9)...); !slices.Equal(got, want) {
			t.Errorf("%s: the failed window left a trace", phrase)
		}
	}
}

func TestAHungSystemTimesOut(t *testing.T) {
	clock, release := cadence.NewManualClock(), make(chan struct{})
	defer close(release)
	config := world(func(ctx context.Context, w *harvester.Window) error {
		_ = countUp(ctx, w)
		<-release
		return nil
	})
	config.Clock = clock
	s := rig.New(t, config)
	rig.Steps(t, s, 7)
	afterTimeout := func(wait func() error) error {
		go func() {
			if clock.AwaitWaiters(t.Context(), 1) == nil {
				clock.Advance(harvester.DefaultTimeout)
			}
		}()
		return wait()
	}
	err := afterTimeout(func() error { return s.StepWait(t.Context()) })
	rig.Mentions(t, err, `system "ai"`, "still running 10s after", "System.Timeout")
	if !errors.Is(err, harvester.ErrTimeout) || s.Tick() != 7 || count.Get(rig.Pin(t, s)) != 0 {
		t.Errorf("error %v at tick %d", err, s.Tick())
	}
}

func TestCloseNamesASystemThatIgnoresItsContext(t *testing.T) {
	clock, started, release := cadence.NewManualClock(), make(chan struct{}), make(chan struct{})
	defer close(release)
	config := world(func(context.Context, *harvester.Window) error {
		close(started)
		<-release
		return nil
	})
	config.Clock = clock
	s := rig.New(t, config)
	<-started
	go func() {
		if clock.AwaitWaiters(t.Context(), 1) == nil {
			clock.Advance(harvester.DefaultTimeout)
		}
	}()
	rig.Mentions(t, s.Close(), `system "ai"`, "context is cancelled")
}

func TestAWriteToAClosedWindowNeverLeaks(t *testing.T) {
	var stale *harvester.Window
	var kept *harvester.Batch
	s := rig.New(t, world(once(func(_ context.Context, w *harvester.Window) error {
		stale = w
		return w.Batch(0, func(b *harvester.Batch) { kept = b })
	})))
	rig.Steps(t, s, 9)
	if err := stale.Batch(0, func(b *harvester.Batch) { count.Set(b, count.Get(stale)+1) }); !errors.Is(err, harvester.ErrClosed) {
		t.Errorf("a late batch gives %v", err)
	}
	rig.Mentions(t, rig.Panic(func() { kept.Spawn() }), "do not keep it")
	if rig.Steps(t, s, 16); count.Get(rig.Pin(t, s)) != 0 {
		t.Error("the late batch was issued")
	}
}

func TestABlockSurvivesAFailedStep(t *testing.T) {
	var runs atomic.Int32
	broken := true
	resolver := ticklite.Define[rig.Scripted]("resolver", ticklite.In(ticklite.Resolve))
	config := world(once(func(ctx context.Context, w *harvester.Window) error {
		runs.Add(1)
		return countUp(ctx, w)
	}))
	config.Definitions = append([]sim.Definition{resolver}, defined...)
	config.Setup = func(w *ticklite.Writer) {
		resolver.Add(w, rig.Script{Apply: func(w *ticklite.Writer) {
			if broken && count.Get(w) == 1 {
				panic("after the issue")
			}
		}}.Value())
	}
	s := rig.New(t, config)
	rig.Steps(t, s, 7)
	rig.Mentions(t, s.StepWait(t.Context()), "after the issue")
	broken = false
	if rig.Steps(t, s, 1); count.Get(rig.Pin(t, s)) != 1 || runs.Load() != 1 {
		t.Errorf("count is %d after %d runs", count.Get(rig.Pin(t, s)), runs.Load())
	}
}

func Example() {
	steps := attributes.Define[int64]("steps")
	s, err := sim.New(sim.Config{
		Definitions: []sim.Definition{steps},
		Setup:       func(w *ticklite.Writer) { _, _ = w.Spawn(), w.Spawn() },
		Systems: []harvester.System{{Name: "walkers", Run: func(_ context.Context, w *harvester.Window) error {
			return w.FanOut(0, slices.Collect(w.Entities()), func(agent entity.ID, b *harvester.Batch) {
				attributes.Add(b, steps, agent, 1)
			})
		}}},
	})
	if err != nil {
		panic(err)
	}
	defer s.Close()
	for range 24 {
		if err := s.StepWait(context.Background()); err != nil {
			panic(err)
		}
	}
	stats := s.Stats()[0]
	fmt.Println(stats.Windows, "windows,", stats.Requests, "requests")
	// Output: 3 windows, 6 requests
}
