package room

import (
	"strings"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/wire"
)

func saveOf(seat int, tick cadence.Tick, evidence bool, data string) *wire.Save {
	return &wire.Save{Tick: tick, Evidence: evidence, Seat: seat, Size: len(data), Data: []byte(data)}
}

func TestALateJoinerGetsASaveAndTheLogSince(t *testing.T) {
	f := newFloor(t, Limits{})
	all := f.game(2)
	a, b := all[0], all[1]
	play(1, 2, a, b)
	inputs(3, 3, a)
	late := f.enter(hello(0))
	b.say(&wire.SetDelay{Delay: 1})
	inputs(3, 3, b)
	hashes(3, 3, a, b)
	a.say(&wire.Pause{})
	if a.give(2, "two"); has[*wire.WantSave](b) {
		t.Error("both were asked")
	}
	gets(late, saveOf(0, 2, false, "two"))
	late.hears(&wire.Snapshot{Tick: 2, Hash: hashOf(2), Present: []int{0, 1}, Delay: 3, Paused: 4},
		&wire.Input{Tick: 3}, &wire.Delay{Tick: 4, Delay: 1}, &wire.Input{Seat: 1, Tick: 3}, &wire.Seal{Tick: 3}, &wire.Agreed{Tick: 3, Hash: hashOf(3)})

	late.say(&wire.Loaded{}, &wire.Hash{Tick: 3, Hash: hashOf(3)}, &wire.Resume{}).hears()
	late.say(&wire.CaughtUp{}).hears(&wire.Joined{Seat: 2, Tick: 5, You: true})
	gets(a, &wire.Joined{Seat: 2, Tick: 5})
	a.say(&wire.Resume{})
	inputs(4, 5, a, b)
	if sealed := f.relay.Stats().Ticks; sealed != 4 {
		t.Errorf("the seal is at %d without the joiner's input", sealed)
	}
	inputs(5, 5, late)
	hashes(4, 5, a, b, late)

	watcher := f.enter(hello(0, spectating))
	b.give(5, "five")
	gets(watcher, &wire.Snapshot{Tick: 5, Hash: hashOf(5), Present: []int{0, 1, 2}, Delay: 1})
	watcher.say(&wire.Loaded{}, &wire.CaughtUp{}).hears(saveOf(1, 5, false, "five"))
	watcher.say(&wire.NeedSave{})
	late.give(5, "again")
	gets(watcher, saveOf(2, 5, false, "again"))
}

func TestAReconnectReplacesAConnectionThatSeemsAlive(t *testing.T) {
	f := newFloor(t, Limits{})
	all := f.game(2, withAI)
	old, b := all[0], all[1]
	inputs(1, 9, old)
	inputs(1, 4, b)
	hashes(1, 3, all...)
	back := f.knock(hello(0, withAI, old.reclaim))
	old.refused(wire.Replaced, "")
	gets(back, &wire.Welcome{Seat: 0, Secret: old.welcome.Secret, Terms: old.welcome.Terms, Left: 4, Timeout: time.Second})
	gets(b, &wire.Left{Tick: 4, Reason: wire.Replaced})
	gets(b, &wire.Owns{Seat: 1, Epoch: 2, Due: 4})
	old.say(&wire.Input{Tick: 10}).conn.Close(f.now)
	b.say(&wire.Verdict{Epoch: 2, Due: 4})
	hashes(4, 4, b)
	back.say(&wire.Ready{})
	b.give(4, "four")
	gets(back, saveOf(1, 4, false, "four"))
	// Neither the void inputs nor the Left that voided them.
	back.hears(&wire.Snapshot{Tick: 4, Hash: hashOf(4), Present: []int{1}, Delay: 3, Owners: []wire.Owns{{Seat: 1, Epoch: 2, Due: 8}}})
	back.say(&wire.Loaded{}, &wire.CaughtUp{}).hears(&wire.Joined{Tick: 11, You: true})
}

func TestAnEarlierJoinOfTheSameSeatIsOnlyNews(t *testing.T) {
	f := newFloor(t, Limits{})
	a := f.game(1)[0]
	late := f.enter(hello(0))
	a.give(0, "zero")
	late.say(&wire.Loaded{}, &wire.CaughtUp{}).say(&wire.NeedSave{})
	forget(late)
	a.give(0, "zero")
	gets(late, &wire.Joined{Seat: 1, Tick: 2})
	gets(late, &wire.Left{Seat: 1, Tick: 2, Reason: wire.Desynced})
	gets(late.say(&wire.Loaded{}, &wire.CaughtUp{}), &wire.Joined{Seat: 1, Tick: 3, You: true})
}

