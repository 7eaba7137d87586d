package statetree

import (
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

func score(n int) Utility[facts] { return Constant[facts](fixed.Int(n)) }

func TestInOrderBacksOutOfADeadEnd(t *testing.T) {
	newLab(t, st{Name: "r", Children: list(
		st{Name: "shut", If: never()},
		st{Name: "dead end", Children: list(st{Name: "x", If: never()})},
		st{Name: "p", Children: list(st{Name: "y", If: never()}, st{Name: "z"})},
		st{Name: "last"},
	)}).expect("r/p/z")
}

func TestByUtilityTakesTheFirstOfTheBestThatCanBeEntered(t *testing.T) {
	newLab(t, st{Name: "r", Select: ByUtility, Children: list(
		st{Name: "low", Utility: score(-5)},
		st{Name: "shut", Utility: score(9), If: never()},
		st{Name: "first", Utility: score(-2)},
		st{Name: "dead end", Utility: score(8), Children: list(st{Name: "x", If: never()})},
		st{Name: "second", Utility: score(-2)},
	)}).expect("r/first")
}

func TestAtRandomFollowsTheWeights(t *testing.T) {
	l := newLab(t, st{Name: "r", Select: AtRandom, Transitions: list(tr{On: OnDelay, Ticks: 1, To: "r"}), Children: list(
		st{Name: "one"},
		st{Name: "zero", Utility: score(0)},
		st{Name: "three", Utility: score(3)},
		st{Name: "shut", Utility: score(9), If: never()},
		st{Name: "dead end", Utility: Constant[facts](fixed.Max), Children: list(st{Name: "x", If: never()})},
	)})
	counts := map[string]int{}
	for range 2000 {
		counts[l.think()]++
	}
	if one := counts["r/one"]; one < 430 || one > 570 || one+counts["r/three"] != 2000 {
		t.Errorf("want about 500 of one and the rest of three: %v", counts)
	}
}

func TestOnlyAReactiveStateSelectsAgain(t *testing.T) {
	for reactive, want := range map[bool]string{false: "r/p/b", true: "r/urgent"} {
		var urgent bool
		l := newLab(t, st{Name: "r", Reactive: reactive, Children: list(
			st{Name: "urgent", If: when(&urgent)},
			st{Name: "p", Children: list(st{Name: "a", Transitions: list(tr{On: OnEvent, Event: "e", To: "b"})}, st{Name: "b"})},
		)})
		l.expect("r/p/b", "e")
		l.expect("r/p/b")
		urgent = true
		l.expect(want)
	}
}

func TestAnAgentWithNoStateToEnterTriesAgain(t *testing.T) {
	var d diary
	var open bool
	l := newLab(t, st{Name: "r", Reactive: true, Tasks: d.tasks("r"), Children: list(st{Name: "a", If: when(&open)})})
	l.expect("", "e")
	open = true
	l.expect("r/a")
	open = false
	l.expect("")
	d.expect(t, "+r r -r")
}
