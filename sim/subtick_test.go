package sim_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/internal/standard"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/physics/portable"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	tally  = attributes.DefineGlobal[uint64]("tally")
	stir   = ticklite.DefineCommand[uint64]("stir")
	popped = ticklite.DefineCue[uint64]("popped")
	bees   = ticklite.Define[bee]("bee")
	wasps  = ticklite.Define[bee]("wasp", ticklite.In(ticklite.Late))
)

// The buttons that make the ticklite whose id is on the first stick panic.
const (
	failCalculate = 1 + iota
	failApply
)

// bee folds itself into the tally, which so depends on the order of everything. It
// ends ticklites on other pages, of both kinds, and each that ends adds another.
type bee struct{ roll uint64 }

func failIf(v *ticklite.View, button uint64) {
	if held := v.Held(0); held.Buttons == button && ticklite.ID(held.Sticks[0].X) == v.Self() {
		panic("stung")
	}
}

func (b *bee) Calculate(v *ticklite.View) {
	failIf(v, failCalculate)
	other, _ := bees.Get(v, v.Self()-70)
	b.roll += v.Rand().Uint64() + tally.Get(v) + other.roll
	for _, amount := range stir.All(v) {
		b.roll += amount
	}
}

func (b *bee) Apply(w *ticklite.Writer) {
	failIf(&w.View, failApply)
	tally.Set(w, tally.Get(w)*31+b.roll+w.Rand().Uint64())
	switch b.roll % 32 {
	case 0:
		other := w.Self() + ticklite.ID(b.roll>>8%200)
		_, isBee := bees.Get(w, other)
		if _, isWasp := wasps.Get(w, other); isBee || isWasp {
			w.Cancel(other)
		}
	case 1:
		w.End()
	case 2:
		physics.ApplyForce(w, w.Owner(), w.Rand().Direction())
	}
}

func (b *bee) Expire(w *ticklite.Writer, _ ticklite.Ending) {
	popped.Emit(w, w.Owner(), b.roll)
	[]ticklite.Kind[bee]{bees, wasps}[b.roll>>5%2].Add(w, bee{}, ticklite.Owner(w.Owner()), ticklite.For(6))
}

const hiveSize = 300

// hive has a pile of bodies, five pages of ticklites and an outside system.
func hive(solver physics.Solver, workers int) sim.Config {
	pile := standard.Pile(12)
	keeper := func(_ context.Context, w *harvester.Window) error {
		return w.Batch(0, func(b *harvester.Batch) {
			tally.Set(b, tally.Get(w)/3)
			popped.Emit(b, 0, tally.Get(w))
		})
	}
	return sim.Config{
		Rate: 10, Workers: workers, History: 8,
		Definitions: []sim.Definition{tally, stir, popped, bees, wasps},
		Systems:     []harvester.System{{Name: "keeper", Width: 3, Run: keeper}},
		Physics:     physics.Config{Gravity: pile.Gravity, Solver: solver},
		Setup: func(w *ticklite.Writer) {
			bodies := pile.Build(w)
			for i := range hiveSize {
				kind := []ticklite.Kind[bee]{bees, bees, wasps}[i%3]
				kind.Add(w, bee{}, ticklite.Owner(bodies[i%len(bodies)]), ticklite.For(4+i%3))
			}
		},
	}
}