func TestAJoinerCarriesOnWhenTheLastPlayerLeaves(t *testing.T) {
	f := newFloor(t, Limits{})
	a := f.game(1, withAI)[0]
	late := f.enter(hello(0, withAI))
	a.give(0, "zero")
	forget(late)
	a.say(&wire.Bye{})
	late.say(&wire.Loaded{}).hears(&wire.Left{Tick: 1},
		&wire.Joined{Seat: 1, Tick: 2, You: true}, &wire.Owns{Seat: 1, Epoch: 2, Due: 4}, &wire.Seal{Tick: 1})
}

func TestABadOrMissingSaveMeansAskingAnother(t *testing.T) {
	for name, fault := range map[string]func(donor, late *member){
		"none":      func(donor, _ *member) { donor.give(1, "") },
		"too large": func(donor, _ *member) { donor.give(1, strings.Repeat("x", 2*wire.MaxChunk)) },
		"bad":       func(donor, late *member) { donor.give(1, "bad"); forget(late); late.say(&wire.NeedSave{}) },
		"slow":      func(donor, _ *member) { donor.floor.wait(timeout + 50*time.Millisecond); donor.give(1, "late") },
		"gone":      func(donor, _ *member) { donor.say(&wire.Bye{}) },
		"wrong":     func(donor, _ *member) { donor.say(&wire.Save{Tick: 2}).refused(wire.Breach, "tick 1 was next") },
		"skipping": func(donor, _ *member) {
			donor.say(&wire.Save{Tick: 1, Size: 2, Offset: 1}).refused(wire.Breach, "byte 0")
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFloor(t, Limits{SaveBytes: 100})
			all := f.game(2)
			all[0].say(&wire.Pause{})
			play(1, 1, all...)
			late := f.enter(hello(0))
			fault(all[0], late)
			late.hears()
			all[1].give(1, "good")
			gets(late, saveOf(1, 1, false, "good"))
		})
	}
}

func TestAJoinThatGetsNowhereEnds(t *testing.T) {
	f := newFloor(t, Limits{JoinTimeout: 3 * timeout})
	a := f.game(1)[0].say(&wire.Pause{})
	play(1, 1, a)
	late := f.enter(hello(0))
	for range MaxAttempts {
		a.give(1, "")
	}
	late.refused(wire.NoSave, "4 saves")
	late = f.enter(hello(0))
	a.give(1, "one")
	f.wait(3 * timeout)
	late.refused(wire.TimedOut, "catch up")
	late = f.enter(hello(0))
	f.wait(4 * timeout)
	late.refused(wire.NoSave, "within 3s")
	if stay(a); f.relay.Stats().FailedSaves < MaxAttempts+2 {
		t.Errorf("%+v", f.relay.Stats())
	}
}

func TestASlowSaveCannotFillTheLog(t *testing.T) {
	f := newFloor(t, Limits{LogBytes: 100_000})
	a := f.game(1)[0]
	f.enter(hello(0))
	for tick := cadence.Tick(1); tick <= 2; tick++ {
		heavy(a, tick)
		hashes(tick, tick, a)
	}
	if stay(a); f.relay.Stats().FailedSaves != 1 {
		t.Errorf("%+v", f.relay.Stats())
	}
}

func TestALargeSavePassesWholeAndIsThenFreed(t *testing.T) {
	f := newFloor(t, Limits{Packets: 100, Bytes: 10_000, Timeout: time.Minute})
	a := f.game(1)[0]
	late := f.enter(hello(0))
	save := strings.Repeat("0123456789", bulkWindow/8)
	a.give(0, save)
	f.wait(3 * time.Second)
	var assembly wire.Assembly
	for done := false; !done; {
		got, whole, err := assembly.Add(find[*wire.Save](late))
		if done = whole; err != nil || whole && string(got) != save {
			t.Fatalf("%d bytes came: %v", len(got), err)
		}
	}
	if stay(a, late); len(a.conn.room.fetches) != 0 {
		t.Error("the room keeps the save")
	}
}

// differ plays a tick in which one player has a wrong hash.
func differ(tick cadence.Tick, odd *member, others ...*member) {
	inputs(tick, tick, append(others, odd)...)
	hashes(tick, tick, others...)
	forget(append(others, odd)...)
	odd.say(&wire.Hash{Tick: tick, Hash: 13})
}

