package statetree

import (
	"fmt"
	"testing"

	"github.com/shadowtick/shadowtick/internal/rig"
)

func TestNewRefusesABadDescription(t *testing.T) {
	with := func(transition tr) st { return st{Name: "r", Transitions: list(transition)} }
	for want, root := range map[string]st{
		"printable text":          {},
		`already a state "r"`:     {Name: "r", Children: list(st{Name: "r"})},
		"none that is nil":        {Name: "r", If: make([]Condition[facts], 1)},
		"65 tasks":                {Name: "r", Tasks: make([]task, MaxItems+1)},
		"nothing reads":           {Name: "r", Children: list(st{Name: "a", Utility: mood})},
		"no rule 3":               {Name: "r", Select: 3},
		"draw a new child":        {Name: "r", Select: AtRandom, Reactive: true},
		`unknown state "x"`:       with(tr{To: "x"}),
		"never leads to an":       with(tr{To: "r"}),
		"no trigger 5":            with(tr{On: 5, To: "r"}),
		"needs the event's name":  with(tr{On: OnEvent, To: "r"}),
		"on an event names one":   with(tr{On: OnSuccess, Event: "e", To: "r"}),
		"needs its ticks":         with(tr{On: OnDelay, To: "r"}),
		"on a delay has ticks":    with(tr{On: OnSuccess, Ticks: 1, To: "r"}),
		"priority is -1001: use ": with(tr{On: OnSuccess, Priority: -1001, To: "r"}),
	} {
		_, err := New(brain, root)
		rig.Mentions(t, err, `state tree "brain"`, want)
	}
	_, err := New(Memory{}, st{Name: "r"})
	rig.Mentions(t, err, "statetree.Define")
	_, err = New(brain, st{Name: "r"}, nil)
	rig.Mentions(t, err, "evaluators")
}

func TestLimitsOfSizeAndDepth(t *testing.T) {
	deep, wide := st{Name: "leaf"}, st{Name: "r"}
	for i := range MaxDepth - 1 {
		deep = st{Name: fmt.Sprint(i), Select: ByUtility, Children: list(deep)}
	}
	for i := range MaxStates - 1 {
		wide.Children = append(wide.Children, st{Name: fmt.Sprint(i), If: when(new(i == MaxStates-2))})
	}
	newLab(t, deep).expect("14/13/12/11/10/9/8/7/6/5/4/3/2/1/0/leaf")
	newLab(t, wide).expect("r/1022")
	for _, root := range list(deep, wide) {
		_, err := New(brain, st{Name: "more", Children: list(root)})
		rig.Mentions(t, err, "limit of 1024 states, 16 deep")
	}
}
