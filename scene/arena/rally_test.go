package arena

import (
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/ticklite"
)

func rallyAt(p fixed.Vec) ticklite.Input {
	return ticklite.Input{Orders: []ticklite.Order{Rally.Order(p)}}
}

func stick(p fixed.Vec) ticklite.Input {
	return ticklite.Input{Held: ticklite.Held{Sticks: [4]fixed.Vec{p}}}
}

func TestPlayerZeroMovesTheFlag(t *testing.T) {
	g := newGame(t, Options{Agents: 2})
	dragged := fixed.Vec{X: fixed.Int(5) + flagStep, Y: fixed.One}
	for i, step := range []struct {
		inputs []ticklite.Input
		want   flag
	}{
		{[]ticklite.Input{{}, rallyAt(fixed.V(5, 1)), stick(fixed.V(1, 0))}, flag{}},
		{[]ticklite.Input{rallyAt(fixed.V(5, 1))}, flag{fixed.V(5, 1), true}},
		{[]ticklite.Input{stick(fixed.V(1000, 0))}, flag{dragged, true}},
		{nil, flag{dragged, true}},
		{[]ticklite.Input{{Held: ticklite.Held{Buttons: Dismiss}}}, flag{dragged, false}},
		{[]ticklite.Input{rallyAt(fixed.Vec{X: fixed.Min, Y: fixed.Max})}, flag{fixed.V(-25, 2), true}},
	} {
		g.play(1, step.inputs...)
		if got := read(g, func(v *shadow.View) flag { return rallyFlag.Get(v) }); got != step.want {
			t.Errorf("step %d: the flag is %+v, want %+v", i, got, step.want)
		}
	}
}

func TestOnlyRedRallies(t *testing.T) {
	g, point := newGame(t, Options{Agents: 2}), fixed.V(-24, 2)
	g.play(1, rallyAt(point))
	g.play(3 * Rate)
	if got := g.position(g.agent("red 1")); got.Dist(point) > fixed.One {
		t.Errorf("red is at %v, want it by the flag at %v", got, point)
	}
	if got := read(g, func(v *shadow.View) flag { return sense(v, g.agent("blue 1")).flag }); got.Planted {
		t.Error("blue knows of the flag")
	}
}
