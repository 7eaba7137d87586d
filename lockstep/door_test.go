package lockstep_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/lockstep"
)

func idleSystem(width, lag int, mode harvester.Mode, late harvester.Late) harvester.System {
	system := served("ai", width, func(*harvester.Window) error { return nil })
	system.Lag, system.Mode, system.Late = lag, mode, late
	return system
}

func TestBadSettingsAreRefusedWithTheReason(t *testing.T) {
	for want, config := range map[string]lockstep.Config{
		"length of Room is 0":       {},
		"Depth is -1":               {Room: "r", Depth: -1},
		"Delay is 121":              {Room: "r", Delay: 121},
		"Seats is 2: use 3 to":      {Room: "r", Players: 3, Seats: 2},
		"Timeout is -1ns":           {Room: "r", Timeout: -1},
		"both Spectate and Ticket":  {Room: "r", Spectate: true, Ticket: lockstep.Ticket{Secret: [16]byte{1}}},
		"Run is nil":                {Room: "r", Game: toy(harvester.System{Name: "ai"})},
		"set its Width to 9 or":     {Room: "r", Game: toy(idleSystem(8, 5, harvester.Owned, harvester.Wait))},
		`system "ai" has no budget`: {Room: "r", Delay: 8, Game: toy(idleSystem(8, 0, harvester.Owned, harvester.Drop))},
		"set its MaxAge to 42 or":   {Room: "r", Delay: 41, Game: toy(idleSystem(1, 0, harvester.Owned, harvester.Defer))},
	} {
		_, err := lockstep.New(config, 0)
		rig.Mentions(t, err, want)
	}
}

func TestWarningsAndChangesOfDelayHeedTheSystems(t *testing.T) {
	tb := newTable(t, 0, calm, lockstep.Config{Depth: 4, Game: toy(idleSystem(8, 4, harvester.Mirrored, harvester.Wait))})
	if warnings := tb.seat(1)[0].heard(lockstep.Warning); len(warnings) > 0 {
		t.Errorf("a Lag that covers the depth drew %v", warnings)
	}
	tb = newTable(t, 0, calm, lockstep.Config{Depth: 5, Game: toy(idleSystem(8, 0, harvester.Owned, harvester.Drop))})
	p := tb.seat(1)[0]
	rig.Mentions(t, p.heardOnce(lockstep.Warning).Err, "only confirmed ticks", "Width to 9")
	rig.Mentions(t, p.SetDelay(8), "no budget")
	rig.Mentions(t, p.SetDelay(-2), "use 0 to 120")
}

func TestAPeerIsRefusedAtTheDoorWithTheReason(t *testing.T) {
	tb := newTable(t, 0, calm, lockstep.Config{Token: "open sesame", Seats: 2, Delay: 8, Game: toy(idleSystem(8, 0, harvester.Owned, harvester.Defer))})
	tb.seat(1)
	for want, change := range map[string]func(*lockstep.Config){
		"bad token":         func(c *lockstep.Config) { c.Token = "" },
		`"version" is "v2"`: func(c *lockstep.Config) { c.Game.Version = "v2" },
		"bad secret":        func(c *lockstep.Config) { c.Ticket.Secret[0] = 1 },
		"no room":           func(c *lockstep.Config) { c.Room, c.Spectate, c.Players = "other", true, 0 },
		"no budget":         func(c *lockstep.Config) { c.Delay, c.Game = 1, toy(idleSystem(8, 0, harvester.Owned, harvester.Wait)) },
	} {
		p := tb.admit(tb.join(change))
		rig.Mentions(t, p.heardOnce(lockstep.Refused).Err, want)
		if !errors.Is(p.err, lockstep.ErrRefused) || p.Sim() != nil {
			t.Errorf("it ended with %v", p.err)
		}
	}
}

func TestARoomStartsOnItsMakersTermsWhenAllAreReady(t *testing.T) {
	closed := 0
	system := idleSystem(8, 4, harvester.Mirrored, harvester.Wait)
	tb := newTable(t, 7, calm, lockstep.Config{Depth: 2, Delay: 5, Meta: []byte("the ford"), Game: toy(system)})
	system.Close = func() error { closed++; return nil }
	tb.admit(tb.join())
	guest := tb.admit(tb.join(func(c *lockstep.Config) {
		*c = lockstep.Config{Room: c.Room, Game: toy(system), Lobby: true, Players: 5}
	}))
	tb.run(300 * ms)
	st := guest.Status()
	if got := fmt.Sprintf("%v %d %d %d %s", st.Phase, st.Players, st.Delay, st.Depth, st.Meta); got != "waiting 2 5 2 the ford" || tb.peers[0].Sim() != nil {
		t.Fatalf("the guest is %s\n%v", got, tb)
	}
	rig.Mentions(t, guest.Pause(), "Playing")
	guest.Ready()
	tb.playTo(6)
	tb.checkTwin()
	if tb.must(guest.Close()); closed != 1 {
		t.Errorf("the system was closed %d times", closed)
	}
}

func TestLeavingIsToldAtOnceAndASpectatorSeesTheEnd(t *testing.T) {
	tb := newTable(t, 0, calm, lockstep.Config{Depth: 8})
	peers := tb.seat(2)
	watcher := tb.admit(tb.join(spectate))
	tb.playTo(30)
	peers[0].Leave()
	if st := peers[0].Status(); st.Tick != st.Confirmed || peers[0].Flushed() {
		t.Errorf("it left as %+v", st)
	}
	tb.run(100 * ms)
	rig.Mentions(t, peers[1].heardOnce(lockstep.Left).Err, "quit")
	if !errors.Is(peers[0].err, lockstep.ErrLeft) || !peers[0].Flushed() || peers[0].Reconnect(0) == nil {
		t.Error(tb)
	}
	peers[1].Leave()
	tb.until("the end", func() bool { return watcher.err != nil })
	if rig.Mentions(t, watcher.err, "no player is left"); watcher.Status().Tick < peers[1].Status().Tick {
		t.Error(tb)
	}
	tb.checkTwin()
}

func TestListingGivesEveryRoom(t *testing.T) {
	tb := newTable(t, 0, rough, lockstep.Config{Seats: 3, Token: "t"})
	tb.seat(1)
	tb.playTo(1)
	tb.admit(tb.join(spectate))
	tb.admit(tb.join(func(c *lockstep.Config) { c.Room, c.Players, c.Token = "lobby", 2, "" }))

	up, down, conn := tb.dial()
	listing := lockstep.ListRooms(false, tb.net.Now())
	var rooms []lockstep.Room
	tb.until("the list", func() (done bool) {
		up.Deliver(func(data []byte, now time.Duration) { tb.must(listing.Receive(data, now)) })
		up.Collect(listing.Packet)
		down.Deliver(conn.Receive)
		down.Collect(conn.Packet)
		var err error
		rooms, done, err = listing.Rooms(tb.net.Now())
		tb.must(err)
		return done
	})
	want := []lockstep.Room{
		{Name: "lobby", Players: 2, Seats: 3, Seated: 1},
		{Name: "table", Players: 1, Seats: 3, Seated: 1, Spectators: 1, Started: true, Locked: true},
	}
	if diff := cmp.Diff(want, rooms); diff != "" {
		t.Error(diff)
	}
	if _, done, err := lockstep.ListRooms(false, 0).Rooms(time.Minute); !done || !errors.Is(err, lockstep.ErrSilent) {
		t.Errorf("with no answer it gives %t and %v", done, err)
	}
}
