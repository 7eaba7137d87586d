package lockstep_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/netsim"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/present"
	"github.com/shadowtick/shadowtick/replay"
)

// distant has a round trip of 300 ms to the relay.
var distant = netsim.Conditions{Delay: 145 * ms, Jitter: 10 * ms, Loss: 2}

func TestConstantMispredictionRaisesNoFalseAlarm(t *testing.T) {
	t.Parallel()
	eachSeed(t, 1, func(t *testing.T, seed uint64) {
		last := cadence.Tick(5000)
		if testing.Short() {
			last = 500
		}
		game := toy()
		game.Rate = 60
		tb := newTable(t, seed, distant, lockstep.Config{Game: game, Depth: 20, LastTick: last})
		tb.frame = 16 * ms
		peers := tb.seat(2)
		tb.playTo(last)
		tb.checkCalm()
		tb.checkTwin()
		if st := peers[0].Status(); st.Resimulated < 8*int64(last) {
			t.Errorf("it mispredicted too little for this test: %+v", st)
		}
	})
}

// spoiled seats some good builds, and after them a bad one.
func spoiled(tb *table, good int, at cadence.Tick) (bad *peer) {
	tb.config.Players, tb.config.Game = good+1, spoiledToy(at, false)
	tb.config.Game.Rate = 60
	for range good {
		tb.admit(tb.join())
	}
	bad = tb.admit(tb.join(func(c *lockstep.Config) {
		c.Game = spoiledToy(at, true)
		c.Game.Rate = 60
	}))
	return bad
}

func TestAnAlteredAttributeIsReportedWithItsTickEntityAndField(t *testing.T) {
	t.Parallel()
	t.Run("early", func(t *testing.T) {
		eachSeed(t, 6, func(t *testing.T, seed uint64) { alter(t, seed, cadence.Tick(1+7*seed%60)) })
	})
	if !testing.Short() {
		t.Run("at tick 3000", func(t *testing.T) {
			eachSeed(t, 1, func(t *testing.T, seed uint64) { alter(t, seed, 3000) })
		})
	}
}

// alter spoils one peer at a tick. Even seeds have a majority against it, and odd ones a tie.
func alter(t *testing.T, seed uint64, at cadence.Tick) {
	players := 3 - int(seed%2)
	tb := newTable(t, seed, distant, lockstep.Config{Depth: 20, OnDesync: lockstep.DesyncPolicy(seed / 2 % 2)})
	tb.frame = 16 * ms
	bad := spoiled(tb, players-1, at)
	good := tb.peers[:players-1]
	tb.playTo(at+100, good...)
	tb.until("the reports", func() bool {
		return len(bad.heard(lockstep.Diagnosed)) > 0 && len(good[0].heard(lockstep.Diagnosed)) > 0
	})
	tb.run(500 * ms)

	for _, p := range tb.peers {
		if e := p.heardOnce(lockstep.Desynced); e.Tick != at || !slices.Equal(e.Seats, []int{players - 1}) || e.Tie != (players == 2) {
			t.Errorf("a peer heard %+v", e)
		}
	}
	view := rig.Pin(t, good[0].Sim())
	for _, p := range []*peer{bad, good[0]} {
		report := p.heardOnce(lockstep.Diagnosed).Report
		for id := range pot.All(view) {
			if d := report.Differences; report.Tick != at || len(d) != 1 || d[0].Fragment != "attributes/pot" || d[0].Entity != id || d[0].Field != "pot.Sum" {
				t.Errorf("the report is %v", report)
			}
		}
	}
	if tb.config.OnDesync == lockstep.Remove {
		if bad.trusted = false; !errors.Is(bad.err, lockstep.ErrRemoved) {
			t.Errorf("the minority ended with %v", bad.err)
		}
	} else {
		tb.until("its seat", func() bool { return bad.Status().Phase == lockstep.Playing })
		tb.playTo(bad.heardOnce(lockstep.Joined).Tick + 10)
		for tick := at; tick < bad.heardOnce(lockstep.Resynced).Tick; tick++ {
			delete(bad.hashes, tick)
		}
	}
	tb.checkTwin()
}

