package room

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/internal/wire"
)

func TestTheDoorGivesItsReason(t *testing.T) {
	other := func(h *wire.Hello) { h.Room = "other" }
	for _, c := range []struct {
		reason wire.Reason
		detail string
		change func(*wire.Hello)
	}{
		{wire.BadToken, "another token", func(h *wire.Hello) { h.Token, h.Rules = "sesam", nil }},
		{wire.OtherRules, `"rate" is "30", and "60" in the room`, func(h *wire.Hello) { h.Rules[0].Value = "30" }},
		{wire.OtherRules, `"rate" is only in the room`, func(h *wire.Hello) { h.Rules = h.Rules[1:] }},
		{wire.OtherRules, `"zoo" is not in the room`, func(h *wire.Hello) { h.Rules = append(h.Rules, wire.Rule{Name: "zoo"}) }},
		{wire.OtherRules, "…", func(h *wire.Hello) { h.Rules = make([]wire.Rule, 999) }},
		{wire.OtherRules, "owned systems", withAI},
		{wire.OtherFloats, `"f2", and "f1"`, func(h *wire.Hello) { h.Rules[1].Value = "f2" }},
		{wire.BadSecret, "seat 0", func(h *wire.Hello) { h.Secret[0] = 1 }},
		{wire.BadSecret, "seat 9", func(h *wire.Hello) { h.Seat, h.Secret[0] = 9, 1 }},
		{wire.BadSecret, "seat -1", func(h *wire.Hello) { h.Seat, h.Secret[0] = -1, 1 }},
		{wire.NoRoom, "other", func(h *wire.Hello) { other(h); h.Terms.Players = 0 }},
		{wire.NoRoom, "other", func(h *wire.Hello) { other(h); h.Secret[0] = 1 }},
		{wire.BadTerms, "name", func(h *wire.Hello) { h.Room = "" }},
		{wire.BadTerms, "spectator", func(h *wire.Hello) { h.Spectate, h.Secret[0] = true, 1 }},
		{wire.BadTerms, "do not fit", func(h *wire.Hello) { other(h); h.Terms.Seats = 1 }},
		{wire.BadTerms, "at most 16", func(h *wire.Hello) { other(h); h.Terms.Seats = 17 }},
		{wire.BadTerms, "rate", func(h *wire.Hello) { other(h); h.Terms.Rate = 0 }},
		{wire.BadTerms, "cannot start", func(h *wire.Hello) { other(h); h.Terms.Base = wire.MaxTick }},
	} {
		f := newFloor(t, Limits{})
		first := f.enter(hello(2))
		m := f.knock(hello(2, c.change))
		m.refused(c.reason, c.detail)
		f.wait(200 * time.Millisecond)
		stats := f.relay.Stats()
		if stay(first); !m.conn.Done() || first.conn.Done() || stats.Refused[c.reason] != 1 || stats.Rooms != 1 || stats.Players != 1 {
			t.Errorf("%v: done is %v, with %+v", c.reason, m.conn.Done(), stats)
		}
	}
}

func TestAnotherVersionIsToldSo(t *testing.T) {
	f := newFloor(t, Limits{})
	m := f.connect()
	m.queue([]byte{2, wire.Version + 1, 0xff})
	m.say().refused(wire.OtherVersion, "it is 2")
}

func TestARoomStartsWhenEnoughAreReady(t *testing.T) {
	f := newFloor(t, Limits{})
	creator := hello(2, withAI, func(h *wire.Hello) { h.Terms.Seed, h.Terms.Base, h.Terms.Meta = 7, 10, []byte("map") })
	a := f.enter(creator)
	slow := f.knock(hello(0, withAI))
	watcher := f.enter(hello(0, withAI, spectating))
	a.hears()
	b := f.enter(hello(3, withAI, func(h *wire.Hello) { h.Rules[0], h.Rules[1] = h.Rules[1], h.Rules[0] }))
	for _, m := range []*member{a, b, watcher} {
		m.hears(&wire.Start{Present: []int{0, 2}}, &wire.Owns{Seat: 0, Epoch: 1, Due: 12})
	}
	if a.welcome.Secret == b.welcome.Secret || watcher.welcome.Seat != wire.NoSeat || watcher.welcome.Secret != (wire.Secret{}) {
		t.Errorf("the welcomes are %+v, %+v and %+v", a.welcome, b.welcome, watcher.welcome)
	}
	if terms := find[*wire.Welcome](slow).Terms; fmt.Sprint(terms) != fmt.Sprint(creator.Terms) {
		t.Errorf("the terms are %+v", terms)
	}
	slow.say(&wire.Ready{}).hears()
	hashes(10, 10, a, b)
	a.give(10, "state")
	gets(slow, &wire.Snapshot{Tick: 10, Hash: hashOf(10), Present: []int{0, 2}, Delay: 3, Owners: []wire.Owns{{Epoch: 1, Due: 12}}})
}

