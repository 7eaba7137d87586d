package room

import (
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/wire"
)

func TestATickIsSealedOnceItsInputsAndVerdictsAreLogged(t *testing.T) {
	f := newFloor(t, Limits{})
	watcher := f.enter(hello(2, withAI, spectating))
	all := f.game(2, withAI)
	a, b := all[0], all[1]
	play(1, 2, a, b)
	forget(watcher)
	order := &wire.Input{Seat: 1, Tick: 3, Held: wire.Held{Buttons: 6}, Orders: []wire.Order{{Command: "go", Data: []byte{1}}}}
	verdict := &wire.Verdict{Epoch: 1, Due: 4, Block: []byte{9}}
	b.say(order)
	inputs(4, 4, b)
	inputs(3, 4, a)
	a.say(verdict)
	hashes(3, 3, a, b)
	for _, m := range []*member{a, b, watcher} {
		m.hears(order, &wire.Input{Seat: 1, Tick: 4}, &wire.Input{Tick: 3}, &wire.Seal{Tick: 3}, &wire.Input{Tick: 4},
			verdict, &wire.Seal{Tick: 4}, &wire.Agreed{Tick: 3, Hash: hashOf(3)})
	}
}

func TestAMemberThatBreaksTheProtocolIsRemovedAlone(t *testing.T) {
	var ahead, verdictsAhead []wire.Message
	for tick := range cadence.Tick(wire.MaxAhead + 1) {
		ahead = append(ahead, &wire.Input{Tick: tick + 1})
		verdictsAhead = append(verdictsAhead, &wire.Verdict{Epoch: 1, Due: 4 * (tick + 1)})
	}
	for _, c := range []struct {
		seat   int
		detail string
		says   []wire.Message
	}{
		{0, "for seat 1", []wire.Message{&wire.Input{Seat: 1, Tick: 1}}},
		{0, "that of 1 was next", []wire.Message{&wire.Input{Tick: 2}}},
		{0, "that of 2 was next", []wire.Message{&wire.Input{Tick: 1}, &wire.Input{Tick: 1}}},
		{0, "tick 513 is more than 512 ahead", ahead},
		{0, "tick 520 is too far ahead", verdictsAhead},
		{1, "does not own", []wire.Message{&wire.Verdict{Epoch: 1, Due: 4}}},
		{0, "epoch 2", []wire.Message{&wire.Verdict{Epoch: 2, Due: 4}}},
		{0, "system 1", []wire.Message{&wire.Verdict{System: 1, Epoch: 1, Due: 4}}},
		{0, "that for 4 was next", []wire.Message{&wire.Verdict{Epoch: 1, Due: 8}}},
		{0, "the seal is at 0", []wire.Message{&wire.Hash{Tick: 1}}},
		{0, "hash of tick 0", []wire.Message{&wire.Hash{Tick: 0}}},
		{0, "nobody asked", []wire.Message{&wire.Save{}}},
		{0, "Ready twice", []wire.Message{&wire.Ready{}}},
		{0, "no Snapshot", []wire.Message{&wire.Loaded{}}},
		{0, "Seal", []wire.Message{&wire.Seal{Tick: 5}}},
		{0, "Hello", []wire.Message{hello(1)}},
	} {
		f := newFloor(t, Limits{})
		all := f.game(2, withAI)
		all[c.seat].say(c.says...).refused(wire.Breach, c.detail)
		other := all[1-c.seat]
		if stay(other); find[*wire.Left](other).Reason != wire.Breach {
			t.Errorf("%s: it left for another reason", c.detail)
		}
	}
}

func TestOnlySeatedPlayersPlay(t *testing.T) {
	f := newFloor(t, Limits{})
	f.connect().say(&wire.Ready{}).refused(wire.Breach, "before Hello")
	watcher := f.enter(hello(2, spectating))
	f.enter(hello(2)).say(&wire.Input{Tick: 1}).refused(wire.Breach, "before it was in the game")
	all := f.game(2)
	forget(watcher)
	watcher.say(&wire.Pause{}).refused(wire.Breach, "spectator")
	all[0].hears()
	all[1].queue([]byte{200})
	all[1].say().refused(wire.Breach, "kind 200")
	all[0].conn.Receive([]byte{0}, f.now)
	if stay(all[0]); f.relay.Stats().BadPackets != 1 {
		t.Errorf("%+v", f.relay.Stats())
	}
}