func stirring(tick cadence.Tick) ticklite.Input {
	return ticklite.Input{Orders: []ticklite.Order{stir.Order(uint64(tick)), stir.Order(7)}}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// begin waits at the gate.
func begin(t *testing.T, s *sim.Sim, input ticklite.Input) {
	t.Helper()
	for {
		err := s.Begin(input)
		if _, late := errors.AsType[*harvester.Stall](err); !late {
			check(t, err)
			return
		}
	}
}

// finish returns how many calls it took.
func finish(t *testing.T, s *sim.Sim, budget func() sim.Budget) (calls int) {
	t.Helper()
	tick, hash := s.Tick(), s.Hash()
	for done := false; !done; calls++ {
		if s.Tick() != tick || s.Hash() != hash {
			t.Fatalf("the state moved in the middle of the step from tick %d", tick)
		}
		var err error
		done, err = s.Continue(budget())
		check(t, err)
	}
	return calls
}

func parts(n int) func() sim.Budget { return func() sim.Budget { return sim.Budget{Parts: n} } }

// hearSteps keeps in words what watchers are last told of each tick.
func hearSteps(s *sim.Sim) map[cadence.Tick]string {
	heard := map[cadence.Tick]string{}
	s.Watch(func(p sim.Progress) {
		if p.Cause == sim.Stepped {
			heard[p.Tick] = fmt.Sprint(p.Hash, p.Inputs, p.Cues)
		}
	})
	return heard
}

const hiveTicks = 14

func wholeSteps(t *testing.T, solver physics.Solver) map[cadence.Tick]string {
	s := rig.New(t, hive(solver, 1))
	heard := hearSteps(s)
	for tick := range cadence.Tick(hiveTicks) {
		rig.Steps(t, s, 1, stirring(tick))
	}
	return heard
}

// hurried is a clock on which a millisecond passes at every look.
type hurried struct {
	cadence.Clock
	looks atomic.Int64
}

func (c *hurried) Now() time.Duration { return time.Duration(c.looks.Add(1)) * time.Millisecond }

func TestEveryWayOfCuttingGivesTheSameSteps(t *testing.T) {
	random := fixed.NewRand(1, 2, 3)
	ways := map[string]func() sim.Budget{
		"a piece a call": func() sim.Budget { return sim.Budget{Time: 1} },
		"at random": func() sim.Budget {
			return sim.Budget{Parts: int(random.Uint64() % 20), Time: time.Duration(random.Uint64()%4) * time.Millisecond}
		},
	}
	for _, n := range []int{0, 2, 3, 6, 7, 100} {
		ways[fmt.Sprint(n, " parts")] = parts(n)
	}
	for _, solver := range []physics.Solver{portable.Solver(), chipmunk.Solver()} {
		want := wholeSteps(t, solver)
		for name, budget := range ways {
			for _, workers := range []int{1, 3} {
				config := hive(solver, workers)
				config.Clock, config.Systems[0].Timeout = &hurried{Clock: cadence.SystemClock()}, 10000*time.Hour
				s := rig.New(t, config)
				got := hearSteps(s)
				for tick := range cadence.Tick(hiveTicks) {
					input := stirring(tick)
					begin(t, s, input)
					clear(input.Orders[1].Data) // the caller may reuse its inputs
					finish(t, s, budget)
				}
				if !reflect.DeepEqual(got, want) {
					t.Errorf("%s, %d workers, %s: the steps differ from whole ones", solver.Name(), workers, name)
				}
			}
		}
	}
}

func TestBudgetsSetTheNumberOfCalls(t *testing.T) {
	config := hive(nil, 1)
	config.Systems, config.Clock = nil, &hurried{Clock: cadence.SystemClock()}
	s := rig.New(t, config)
	const pieces = 2*(4+2) + solve.Stages + 1 // 200 bees and 100 wasps
	for budget, want := range map[*sim.Budget]int{
		{}: 1, {Parts: 6}: 6, {Parts: 7}: 7, {Parts: sim.MaxParts - 1}: sim.MaxParts - 1,
		{Time: 1}: pieces, {Time: 3 * time.Millisecond}: pieces / 3, {Time: time.Hour}: 1,
		{Parts: 2, Time: 1}: pieces, {Parts: 4, Time: time.Hour}: 4,
	} {
		check(t, s.Begin())
		if got := finish(t, s, func() sim.Budget { return *budget }); got != want {
			t.Errorf("%+v took %d calls, want %d", *budget, got, want)
		}
		check(t, s.Rollback(0))
	}
}

func TestAStepCanBeGivenUpAfterAnyPiece(t *testing.T) {
	for _, solver := range []physics.Solver{portable.Solver(), chipmunk.Solver()} {
		want := wholeSteps(t, solver)
		for cut, done := 0, false; !done; cut++ {
			s := rig.New(t, hive(solver, 1))
			got := hearSteps(s)
			runTo := func(end cadence.Tick) {
				for s.Tick() < end {
					begin(t, s, stirring(s.Tick()))
					finish(t, s, parts(3))
				}
			}
			midway := func() {
				begin(t, s, stirring(99))
				done = false
				for i := 0; i < cut && !done; i++ {
					var err error
					done, err = s.Continue(sim.Budget{Parts: 24})
					check(t, err)
				}
			}
			runTo(5) // the keeper's block is issued in the next step
			midway()
			check(t, s.Rollback(5))
			runTo(8)
			midway()
			check(t, s.Rollback(4))
			runTo(11)
			midway()
			file, err := s.SaveAt(11)
			check(t, err)
			_, err = s.Load(file)
			check(t, err)
			runTo(hiveTicks)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s: giving up after %d calls changed later steps", solver.Name(), cut)
			}
		}
	}
}

