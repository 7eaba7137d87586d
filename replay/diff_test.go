package replay

import (
	"bytes"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

func TestDiffNamesTheInputsAndThenTheExactFields(t *testing.T) {
	onBothSolvers(t, func(t *testing.T, solver physics.Solver) {
		config := game(solver, 0)
		var out bytes.Buffer
		s := start(t, config)
		runTo(t, s, 10)
		r := must(Record(&out, s, Options{KeyframeEvery: 25}))
		runTo(t, s, 35)
		inputs := script(35)
		inputs[0].Held.Sticks[2].Y, inputs[1].Held.Buttons = fixed.Half, 16
		inputs[1].Orders = append(inputs[1].Orders, tip.Order(2))
		ok(s.StepWait(t.Context(), inputs...))
		runTo(t, s, 60)
		ok(r.Close())

		a, b := play(t, tape(t, start(t, config), 70, 10), config), play(t, out.Bytes(), config)
		m := must(Diff(a.replay, b.replay))
		want := []string{"player 0, stick 2: [0, 0] | [0, 0.5]", "player 1, buttons: 0x3 | 0x10", `player 1, order 0: none | "tip" (4 bytes: 02000000)`}
		if m.Tick != 36 || !m.Earliest || !slices.Equal(m.Inputs, want) || m.Fields.Tick <= 36 {
			t.Fatalf("got %v", m)
		}
		ok(m.Refine(t.Context(), a, b))
		wantError(t, m, "fields at tick 36", `ticklite "roll"`, "earned")
	})
}

func TestDiffOfADesyncNeedsEachRunsOwnCode(t *testing.T) {
	good, bad := tape(t, start(t, plainGame()), 60, 0), tape(t, start(t, game(nil, 36)), 60, 0)
	m := must(Diff(must(read(good)), must(read(bad))))
	wantError(t, m.Refine(t.Context(), play(t, good, plainGame()), play(t, bad, plainGame())), "the second replay", "tick 36")
	wantError(t, m, "first differ at tick 36", "fragments: attributes/coins, blocks/taxman", "fields later")
	ok(m.Refine(t.Context(), play(t, good, plainGame()), play(t, bad, game(nil, 36))))
	if m.Inputs != nil || m.Fields.Tick != 36 || m.Fields.Differences[0].System != "taxman" {
		t.Errorf("got %v", m)
	}
}

func TestDiffOfOtherSpansAndRules(t *testing.T) {
	whole := must(read(tape(t, start(t, plainGame()), 40, 0)))
	if m := must(Diff(whole, must(read(tape(t, start(t, plainGame()), 40, 7))))); m != nil {
		t.Errorf("other keyframes alone: got %v", m)
	}
	honest, cheat, renamed := start(t, plainGame()), start(t, game(nil, 4)), plainGame()
	renamed.Version = "2"
	runTo(t, cheat, 9)
	for _, test := range []struct {
		data []byte
		want []string
	}{
		{tape(t, honest, 20, 0), []string{"tick 21", "agree on those they share"}},
		{tape(t, honest, 45, 0), []string{"the other 20 to 45", "agree on those they share"}},
		{tape(t, honest, 50, 0), []string{"nothing to compare"}},
		{tape(t, cheat, 30, 0), []string{"tick 9, and may have parted earlier", "share no keyframe"}},
		{tape(t, start(t, renamed), 40, 0), []string{"rules: version was", "every hash agrees"}},
	} {
		m := must(Diff(whole, must(read(test.data))))
		if m == nil {
			t.Fatalf("no difference, want %q", test.want)
		}
		wantError(t, m, test.want...)
	}
}