func TestRatesAndSizesAreLimited(t *testing.T) {
	f := newFloor(t, Limits{Bytes: 1000, Packets: 100, Requests: 1})
	all := f.game(4)
	all[0].say(&wire.Pause{})
	all[0].say(&wire.Resume{}, &wire.Pause{}, &wire.Resume{})
	stay(all...)
	all[0].say(&wire.Pause{}).refused(wire.TooFast, "1 requests")
	all[1].say(&wire.Input{Seat: 1, Tick: 1, Orders: []wire.Order{{Data: make([]byte, 4000)}}}).refused(wire.TooFast, "1000 bytes")
	for range 401 {
		all[2].conn.Receive(nil, f.now)
	}
	all[2].say().refused(wire.TooFast, "100 packets")

	f = newFloor(t, Limits{})
	m := f.connect()
	m.queue(make([]byte, wire.MaxMessage+1))
	f.wait(timeout / 2)
	m.refused(wire.TooFast, "message of more than")
}

func TestAnAllowanceRefillsAtItsRate(t *testing.T) {
	var a allowance
	if !a.spend(40, 10, 0) || !a.spend(10, 10, time.Second) || !a.spend(40, 10, time.Hour) || a.spend(1, 10, time.Hour) {
		t.Errorf("it is paid off at %v", a.paid)
	}
}

func TestALeaveIsStampedAtTheFirstMissingInput(t *testing.T) {
	f := newFloor(t, Limits{})
	all := f.game(2)
	inputs(1, 2, all[1])
	inputs(1, 5, all[0])
	forget(all...)
	all[1].conn.Close(f.now)
	all[0].say().hears(&wire.Left{Seat: 1, Tick: 3, Reason: wire.Lost}, &wire.Seal{Tick: 5})
}

func TestAnOwnerLeavesAtItsMissingVerdictAndItsSystemPassesOn(t *testing.T) {
	f := newFloor(t, Limits{})
	all := f.game(3, withAI)
	all[0].say(&wire.Verdict{Epoch: 1, Due: 4})
	inputs(1, 10, all...)
	forget(all...)
	all[0].say(&wire.Bye{})
	all[1].say(&wire.Verdict{Epoch: 1, Due: 8, Block: []byte("stale")}, &wire.Verdict{Epoch: 2, Due: 8})
	all[2].hears(&wire.Left{Seat: 0, Tick: 8}, &wire.Owns{Seat: 1, Epoch: 2, Due: 8}, &wire.Verdict{Epoch: 2, Due: 8}, &wire.Seal{Tick: 10})
	if stay(all[1:]...); f.relay.Stats().StaleVerdicts != 1 {
		t.Errorf("%+v", f.relay.Stats())
	}
}

func TestSystemsAreSpreadOverThePlayers(t *testing.T) {
	f := newFloor(t, Limits{})
	three := func(h *wire.Hello) {
		h.Systems = []wire.System{{Name: "a", Width: 1}, {Name: "b", Width: 4, Offset: 2}, {Name: "c", Width: 2}}
	}
	f.enter(hello(2, three))
	f.enter(hello(2, three)).hears(&wire.Start{Present: []int{0, 1}},
		&wire.Owns{System: 0, Seat: 0, Epoch: 1, Due: 1}, &wire.Owns{System: 1, Seat: 1, Epoch: 1, Due: 6}, &wire.Owns{System: 2, Seat: 0, Epoch: 1, Due: 2})
}

func TestAPauseStopsTheSealsAndTheBlame(t *testing.T) {
	f := newFloor(t, Limits{})
	all := f.game(2)
	a, b := all[0], all[1]
	inputs(1, 2, a)
	forget(a)
	b.say(&wire.Pause{}, &wire.Pause{}, &wire.SetDelay{Delay: 5})
	a.hears(&wire.Paused{Seat: 1, Tick: 3}, &wire.Delay{Tick: 3, Delay: 5})
	inputs(3, 4, a)
	inputs(1, 3, b)
	hashes(1, 3, a, b)
	forget(a)
	f.wait(3 * timeout)
	if len(a.inbox) > 0 {
		t.Errorf("in the pause: %s", show(a.inbox))
	}
	inputs(4, 4, b)
	a.say(&wire.Resume{}, &wire.Resume{})
	a.hears(&wire.Input{Seat: 1, Tick: 4}, &wire.Resumed{}, &wire.Seal{Tick: 4})
	f.wait(timeout / 2)
	stay(a, b)
}

func TestOnlyTheOneWhoHoldsUpTheRoomIsBlamed(t *testing.T) {
	for _, c := range []struct {
		reason wire.Reason
		detail string
		script func(culprit *member, others []*member)
	}{
		{wire.TimedOut, "input of tick 1", func(_ *member, others []*member) { inputs(1, 1, others...) }},
		{wire.TimedOut, "hash of tick 1", func(culprit *member, others []*member) {
			inputs(1, 1, others...) // and no more, as if they were waiting for Agreed
			inputs(1, 9, culprit)
			hashes(1, 1, others...)
		}},
		{wire.TimedOut, "verdict of tick 4", func(culprit *member, others []*member) {
			inputs(1, 9, append(others, culprit)...)
			hashes(1, 3, append(others, culprit)...)
		}},
		{wire.Lost, "silent", func(culprit *member, others []*member) {
			culprit.mute = true
			inputs(1, 1, others...)
		}},
	} {
		f := newFloor(t, Limits{})
		all := f.game(3, withAI)
		c.script(all[0], all[1:])
		f.wait(timeout - 20*time.Millisecond)
		stay(all...)
		f.wait(timeout / 2)
		all[0].refused(c.reason, c.detail)
		stay(all[1:]...)
	}
}

