package statetree

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

type (
	facts struct{ n int64 }
	agent = Agent[facts]
	st    = State[facts]
	tr    = Transition[facts]
	task  = Task[facts]
)

var brain = Define("brain")

func list[T any](items ...T) []T { return items }

func when(flag *bool) []Condition[facts] { return list(func(*agent) bool { return *flag }) }

func never() []Condition[facts] { return when(new(false)) }

func gives(status *Status) []task { return list(task{Tick: func(*agent) Status { return *status }}) }

func mustBuild(t testing.TB, root st, evaluators ...Evaluator[facts]) *Tree[facts] {
	t.Helper()
	tree, err := New(brain, root, evaluators...)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// lab is one agent that thinks in a ticklite on every tick.
type lab struct {
	*sim.Sim
	t      *testing.T
	tree   *Tree[facts]
	id     entity.ID
	events []string
}

func newLab(t *testing.T, root st, evaluators ...Evaluator[facts]) *lab {
	t.Helper()
	l := &lab{t: t, tree: mustBuild(t, root, evaluators...)}
	l.Sim = rig.New(t, rig.Script{Apply: func(w *ticklite.Writer) {
		for _, name := range l.events {
			brain.Send(w, l.id, Event{name, l.id})
		}
		l.tree.Think(w, w, l.id)
	}}.With(sim.Config{
		Definitions: []sim.Definition{l.tree},
		Setup:       func(w *ticklite.Writer) { l.id = w.Spawn(); brain.Start(w, l.id) },
	}))
	return l
}

// think sends events, takes a step and returns the path.
func (l *lab) think(events ...string) string {
	l.t.Helper()
	l.events = events
	rig.Steps(l.t, l.Sim, 1)
	l.events = nil
	view := rig.Pin(l.t, l.Sim)
	defer view.Release()
	return strings.Join(l.tree.Path(view, l.id), "/")
}

func (l *lab) expect(path string, events ...string) {
	l.t.Helper()
	if got := l.think(events...); got != path {
		l.t.Fatalf("tick %d: the path is %q, want %q", l.Tick(), got, path)
	}
}

// diary notes the calls of tasks, as +name, name and -name.
type diary []string

func (d *diary) tasks(names ...string) (tasks []task) {
	for _, name := range names {
		tasks = append(tasks, task{
			Enter: func(*agent) { *d = append(*d, "+"+name) },
			Tick:  func(*agent) Status { *d = append(*d, name); return Running },
			Exit:  func(*agent) { *d = append(*d, "-"+name) },
		})
	}
	return tasks
}

func (d *diary) expect(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(*d, " "); got != want {
		t.Fatalf("the calls were %q, want %q", got, want)
	}
	*d = nil
}

func TestTasksEnterAndTickFromTheRootAndExitInReverse(t *testing.T) {
	var d diary
	l := newLab(t, st{Name: "r", Tasks: d.tasks("r"), Children: list(
		st{Name: "p", Tasks: d.tasks("p"), Children: list(st{Name: "a", Tasks: d.tasks("a1", "a2")}),
			Transitions: list(tr{On: OnEvent, Event: "go", To: "b"})},
		st{Name: "b", Tasks: d.tasks("b"), Transitions: list(tr{On: OnEvent, Event: "go", To: "b"})},
	)})
	l.expect("r/p/a")
	d.expect(t, "+r +p +a1 +a2 r p a1 a2")
	l.expect("r/p/a", "other")
	d.expect(t, "r p a1 a2")
	l.expect("r/b", "go")
	d.expect(t, "-a2 -a1 -p +b r b")
	l.expect("r/b", "go")
	d.expect(t, "-b +b r b")
}

func TestEvaluatorsFillAFreshContextBeforeSelection(t *testing.T) {
	l := newLab(t, st{Name: "r", Reactive: true, Children: list(
		st{Name: "six", If: list(func(a *agent) bool { return a.Context.n == 6 })}, st{Name: "other"},
	)}, func(a *agent) { a.Context.n += 2 }, func(a *agent) { a.Context.n *= 3 })
	l.expect("r/six")
	l.expect("r/six")
}

func TestSuccessAndFailureTakeTheirOwnTransitions(t *testing.T) {
	for status, want := range list("r/work", "r/won", "r/lost") {
		newLab(t, st{Name: "r", Transitions: list(tr{On: OnFailure, To: "lost"}), Children: list(
			st{Name: "work", Tasks: gives(new(Status(status))), Transitions: list(tr{On: OnSuccess, To: "won"})},
			st{Name: "won"}, st{Name: "lost"},
		)}).expect(want)
	}
}

func TestAParentsCompletionIsNotItsChilds(t *testing.T) {
	newLab(t, st{Name: "r", Children: list(
		st{Name: "p", Tasks: gives(new(Success)), Transitions: list(tr{On: OnSuccess, To: "right"}), Children: list(
			st{Name: "a", Transitions: list(tr{On: OnSuccess, To: "wrong"})})},
		st{Name: "wrong"}, st{Name: "right"},
	)}).expect("r/right")
}

func TestAnUnhandledCompletionSelectsFromTheRootAndTicksOnce(t *testing.T) {
	var d diary
	var better bool
	l := newLab(t, st{Name: "r", Tasks: d.tasks("r"), Children: list(
		st{Name: "b", If: when(&better)},
		st{Name: "a", Tasks: slices.Concat(d.tasks("a"), gives(new(Failure)), d.tasks("late"))},
	)})
	l.expect("r/a")
	d.expect(t, "+r +a +late r a -late -a +a +late")
	better = true
	l.expect("r/b")
}

func TestAConditionLeadsOnlyToAStateThatIsNotActive(t *testing.T) {
	var d diary
	var danger bool
	l := newLab(t, st{Name: "r", Transitions: list(tr{If: when(&danger), To: "flee"}), Children: list(
		st{Name: "idle"}, st{Name: "flee", Tasks: d.tasks("flee")},
	)})
	l.expect("r/idle")
	danger = true
	l.expect("r/flee")
	l.expect("r/flee")
	d.expect(t, "+flee flee flee")
}

func TestADelayCountsFromItsOwnStatesEntryAndStartsAgain(t *testing.T) {
	var entered []int64
	note := task{Tick: func(a *agent) Status { entered = append(entered, int64(a.Entered)); return Running }}
	l := newLab(t, st{Name: "r", Tasks: list(note), Transitions: list(tr{On: OnDelay, Ticks: 3, To: "a"}), Children: list(
		st{Name: "a", Transitions: list(tr{On: OnDelay, Ticks: 2, To: "b"})}, st{Name: "b"},
	)})
	for _, leaf := range "aabaaba" {
		l.expect("r/" + string(leaf))
	}
	if want := []int64{0, 0, 0, 3, 3, 3, 6}; !slices.Equal(entered, want) {
		t.Errorf("the root was entered at %v, want %v", entered, want)
	}
}

func TestTransitionsGoByPriorityThenLeafToRootThenInOrder(t *testing.T) {
	to := func(name string, priority int) tr { return tr{On: OnEvent, Event: "e", To: name, Priority: priority} }
	for i, c := range []struct {
		root, leaf []tr
		want       string
	}{
		{list(to("y", 0)), list(to("x", 0)), "x"},
		{list(to("y", 1)), list(to("x", 0)), "y"},
		{list(to("y", 0)), list(to("x", -1)), "y"},
		{nil, list(to("y", 0), to("x", 0)), "y"},
		{nil, list(to("y", 0), to("x", 1)), "x"},
		{list(to("y", 0)), list(to("shut", 1)), "y"},
		{list(to("y", 0)), list(to("inner", 1)), "y"},
		{list(to("y", 0)), list(tr{On: OnEvent, Event: "e", To: "x", If: never()}), "y"},
		{nil, list(tr{To: "x"}, to("y", 1)), "y"},
		{nil, list(tr{To: "waits", Priority: 1}, to("y", 0)), "x"}, // and the event is not lost
	} {
		l := newLab(t, st{Name: "r", Transitions: c.root, Children: list(
			st{Name: "a", Transitions: c.leaf}, st{Name: "x"}, st{Name: "y"},
			st{Name: "shut", If: never(), Children: list(st{Name: "inner"})},
			st{Name: "waits", Transitions: list(to("x", 0))},
		)})
		if got := l.think("e"); got != "r/"+c.want {
			t.Errorf("case %d: the path is %q, want r/%s", i, got, c.want)
		}
	}
}

func TestEventsAreOfferedOnceEachInOrder(t *testing.T) {
	var cause Event
	l := newLab(t, st{Name: "r", Children: list(
		st{Name: "a", Transitions: list(tr{On: OnEvent, Event: "1", To: "b"})},
		st{Name: "b", Transitions: list(tr{On: OnEvent, Event: "2", To: "c"})},
		st{Name: "c", Tasks: list(task{Enter: func(a *agent) { cause = a.Event }}), Transitions: list(tr{On: OnEvent, Event: "3", To: "a"})},
	)})
	l.expect("r/b", "2", "1")
	l.expect("r/b")
	l.expect("r/a", "2", "3")
	l.expect("r/b", slices.Repeat(list("1", "2", "3"), MaxEvents)[:MaxEvents]...)
	if want := (Event{"2", l.id}); cause != want {
		t.Errorf("Enter saw %v, want %v", cause, want)
	}
}

func TestALoopIsAnErrorThatChangesNothing(t *testing.T) {
	root := st{Name: "r", Children: list(
		st{Name: "start", Transitions: list(tr{To: "a"})},
		st{Name: "a", Transitions: list(tr{To: "b"})}, st{Name: "b", Transitions: list(tr{To: "a"})},
	)}
	for _, s := range list(newLab(t, root).Sim, rig.New(t, crowd(mustBuild(t, root), 1))) {
		var err error
		var before uint64
		for i := 0; i < 10 && err == nil; i++ {
			before, err = s.Hash(), s.StepWait(t.Context())
		}
		rig.Mentions(t, err, `"brain"`, "limit of 64", `["a" "b"]`, "add a delay")
		if !errors.Is(err, ErrLoop) || s.Hash() != before {
			t.Errorf("want ErrLoop and the same state: %v", err)
		}
	}
}

func TestStatesThatCompleteAtOnceDoNotLoop(t *testing.T) {
	newLab(t, st{Name: "r", Children: list(
		st{Name: "a", Tasks: gives(new(Success)), Transitions: list(tr{On: OnSuccess, To: "b"})},
		st{Name: "b", Tasks: gives(new(Success)), Transitions: list(tr{On: OnSuccess, To: "a"})},
	)}).expect("r/a")
}

func TestAConditionThatOutranksAnEventDoesNotSeeIt(t *testing.T) {
	ready, cause := false, Event{Name: "never entered"}
	l := newLab(t, st{Name: "r", Children: list(
		st{Name: "a", Transitions: list(tr{On: OnCondition, If: when(&ready), To: "b"})},
		st{Name: "b", Tasks: list(task{Enter: func(a *agent) { cause = a.Event }})},
	)})
	l.expect("r/a")
	ready = true
	if l.expect("r/b", "hit"); cause != (Event{}) {
		t.Errorf("Enter saw %v", cause)
	}
}
