package harvester_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var pressed = ticklite.Input{Held: ticklite.Held{Buttons: 1}}

// withJob is a world in which count is the tick, and act runs in each step.
func withJob(job sim.Definition, act func(w *ticklite.Writer)) sim.Config {
	config := world(nil)
	config.Systems, config.Definitions = nil, append([]sim.Definition{job}, defined...)
	return rig.Script{Apply: func(w *ticklite.Writer) {
		act(w)
		attributes.AddGlobal(w, count, 1)
	}}.With(config)
}

func TestAJobSeesTheNextStateAndIsIssuedWhenDue(t *testing.T) {
	var runs atomic.Int32
	job := harvester.DefineJob("add", harvester.JobConfig{}, func(_ context.Context, w *harvester.Window, n int64) error {
		if runs.Add(1) == 1 {
			panic("at the first try")
		}
		return w.Batch(0, func(b *harvester.Batch) { last.Set(b, n+count.Get(w)) })
	})
	var id ticklite.ID
	s := rig.New(t, withJob(job, func(w *ticklite.Writer) {
		if w.Tick() == 2 {
			id = job.Start(w, 100, 5)
		}
	}))
	rig.Steps(t, s, 7)
	rig.Mentions(t, s.StepWait(t.Context()), `system "job/add" failed in its window at tick 3`, "at the first try")
	if view := rig.Pin(t, s); last.Get(view) != 0 || !job.Pending(view, id) {
		t.Error("the job was issued early")
	}
	want := rig.Steps(t, s, 3)
	if view := rig.Pin(t, s); last.Get(view) != 103 || job.Pending(view, id) {
		t.Errorf("the job left %d", last.Get(view))
	}
	if check(t, s.Rollback(1)); !slices.Equal(rig.Steps(t, s, 9)[6:], want) || runs.Load() != 2 {
		t.Errorf("after a rollback to the same view: other hashes, or %d runs", runs.Load())
	}
	check(t, s.Rollback(1))
	if rig.Steps(t, s, 9, pressed); runs.Load() != 3 {
		t.Errorf("after a rollback to another view there were %d runs", runs.Load())
	}
}

func TestACancelledJobIsToldAndIssuesNothing(t *testing.T) {
	started, told := make(chan struct{}, 2), make(chan error, 2)
	job := harvester.DefineJob("wait", harvester.JobConfig{Parallel: 2}, func(ctx context.Context, w *harvester.Window, _ bool) error {
		started <- struct{}{}
		<-ctx.Done()
		told <- countUp(ctx, w)
		return nil
	})
	var id ticklite.ID
	s := rig.New(t, withJob(job, func(w *ticklite.Writer) {
		switch w.Tick() {
		case 0:
			id = job.Start(w, true, 9)
			job.Start(w, true, 9, ticklite.Owner(first))
		case 1:
			w.Cancel(id)
			w.Despawn(first)
		case 20:
			job.Start(w, true, 65)
		}
	}))
	rig.Steps(t, s, 1)
	_, _ = <-started, <-started
	rig.Steps(t, s, 19)
	if a, b := <-told, <-told; !errors.Is(a, harvester.ErrClosed) || !errors.Is(b, harvester.ErrClosed) || s.Stats()[0].Windows != 0 {
		t.Errorf("the jobs were told %v and %v", a, b)
	}
	rig.Mentions(t, s.Step(), `job "wait" cannot be due in 65 ticks`, "JobConfig.Longest")
}

func TestAJobTakesNoOptionButOwner(t *testing.T) {
	job := harvester.DefineJob("count", harvester.JobConfig{}, func(ctx context.Context, w *harvester.Window, _ bool) error { return countUp(ctx, w) })
	for _, option := range []ticklite.Option{ticklite.Every(2), ticklite.Offset(1), ticklite.For(3), ticklite.Once(), ticklite.In(ticklite.Normal)} {
		s := rig.New(t, withJob(job, func(w *ticklite.Writer) { job.Start(w, true, 9, ticklite.Owner(first), option) }))
		rig.Mentions(t, s.Step(), `job "count" takes no option but ticklite.Owner`)
	}
}

func TestAJobInFlightSurvivesARenameButNotALowerLongest(t *testing.T) {
	define := func(name string, longest int) harvester.Job[bool] {
		return harvester.DefineJob(name, harvester.JobConfig{Longest: longest}, func(ctx context.Context, w *harvester.Window, _ bool) error { return countUp(ctx, w) })
	}
	old := define("path", 0)
	s := rig.New(t, sim.Config{Definitions: []sim.Definition{count, old}, Setup: func(w *ticklite.Writer) { old.Start(w, true, 60) }})
	rig.Steps(t, s, 50)
	file, err := s.Save()
	check(t, err)
	_, _, err = sim.Open(sim.Config{Definitions: []sim.Definition{count, define("path", 8)}}, file)
	rig.Mentions(t, err, "60 ticks in flight", "JobConfig.Longest")

	later := rig.New(t, sim.Config{Definitions: []sim.Definition{count, define("route", 0)}, Renames: map[string]string{"job/path": "job/route"}})
	_, err = later.Load(file)
	check(t, err)
	if rig.Steps(t, later, 10); count.Get(rig.Pin(t, later)) != 1 {
		t.Error("the job was lost")
	}
}

func ExampleDefineJob() {
	answer := attributes.DefineGlobal[int64]("answer")
	square := harvester.DefineJob("square", harvester.JobConfig{}, func(_ context.Context, w *harvester.Window, n int64) error {
		return w.Batch(0, func(b *harvester.Batch) { answer.Set(b, n*n) })
	})
	s, err := sim.New(sim.Config{
		Definitions: []sim.Definition{answer, square},
		Setup:       func(w *ticklite.Writer) { square.Start(w, 12, 2) },
	})
	if err != nil {
		panic(err)
	}
	defer s.Close()
	for range 2 {
		if err := s.StepWait(context.Background()); err != nil {
			panic(err)
		}
		view, _ := s.Pin()
		fmt.Println(view.Tick(), answer.Get(view))
		view.Release()
	}
	// Output:
	// 1 0
	// 2 144
}

type errand struct{ Stops int32 }

func (e errand) Check(at ticklite.Site) error {
	if e.Stops < 1 || !at.Owned {
		return errors.New("it needs a stop and an owner")
	}
	return nil
}

func TestAJobsArgumentsMustPassTheirCheck(t *testing.T) {
	job := harvester.DefineJob("errand", harvester.JobConfig{}, func(context.Context, *harvester.Window, errand) error { return nil })
	start := func(e errand, owned bool) error {
		s, err := sim.New(sim.Config{Definitions: []sim.Definition{job}, Setup: func(w *ticklite.Writer) {
			if owned {
				job.Start(w, e, 2, ticklite.Owner(w.Spawn()))
			} else {
				job.Start(w, e, 2)
			}
		}})
		if err != nil {
			return err
		}
		return s.Close()
	}
	if err := start(errand{1}, true); err != nil {
		t.Error(err)
	}
	rig.Mentions(t, start(errand{0}, true), "errand", "it needs a stop")
	rig.Mentions(t, start(errand{1}, false), "and an owner")

	config := world(func(_ context.Context, w *harvester.Window) error {
		return w.Batch(first, func(b *harvester.Batch) { job.Start(b, errand{0}, 2, ticklite.Owner(first)) })
	})
	config.Definitions = append(config.Definitions, job)
	s := rig.New(t, config)
	var err error
	for i := 0; i < 32 && err == nil; i++ {
		err = s.StepWait(t.Context())
	}
	rig.Mentions(t, err, "the batch for", "it needs a stop")
}
