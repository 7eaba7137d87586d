package abi

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestTheOutermostStatusCounts(t *testing.T) {
	for err, want := range map[error]Status{
		nil:                                   OK,
		io.EOF:                                Invalid,
		fmt.Errorf("so: %w", Nothing):         Nothing,
		Failed.Wrap(BadHandle.Errorf("gone")): Failed,
	} {
		if got := StatusOf(err); got != want {
			t.Errorf("%v has status %d, want %d", err, got, want)
		}
	}
}

func TestAMessageAdvisesTheHeadersSettings(t *testing.T) {
	h := newTrial(t)
	w := h.world(&Options{History: 2})
	h.play(w, 9)
	var v View
	h.ok(WorldPin(w, -1, &v))
	advises := func(err error, words string) {
		t.Helper()
		if err == nil || !strings.Contains(Message(err), words) {
			t.Errorf("the message of %v lacks %q", err, words)
		}
	}
	advises(WorldRollback(w, 1), "st_options.history")
	advises(ReadHeld(v, 0, 1, new(Held)), "st_rules.input_lookback")
	advises(Contacts(v, 1, Out[Contact]{Needed: new(uint32)}), "st_rules.physics_lookback")
	var err error
	for err == nil {
		err = WorldPin(w, -1, &v)
	}
	advises(err, "st_view_release")

	h.ok(DefineSystem(h.game, "ai", &SystemDef{TimeoutMs: 1}))
	w = h.world(nil)
	h.ok(WindowPoll(w, "ai", 0, new(Window), nil))
	for err = Serve; StatusOf(err) == Serve; {
		err = WorldStepTo(w, 30)
	}
	advises(err, "st_system_def.timeout_ms")
}
