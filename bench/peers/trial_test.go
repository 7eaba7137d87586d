package main

import (
	"strings"
	"testing"
)

func TestCompareTakesTurnsAndIgnoresAMachineThatSlowsDown(t *testing.T) {
	var order string
	sideOf := func(name string, cost float64) side {
		return func() float64 {
			slowness := float64(1 + len(order)/2)
			order += name
			return cost * slowness
		}
	}
	got := (&trial{effort: effort{turns: 5}}).compare(sideOf("a", 0.001), sideOf("b", 0.004))
	if order != "abbaabbaab" || got.value != 0.25 || !strings.HasPrefix(got.detail, "3.00 ms against 12.0 ms") {
		t.Errorf("the order was %s, and the result %v", order, got)
	}
}

func TestGoalsAreJudgedInTheirOwnDirection(t *testing.T) {
	for _, c := range []struct {
		goal    goal
		value   float64
		verdict string
	}{
		{atMost(0.5, 0.25), 0.25, "aim"}, {atMost(0.5, 0.25), 0.5, "goal"}, {atMost(0.5, 0.25), 0.51, "**neither**"},
		{atLeast(1.4, 1.8), 1.9, "aim"}, {atLeast(1.4, 1.8), 1.4, "goal"}, {atLeast(1.4, 1.8), 1.39, "**neither**"},
	} {
		if got := c.goal.judge(c.value); !strings.HasSuffix(got, "| "+c.verdict) {
			t.Errorf("%v judges %v as %q, want %s", c.goal, c.value, got, c.verdict)
		}
	}
}
