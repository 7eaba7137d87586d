package abi

import (
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestAnOrderIsDeliveredOnceWhateverStallsItsStep(t *testing.T) {
	h := newTrial(t)
	h.tally()
	h.ok(DefineSystem(h.game, "ai", &SystemDef{Width: 1}))
	w := h.world(nil)
	value := trialWord(5)
	h.ok(WorldOrder(w, 0, "pay", value))
	clear(value)
	var window Window
	h.ok(WindowPoll(w, "ai", 0, &window, nil))
	h.gives(WorldStepTo(w, 3), Serve, "")
	h.ok(WorldOrderJSON(w, 3, "pay", "30"))
	h.ok(WindowSubmit(window, nil))
	if h.play(w, 3); h.score(w) != 35 {
		t.Errorf("the score is %d", h.score(w))
	}
	h.ok(WorldOrderJSON(w, 0, "pay", "100"))
	h.ok(WorldLoad(w, h.save(w, -1)))
	if h.play(w, 5); h.score(w) != 35 {
		t.Errorf("after a load the score is %d", h.score(w))
	}
}

func TestAnOrderThatComesDuringAStepWaitsForTheNext(t *testing.T) {
	h := trial{T: t}
	var in inputs
	h.ok(in.order(1, ticklite.Order{Command: "a", Data: make([]byte, ticklite.MaxInputBytes)}))
	h.gives(in.order(1, ticklite.Order{Data: []byte{1}}), WrongState, "step first")
	in.gather()
	h.ok(in.order(1, ticklite.Order{Command: "b"}))
	in.spend()
	h.ok(in.order(1, ticklite.Order{Command: "c", Data: []byte{1}}))
	if got := in.gather()[1].Orders; len(got) != 2 || got[0].Command != "b" {
		t.Errorf("got %v", got)
	}
}

func TestWhatIsHeldLasts(t *testing.T) {
	h := newTrial(t)
	h.tally()
	w := h.world(nil)
	want := []Held{{}, {Absent: 1}, {Buttons: 5, Sticks: [4]fixed.Vec{3: fixed.V(1, 2)}}}
	h.ok(WorldOrderJSON(w, 1, "pay", "1"))
	h.ok(WorldHold(w, 1, &want[1]))
	h.ok(WorldHold(w, 2, &want[2]))
	h.gives(WorldHold(w, ticklite.MaxPlayers, &Held{}), Invalid, "no player")
	h.gives(WorldHold(w, 2, &Held{Absent: 1, Buttons: 1}), Invalid, "holds nothing")
	h.gives(WorldHold(w, 2, &Held{Reserved: 1}), Invalid, "reserved")
	h.gives(WorldOrderJSON(w, 1, "pay", "1"), WrongState, "absent")
	h.gives(WorldOrder(w, 0, "pay", []byte{1}), Invalid, "pay")
	h.gives(WorldOrder(w, 0, "steal", nil), Invalid, "steal")
	h.play(w, 4)
	var v View
	h.ok(WorldPin(w, -1, &v))
	for player := range want {
		var got Held
		if h.ok(ReadHeld(v, uint32(player), 0, &got)); got != want[player] {
			t.Errorf("player %d holds %v", player, got)
		}
	}
}