func TestASpectatorThatDiffersGetsANewSave(t *testing.T) {
	tb := newTable(t, 0, calm, lockstep.Config{Game: spoiledToy(40, false), Players: 1, LastTick: 200})
	player := tb.admit(tb.join())
	watcher := tb.admit(tb.join(spectate, func(c *lockstep.Config) { c.Game = spoiledToy(40, true) }))
	tb.playTo(200)
	if e := watcher.heardOnce(lockstep.Desynced); e.Tick < 40 || watcher.Status().Hash != player.Status().Hash || len(player.heard(lockstep.Desynced)) > 0 {
		t.Error(tb)
	}
	watcher.heardOnce(lockstep.Resynced)
}

func TestAStageAndARecorderWorkAcrossAResync(t *testing.T) {
	tb := newTable(t, 0, calm, lockstep.Config{Depth: 8})
	bad := spoiled(tb, 2, 50)
	var stage *present.Stage
	var files [2]bytes.Buffer
	var recorders []*replay.Recorder
	bad.onEvent = func(e lockstep.Event) {
		var err error
		if e.Kind == lockstep.Started {
			stage, err = present.New(bad.Sim(), present.Options{})
			tb.must(err)
			t.Cleanup(stage.Close)
		}
		if e.Kind == lockstep.Started || e.Kind == lockstep.Resynced {
			r, err := replay.Record(&files[len(recorders)], bad.Sim(), replay.Options{FinalOnly: true})
			tb.must(err)
			recorders = append(recorders, r)
		}
	}
	var cuts int
	var shown float64
	tb.afterTurn = func(p *peer) {
		if p != bad || stage == nil {
			return
		}
		frame := stage.Frame(p.now())
		if frame.Cut {
			cuts++
		} else if frame.Time < shown {
			t.Fatalf("the stage went back from %v to %v", shown, frame.Time)
		}
		shown = frame.Time
	}
	tb.playTo(150)
	if cuts != 2 || shown < 145 {
		t.Errorf("the stage made %d cuts and shows %v: want one at the start, one at the resync, and the present", cuts, shown)
	}
	if err := recorders[0].Close(); !errors.Is(err, replay.ErrLoaded) {
		t.Errorf("the first recording ended with %v", err)
	}
	tb.must(recorders[1].Close())

	starts := []cadence.Tick{0, bad.heardOnce(lockstep.Resynced).Tick}
	for i := range files {
		recording, err := replay.Read(bytes.NewReader(files[i].Bytes()), int64(files[i].Len()))
		tb.must(err)
		game := spoiledToy(50, true)
		game.Rate = 60
		player, err := replay.NewPlayer(recording, game)
		tb.must(err)
		tb.must(player.FastForward(t.Context(), recording.Last, nil))
		tb.must(player.Close())
		if recording.Start.Tick != starts[i] || recording.Last < 50 || i == 1 && recording.Hash != tb.peers[0].hashes[bad.Status().Confirmed] {
			t.Errorf("recording %d is of ticks %d to %d, and ends on %016x", i, recording.Start.Tick, recording.Last, recording.Hash)
		}
	}
}

func TestAPlayerReconnectsToItsSeat(t *testing.T) {
	t.Parallel()
	eachSeed(t, 12, func(t *testing.T, seed uint64) {
		tb := newTable(t, seed, netsim.Conditions{Delay: 30 * ms, Jitter: 20 * ms, Loss: 20}, lockstep.Config{Depth: int(seed % 4 * 4), Timeout: 2000 * ms})
		tb.limits.Timeout = 1000 * ms
		peers := tb.seat(3)
		tb.playTo(20 + cadence.Tick(seed%16))
		back, kind := peers[1], lockstep.Resynced
		switch seed % 3 {
		case 0: // before anyone has noticed
			back.reconnect()
		case 1:
			back.up.Cut()
			tb.until("the silence to tell", func() bool { return errors.Is(back.err, lockstep.ErrSilent) })
			back.reconnect()
		default: // as a new process
			back.frozen = true
			back, kind = tb.join(func(c *lockstep.Config) { c.Ticket = peers[1].Status().Ticket }), lockstep.Started
		}
		tb.until("its seat", func() bool { return back.Status().Phase == lockstep.Playing })
		tb.playTo(back.heardOnce(lockstep.Joined).Tick+20, peers[0], back, peers[2])
		back.heardOnce(kind)
		if left, joined := peers[0].heardOnce(lockstep.Left), peers[2].heardOnce(lockstep.Joined); left.Seat != 1 || joined.Seat != 1 || back.Status().Seat != 1 {
			t.Error(tb)
		}
		tb.checkCalm()
		tb.checkTwin()
	})
}