func TestSeatsSpectatorsRoomsAndConnectionsAreLimited(t *testing.T) {
	f := newFloor(t, Limits{Rooms: 1, Spectators: 1, Connections: 8})
	f.game(4)
	f.knock(hello(0)).refused(wire.Full, "all 4 seats")
	f.enter(hello(0, spectating))
	f.knock(hello(0, spectating)).refused(wire.Full, "1 spectators")
	last := f.knock(hello(1, func(h *wire.Hello) { h.Room = "other" }))
	last.refused(wire.Full, "1 rooms")
	if _, err := f.relay.Open(true, nil, f.now); !errors.Is(err, ErrFull) {
		t.Errorf("a ninth connection: %v", err)
	}
	last.conn.Close(f.now)
	last.conn.Close(f.now)
	if f.connect(); f.relay.Stats().Connections != 8 {
		t.Errorf("%+v", f.relay.Stats())
	}
	if _, err := New(Limits{Seats: wire.MaxSeats + 1}); err == nil || !strings.Contains(err.Error(), "Seats") {
		t.Errorf("too many seats: %v", err)
	}
}

func TestALostSeatIsKeptForAWhileAndThenAsLongAsThereIsAnother(t *testing.T) {
	f := newFloor(t, Limits{JoinTimeout: 400 * time.Millisecond})
	all := f.game(3)
	all[1].conn.Close(f.now)
	f.wait(200 * time.Millisecond)
	first := find[*wire.Welcome](f.knock(hello(0)))
	f.knock(hello(0)).refused(wire.Full, "")
	f.wait(300 * time.Millisecond)
	if second := f.enter(hello(0)); first.Seat != 3 || second.welcome.Seat != 1 {
		t.Errorf("the newcomers have seats %d and %d", first.Seat, second.welcome.Seat)
	}
	f.knock(hello(0, all[1].reclaim)).refused(wire.BadSecret, "")
	all[2].say(&wire.Bye{}).refused(wire.Quit, "")
	f.knock(hello(0, all[2].reclaim)).refused(wire.BadSecret, "")
}

func TestRoomsAreListedInPages(t *testing.T) {
	f := newFloor(t, Limits{})
	f.game(2)
	f.enter(hello(0, spectating))
	for i := range wire.MaxListed {
		f.knock(hello(2, func(h *wire.Hello) { h.Room, h.Token = fmt.Sprintf("a%03d", i), "" }))
		f.members = nil
	}
	m := f.connect()
	page := find[*wire.Rooms](m.say(&wire.List{}))
	if !page.More || len(page.Rooms) != wire.MaxListed || page.Rooms[0] != (wire.Listing{Name: "a000", Players: 2, Seats: 4, Taken: 1}) {
		t.Fatalf("%d rooms, from %+v", len(page.Rooms), page.Rooms[0])
	}
	m.say(&wire.List{After: page.Rooms[wire.MaxListed-1].Name})
	m.hears(&wire.Rooms{Rooms: []wire.Listing{{Name: "r", Players: 2, Seats: 4, Taken: 2, Spectators: 1, Started: true, Locked: true}}})
}

func TestNobodyWaitsForEverAtTheDoorOrInTheLobby(t *testing.T) {
	f := newFloor(t, Limits{LobbyTimeout: 3 * timeout})
	idle, early := f.connect(), f.enter(hello(2))
	f.wait(2 * timeout)
	idle.refused(wire.TimedOut, "Hello")
	stay(early)
	f.wait(2 * timeout)
	if early.refused(wire.TimedOut, "lobby"); f.relay.Stats().Rooms != 0 {
		t.Error("the empty room lives on")
	}
}

func TestDrainingLetsGamesFinish(t *testing.T) {
	f := newFloor(t, Limits{})
	all := f.game(2)
	lobby := f.enter(hello(2, func(h *wire.Hello) { h.Room = "lobby" }))
	f.relay.Drain()
	f.knock(hello(0)).refused(wire.Draining, "")
	f.wait(2 * grain)
	lobby.refused(wire.Draining, "")
	play(1, 2, all...)
	back := f.enter(hello(0, all[1].reclaim))
	if stay(all[0], back); f.relay.Stats().Rooms != 1 {
		t.Errorf("%+v", f.relay.Stats())
	}
	f.relay.Stop()
	f.wait(2 * grain)
	all[0].refused(wire.Draining, "")
	back.refused(wire.Draining, "")
	if s := f.relay.Stats(); s.Rooms != 0 || s.Players != 0 || s.Created != 2 || s.Started != 1 || s.Ticks != 2 {
		t.Errorf("%+v", s)
	}
}

func TestListsThatAreNeverReadEndTheConnection(t *testing.T) {
	f := newFloor(t, Limits{Requests: 1000})
	for i := range wire.MaxListed {
		f.knock(hello(2, func(h *wire.Hello) { h.Room = fmt.Sprintf("%064d", i) }))
		f.members = nil
	}
	m := f.connect()
	m.deaf = true
	for range maxBacklog / wire.MaxListed / wire.MaxName {
		m.say(&wire.List{})
	}
	if refusal := m.conn.Refusal(); refusal == nil || refusal.Reason != wire.Backlog || !m.conn.Done() {
		t.Errorf("it ended with %+v", refusal)
	}
}