func TestTheMinorityIsNamedAndResynced(t *testing.T) {
	f := newFloor(t, Limits{})
	all := f.game(3, withAI)
	odd, b, c := all[0], all[1], all[2]
	differ(1, odd, b, c)
	c.hears(&wire.Desync{Tick: 1, Minority: []int{0}, Witness: 1}, &wire.Left{Tick: 2, Reason: wire.Desynced},
		&wire.Owns{Seat: 1, Epoch: 2, Due: 4}, &wire.Agreed{Tick: 1, Hash: hashOf(1)})
	odd.say(&wire.Input{Tick: 2}, &wire.Verdict{Epoch: 1, Due: 4}, &wire.Hash{Tick: 2}) // already on their way
	c.hears()
	odd.give(1, "wrong")
	b.give(1, "right")
	gets(b, saveOf(0, 1, true, "wrong"))
	gets(odd, saveOf(1, 1, true, "right"))
	forget(odd)
	c.give(1, "fresh")
	gets(odd, saveOf(2, 1, false, "fresh"))
	gets(odd, &wire.Snapshot{Tick: 1, Hash: hashOf(1), Present: []int{0, 1, 2}, Delay: 3, Owners: []wire.Owns{{Seat: 1, Epoch: 2, Due: 4}}})
	odd.say(&wire.Loaded{}, &wire.CaughtUp{}).hears(&wire.Left{Tick: 2, Reason: wire.Desynced}, &wire.Joined{Tick: 3, You: true})
	if s := f.relay.Stats(); s.Desyncs != 1 || s.Snapshots != 1 {
		t.Errorf("%+v", s)
	}
}

func TestWithTwoPlayersBothAreToldAndOneIsRemoved(t *testing.T) {
	f := newFloor(t, Limits{})
	all := f.game(2, removing)
	a, b := all[0], all[1]
	differ(1, b, a)
	for _, m := range all {
		gets(m, &wire.Desync{Tick: 1, Minority: []int{1}, Tie: true})
	}
	a.give(1, "a")
	stay(b)
	b.give(1, "b")
	gets(a, saveOf(1, 1, true, "b"))
	gets(b, saveOf(0, 1, true, "a"))
	b.refused(wire.Desynced, "policy")
	f.knock(hello(0, b.reclaim)).refused(wire.BadSecret, "")
}

func TestThePolicyIsAppliedWithoutEvidence(t *testing.T) {
	f := newFloor(t, Limits{})
	all := f.game(2, removing)
	all[0].say(&wire.Pause{})
	differ(1, all[1], all[0])
	f.wait(timeout + 50*time.Millisecond)
	all[1].refused(wire.Desynced, "policy")
	stay(all[0])
}

func TestOneThatKeepsDifferingIsRemoved(t *testing.T) {
	f := newFloor(t, Limits{})
	all := f.game(2)
	odd, b := all[1], all[0]
	for tick, round := cadence.Tick(1), 0; ; round++ {
		differ(tick, odd, b)
		odd.give(tick, "wrong")
		if b.give(tick, "right"); round == MaxResyncs {
			break
		}
		b.give(tick, "right")
		joined := find[*wire.Joined](odd.say(&wire.Loaded{}, &wire.CaughtUp{})).Tick
		inputs(tick+1, joined-1, b)
		hashes(tick+1, joined-1, b, odd)
		tick = joined
	}
	odd.refused(wire.Desynced, "after 3 resyncs")
}

func TestASaveWaitsForRoomInMemory(t *testing.T) {
	f := newFloor(t, Limits{SaveBytes: 3 * bulkWindow, Timeout: time.Minute})
	a := f.game(1)[0]
	first := f.enter(hello(0))
	first.deaf = true
	a.give(0, strings.Repeat("x", 2*bulkWindow))
	f.wait(2 * time.Second)
	if f.enter(hello(0)); f.relay.Stats().Snapshots != 1 || has[*wire.WantSave](a) {
		t.Fatalf("a second save was asked for, with %+v", f.relay.Stats())
	}
	first.conn.Close(f.now)
	gets(a.say(), &wire.WantSave{})
}

func TestAPlayerOwesOnlySoManySaves(t *testing.T) {
	f := newFloor(t, Limits{})
	all := f.game(2, removing)
	all[0].say(&wire.Pause{})
	play(1, 1, all...)
	for range 3 {
		f.enter(hello(0, spectating))
		f.wait(MaxAttempts * (timeout + 20*time.Millisecond))
	}
	all[0].say(&wire.Resume{})
	differ(2, all[1], all[0])
	all[1].refused(wire.Desynced, "policy") // at once, since neither can be asked for evidence
	if owed := len(all[0].conn.owes); owed != maxAsked {
		t.Errorf("it owes %d saves", owed)
	}
}