func TestOneThatStopsReadingIsRemoved(t *testing.T) {
	f := newFloor(t, Limits{})
	watcher := f.enter(hello(1, spectating))
	a := f.game(1)[0]
	f.wait(timeout / 4)
	watcher.deaf = true
	for tick := cadence.Tick(1); tick <= 5; tick++ {
		play(tick, tick, a)
		f.wait(timeout / 4)
	}
	if stay(a); watcher.conn.Refusal() == nil || watcher.conn.Refusal().Reason != wire.Backlog || watcher.conn.Done() {
		t.Fatalf("the spectator ended with %+v", watcher.conn.Refusal())
	}
	if f.wait(timeout); !watcher.conn.Done() {
		t.Error("it lingers")
	}
}

func TestSealsStayWithinReachOfTheHashes(t *testing.T) {
	f := newFloor(t, Limits{})
	a := f.game(1)[0]
	inputs(1, MaxUnagreed+1, a)
	if sealed := f.relay.Stats().Ticks; sealed != MaxUnagreed {
		t.Errorf("%d ticks are sealed", sealed)
	}
	hashes(1, MaxUnagreed+1, a)
	if kept := len(a.conn.room.log.entries); kept != 0 {
		t.Errorf("the log keeps %d entries that nobody needs", kept)
	}
}

func heavy(m *member, tick cadence.Tick) {
	m.say(&wire.Input{Seat: m.welcome.Seat, Tick: tick, Orders: []wire.Order{{Data: make([]byte, 60_000)}}})
	m.floor.wait(50 * time.Millisecond)
}

func TestAFullLogRemovesItsCause(t *testing.T) {
	f := newFloor(t, Limits{LogBytes: 200_000, Timeout: time.Minute})
	watcher := f.enter(hello(2, spectating))
	all := f.game(2)
	watcher.deaf = true
	for tick := cadence.Tick(1); tick <= 12; tick++ {
		heavy(all[0], tick)
		inputs(tick, tick, all[1])
		hashes(tick, tick, all...)
	}
	if stay(all...); watcher.conn.Refusal() == nil || watcher.conn.Refusal().Reason != wire.Backlog {
		t.Fatalf("the spectator ended with %+v", watcher.conn.Refusal())
	}
	for tick := cadence.Tick(13); tick <= 16; tick++ {
		heavy(all[0], tick)
	}
	all[0].refused(wire.TooFast, "fill the room's log")
	stay(all[1])

	f = newFloor(t, Limits{LogBytes: 5 * entryBytes})
	all = f.game(2)
	inputs(1, 11, all[0])
	all[1].refused(wire.TooFast, "twice its limit")
}

func TestLeadSeesAFractionOfATick(t *testing.T) {
	f := newFloor(t, Limits{})
	all := f.game(2)
	inputs(1, 2, all[0])
	for tick := cadence.Tick(1); tick <= 30; tick++ { // the first is two and a half ticks ahead
		inputs(tick+2, tick+2, all[0])
		f.wait(10 * time.Millisecond)
		inputs(tick, tick, all[1])
		hashes(tick, tick, all...)
		f.wait(10 * time.Millisecond)
	}
	for seat, want := range []int{wire.LeadUnit * 5 / 4, -wire.LeadUnit * 5 / 4} {
		find[*wire.Lead](all[seat])
		if got := find[*wire.Lead](all[seat]).Ahead; got < want-8 || got > want+8 {
			t.Errorf("seat %d leads by %d, not %d", seat, got, want)
		}
	}
}

func TestSpectatorsGetTheWholeLogBeforeTheEnd(t *testing.T) {
	f := newFloor(t, Limits{})
	watcher := f.enter(hello(1, spectating))
	a := f.game(1)[0]
	forget(watcher)
	a.say(&wire.Input{Tick: 1}).say(&wire.Bye{})
	watcher.refused(wire.Ended, "")
	watcher.hears(&wire.Input{Tick: 1}, &wire.Seal{Tick: 1}, &wire.Left{Tick: 2})
	if again := f.enter(hello(1)); !has[*wire.Start](again) {
		t.Error("the name cannot be used again")
	}
}