func TestAPanicMidwayUndoesTheStep(t *testing.T) {
	want := wholeSteps(t, nil)
	for button, method := range map[uint64]string{failCalculate: "Calculate", failApply: "Apply"} {
		s := rig.New(t, hive(nil, 2))
		got := hearSteps(s)
		bad := ticklite.Input{Held: ticklite.Held{Buttons: button, Sticks: [4]fixed.Vec{{X: hiveSize}}}}
		whole := s.Step(bad)
		begin(t, s, bad)
		calls, err := 0, error(nil)
		for ; err == nil; calls++ {
			_, err = s.Continue(sim.Budget{Parts: 18})
		}
		rig.Mentions(t, err, "stung", method, whole.Error())
		if calls < 2 || len(got) != 0 {
			t.Errorf("it failed on call %d, and watchers heard %d steps", calls, len(got))
		}
		_, err = s.Continue(sim.Budget{})
		rig.Mentions(t, err, "call Begin")
		for tick := range cadence.Tick(hiveTicks) {
			rig.Steps(t, s, 1, stirring(tick))
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("a panic in %s changed later steps", method)
		}
	}
}

func TestWhatIsRefusedMidStepChangesNothing(t *testing.T) {
	s := rig.New(t, hive(nil, 1))
	got := hearSteps(s)
	rig.Mentions(t, s.Begin(ticklite.Input{Orders: []ticklite.Order{{Command: "nonsense"}}}), "nonsense")
	rig.Steps(t, s, 1, stirring(0))
	before := rig.Pin(t, s)
	begin(t, s, stirring(1))
	for range 8 {
		_, err := s.Continue(sim.Budget{Parts: 9})
		check(t, err)
		_, started := s.Start(sim.WorkerConfig{})
		for i, err := range []error{s.Step(), s.StepWait(t.Context()), s.Begin(), started, s.Accept(harvester.Verdict{Due: 2})} {
			if !errors.Is(err, sim.ErrMidStep) {
				t.Fatalf("call %d gave %v", i, err)
			}
		}
		rig.Mentions(t, s.Rollback(2), "cannot roll back")
		for _, budget := range []sim.Budget{{Parts: -1}, {Parts: sim.MaxParts + 1}, {Time: -1}} {
			_, err = s.Continue(budget)
			rig.Mentions(t, err, "the budget")
		}
		check(t, s.Confirm(1))
		file, err := s.Save()
		check(t, err)
		now := rig.Pin(t, s)
		if file.Hash != before.Hash() || tally.Get(now) != tally.Get(before) || !slices.Equal(now.Fragments(), before.Fragments()) {
			t.Fatal("a reader saw part of a step")
		}
	}
	if calls := finish(t, s, parts(9)); calls != 1 || got[2] != wholeSteps(t, nil)[2] {
		t.Errorf("the step ended differently, %d calls later", calls)
	}

	begin(t, s, stirring(2))
	check(t, s.Close())
	if _, err := s.Continue(sim.Budget{}); !errors.Is(err, sim.ErrClosed) || s.Tick() != 2 {
		t.Errorf("after Close: %v at tick %d", err, s.Tick())
	}
}

func TestBeginLeavesABusyWorkerAlone(t *testing.T) {
	s := rig.New(t, sim.Config{Clock: cadence.NewManualClock()})
	_, err := s.Start(sim.WorkerConfig{Spin: cadence.NoSpin})
	check(t, err)
	rig.Mentions(t, s.Begin(), "busy worker")
}

func TestASteadyStepInPartsAllocatesNothing(t *testing.T) {
	script := rig.Script{Apply: func(w *ticklite.Writer) { popped.Emit(w, entity.ID(1), 5) }}
	s := rig.New(t, script.With(sim.Config{Definitions: []sim.Definition{stir, popped}}))
	s.Watch(func(sim.Progress) {})
	input := stirring(1)
	step := func() {
		check(t, s.Begin(input))
		finish(t, s, parts(4))
	}
	for range 2 * sim.DefaultHistory {
		step()
	}
	if n := testing.AllocsPerRun(50, step); n != 0 {
		t.Errorf("%v allocations a step", n)
	}
}
