package statetree

import (
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var tally = attributes.Define[int64]("tally")

const firstAgent entity.ID = 1

// crowd is agents that think in windows of 4 ticks.
func crowd(tree *Tree[facts], agents int) sim.Config {
	system := tree.System()
	system.Width = 4
	return sim.Config{
		Definitions: []sim.Definition{tree, tally, purse},
		Systems:     list(system),
		Setup: func(w *ticklite.Writer) {
			for range agents {
				brain.Start(w, w.Spawn())
			}
		},
	}
}

func each(config sim.Config, apply func(w *ticklite.Writer)) sim.Config {
	return rig.Script{Apply: apply}.With(config)
}

// counter adds 1 to the tally for each event "e", and also runs a task.
func counter(t *testing.T, tick func(a *agent)) *Tree[facts] {
	count := task{Enter: func(a *agent) { attributes.Add(a.Writer, tally, a.ID, 1) }}
	return mustBuild(t, st{
		Name: "r", Transitions: list(tr{On: OnEvent, Event: "e", To: "count"}),
		Tasks:    list(task{Tick: func(a *agent) Status { tick(a); return Running }}),
		Children: list(st{Name: "idle"}, st{Name: "count", Tasks: list(count)}),
	})
}

func TestEventsSentWhileAWindowIsOpenAreHandledOnce(t *testing.T) {
	tree := counter(t, func(a *agent) {
		if a.View.Tick() < 20 {
			brain.Send(a.Writer, a.ID, Event{Name: "e"})
		}
	})
	s := rig.New(t, each(crowd(tree, 1), func(w *ticklite.Writer) {
		if w.Tick() < 30 {
			brain.Send(w, firstAgent, Event{Name: "e"})
		}
	}))
	rig.Steps(t, s, 60)
	if got := tally.Get(rig.Pin(t, s), firstAgent); got != 30+5 {
		t.Errorf("%d events were handled, want 30 from the ticklite and 5 from batches", got)
	}
}

func TestTheEventsOfASkippedBatchWait(t *testing.T) {
	tree := counter(t, func(a *agent) {
		if a.View.Tick() == 4 {
			tally.Require(a.Writer.(access.Requirer), a.ID, -1)
		}
	})
	s := rig.New(t, each(crowd(tree, 1), func(w *ticklite.Writer) {
		if w.Tick() == 0 {
			brain.Send(w, firstAgent, Event{Name: "e"})
		}
	}))
	for i, want := range []int64{0, 0, 1, 1} {
		if rig.Steps(t, s, 4); tally.Get(rig.Pin(t, s), firstAgent) != want {
			t.Errorf("after window %d the tally is not %d", i, want)
		}
	}
}

func TestStartAndStopOutdateAnOpenWindow(t *testing.T) {
	tree := counter(t, func(a *agent) { attributes.Add(a.Writer, tally, a.ID, 1) })
	for running, change := range map[int]func(w *ticklite.Writer){
		0: func(w *ticklite.Writer) { brain.Stop(w, firstAgent) },
		1: func(w *ticklite.Writer) { brain.Stop(w, firstAgent); brain.Start(w, firstAgent) },
	} {
		s := rig.New(t, each(crowd(tree, 1), func(w *ticklite.Writer) {
			if w.Tick() == 1 {
				change(w)
			}
		}))
		rig.Steps(t, s, 4)
		if v := rig.Pin(t, s); tally.Has(v, firstAgent) || tree.Path(v, firstAgent) != nil {
			t.Error("the stale batch was issued")
		}
		rig.Steps(t, s, 4)
		if v := rig.Pin(t, s); tally.Get(v, firstAgent) != int64(running) || len(slices.Collect(brain.Agents(v))) != running {
			t.Errorf("want %d agents thinking afterwards", running)
		}
	}
}

func TestATaskCanStopItsOwnAgent(t *testing.T) {
	stop := task{Enter: func(a *agent) { brain.Stop(a.Writer, a.ID) }}
	newLab(t, st{Name: "r", Tasks: list(stop)}).expect("")
}

func TestBadEventsFailTheStep(t *testing.T) {
	l := newLab(t, st{Name: "r"})
	l.events = slices.Repeat(list("e"), MaxEvents+1)
	rig.Mentions(t, l.Step(), "limit of 1024 waiting events")
	l.events = list("")
	rig.Mentions(t, l.Step(), "send to tree brain", "printable")
}

func TestMemoryIsWrittenOnlyWhenItChanges(t *testing.T) {
	s := rig.New(t, crowd(counter(t, func(*agent) {}), 3))
	if rig.Steps(t, s, 40); s.Stats()[0].Requests != 3 {
		t.Errorf("want one request for each agent: %+v", s.Stats()[0])
	}
}

func TestASaveSurvivesAChangeOfTree(t *testing.T) {
	var d diary
	a, fresh := st{Name: "a", Tasks: d.tasks("a"), Transitions: list(tr{On: OnDelay, Ticks: 4, To: "b"})}, st{Name: "fresh"}
	split := a
	split.Children = list(fresh)
	for _, c := range []struct {
		children          []st
		now, later, calls string
	}{
		{list(fresh, st{Name: "b"}, a), "r/a", "r/b", "a"},
		{list(fresh, st{Name: "b"}), "r/fresh", "r/fresh", ""},
		{list(split, st{Name: "b"}), "r/a/fresh", "r/b", "a"},
		{list(st{Name: "p", Children: list(a)}, st{Name: "b"}), "r/p/a", "r/p/a", "-a +a a"},
	} {
		l := newLab(t, st{Name: "r", Children: list(a, st{Name: "b"})})
		rig.Steps(t, l.Sim, 3)
		file, err := l.Save()
		if err != nil {
			t.Fatal(err)
		}
		later := newLab(t, st{Name: "r", Children: c.children})
		l.Sim, l.tree, d = later.Sim, later.tree, nil // the save's script is still l's
		if changes, err := l.Load(file); err != nil || len(changes) != 1 || !strings.HasPrefix(changes[0], "tree brain was") {
			t.Fatal(changes, err)
		}
		l.expect(c.now)
		d.expect(t, c.calls)
		l.expect(c.later)
	}
}
