package lockstep_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/netsim"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// rough takes 100 ms each way from a peer to the relay, and has every other fault.
var rough = netsim.Conditions{Delay: 100 * ms, Jitter: 20 * ms, Loss: 25, Duplicate: 5, Reorder: 5}

// calm has a round trip of 40 ms, and no fault.
var calm = netsim.Conditions{Delay: 20 * ms}

func TestEveryConfirmedHashEqualsAnOfflineRun(t *testing.T) {
	t.Parallel()
	for _, players := range []int{2, 4, 8} {
		t.Run(fmt.Sprint(players, " players"), func(t *testing.T) {
			eachSeed(t, 32/players, func(t *testing.T, seed uint64) {
				path := rough
				path.Reliable = seed%5 == 4
				if seed%3 == 2 {
					path.Uptime, path.Outage = 2000*ms, 100*ms
				}
				depth := []int{24, 8, 0, 40}[seed%4]
				tb := newTable(t, seed, path, lockstep.Config{Depth: depth, LastTick: 150})
				peers := tb.seat(players)
				tb.playTo(150)
				tb.checkCalm()
				offline := tb.checkTwin()
				for _, p := range peers {
					st := p.Status()
					if st.Phase != lockstep.Finished || st.Hash != offline.Hash() || len(p.hashes) != 151 || (st.Rollbacks > 0) != (depth > 0) {
						t.Errorf("with %d hashes, a peer ends as %+v", len(p.hashes), st)
					}
				}
			})
		})
	}
}

// script has a seat give some inputs, and everyone else none.
func script(seat int, inputs map[cadence.Tick]ticklite.Input) func(int, cadence.Tick) ticklite.Input {
	return func(from int, tick cadence.Tick) ticklite.Input {
		if from != seat {
			return ticklite.Input{}
		}
		return inputs[tick]
	}
}

func holding(buttons uint64, orders ...ticklite.Order) ticklite.Input {
	return ticklite.Input{Held: ticklite.Held{Buttons: buttons}, Orders: orders}
}

func TestACorrectionAtTheLimitOfPredictionIsNotLost(t *testing.T) {
	t.Parallel()
	eachSeed(t, 16, func(t *testing.T, seed uint64) {
		depth := 1 + int(seed%12)
		tb := newTable(t, seed, netsim.Conditions{Delay: 20 * ms, Jitter: 10 * ms, Loss: 10}, lockstep.Config{Depth: depth, LastTick: 80})
		peers := tb.seat(2)
		tb.playTo(20)
		peers[1].up.Cut()
		tb.run(500 * ms)
		stuck := peers[0].Status()
		if stuck.Tick != stuck.Confirmed+cadence.Tick(depth) || stuck.Stalls == 0 {
			t.Fatalf("it is not at the limit: %+v", stuck)
		}
		peers[1].up.Heal()
		tb.until("the correction", func() bool { return peers[0].Status().Confirmed > stuck.Confirmed })
		if peers[0].Status().Rollbacks == stuck.Rollbacks {
			t.Error("it confirmed a misprediction without a rollback")
		}
		tb.playTo(80)
		tb.checkTwin()
	})
}

func TestInputsOutOfOrderGiveTheInOrderResult(t *testing.T) {
	t.Parallel()
	eachSeed(t, 8, func(t *testing.T, seed uint64) {
		var hashes []uint64
		for _, path := range []netsim.Conditions{{}, {Delay: 20 * ms, Jitter: 80 * ms, Reorder: 50, Duplicate: 30}} {
			tb := newTable(t, seed, path, lockstep.Config{Depth: 12, LastTick: 80})
			peers := tb.seat(3)
			tb.playTo(80)
			hashes = append(hashes, peers[0].Status().Hash, peers[2].Status().Hash)
		}
		if len(slices.Compact(hashes)) != 1 {
			t.Errorf("the hashes differ: %x", hashes)
		}
	})
}

func TestACommandActsOnceWhateverTheDelayDoes(t *testing.T) {
	t.Parallel()
	eachSeed(t, 12, func(t *testing.T, seed uint64) {
		tb := newTable(t, seed, netsim.Conditions{Delay: 30 * ms, Jitter: 20 * ms, Loss: 25, Duplicate: 20}, lockstep.Config{Depth: int(seed % 3 * 6)})
		// As in a game, clicks wait in a queue until the session asks.
		var clicks [2][]ticklite.Order
		tb.input = func(seat int, tick cadence.Tick) ticklite.Input {
			orders := clicks[seat]
			clicks[seat] = nil
			return holding(uint64(tick), orders...)
		}
		peers := tb.seat(2)
		tb.playTo(1)
		var want potState
		delays := []int{12, 0, 7, lockstep.NoDelay, 1}
		for _, delay := range delays {
			tb.must(peers[delay&1].SetDelay(delay))
			delay = max(delay, 0)
			for range 60 {
				want.Coins++
				want.Sum += want.Coins
				clicks[want.Coins%2] = append(clicks[want.Coins%2], coin.Order(want.Coins))
				tb.turn()
			}
			tb.until("the new delay", func() bool { return peers[0].Status().Delay == delay && peers[1].Status().Delay == delay })
		}
		tb.playTo(peers[0].Status().Tick + 30)
		for _, p := range peers {
			if got := potAt(t, p.Sim(), p.Status().Confirmed); got.Coins != want.Coins || got.Sum != want.Sum {
				t.Errorf("the pot has %+v, and was given %+v", got, want)
			}
		}
		if a, b := fmt.Sprint(peers[0].heard(lockstep.DelayChanged)), peers[1].heard(lockstep.DelayChanged); a != fmt.Sprint(b) || len(b) != len(delays) {
			t.Errorf("the peers heard %v and %v", a, b)
		}
		tb.checkTwin()
	})
}

func TestHeldInputsArePredictedAndCommandsAreNot(t *testing.T) {
	tb := newTable(t, 1, calm, lockstep.Config{Depth: 10, LastTick: 100})
	tb.input = func(seat int, tick cadence.Tick) ticklite.Input {
		switch {
		case seat == 0 || tick < 30:
			return ticklite.Input{}
		case tick == 30:
			return holding(5, coin.Order(1))
		}
		return holding(5)
	}
	peers := tb.seat(2)
	tb.afterTurn = func(p *peer) {
		if s := p.Sim(); s != nil && potAt(t, s, s.Tick()).Coins > 1 {
			t.Fatalf("tick %d shows the coin twice", s.Tick())
		}
	}
	tb.playTo(100)
	if a, b := peers[0].Status().Rollbacks, peers[1].Status().Rollbacks; a != 1 || b != 0 {
		t.Errorf("there were %d and %d rollbacks: want 1 for the other's one change, and 0", a, b)
	}
}

func TestTheInputDelayIsThreeByDefault(t *testing.T) {
	for setting, want := range map[int]cadence.Tick{0: 3, lockstep.NoDelay: 0, 9: 9} {
		tb := newTable(t, 1, netsim.Conditions{}, lockstep.Config{Delay: setting, Depth: 4})
		var sampled cadence.Tick
		tb.input = func(_ int, tick cadence.Tick) ticklite.Input {
			if sampled++; tick != sampled {
				t.Fatalf("tick %d was sampled in place of %d", tick, sampled)
			}
			return ticklite.Input{}
		}
		p := tb.seat(1)[0]
		tb.playTo(30)
		if got := sampled - p.Status().Tick; got != want {
			t.Errorf("with Delay %d, inputs run %d ticks ahead: want %d", setting, got, want)
		}
	}
}

func TestAPanicOnAMispredictedTickOnlyStalls(t *testing.T) {
	t.Parallel()
	eachSeed(t, 12, func(t *testing.T, seed uint64) {
		tb := newTable(t, seed, netsim.Conditions{Delay: 40 * ms, Jitter: 10 * ms, Loss: 10}, lockstep.Config{Depth: 40, LastTick: 100})
		taps := map[cadence.Tick]ticklite.Input{}
		for tick := cadence.Tick(10); tick < 90; tick += 3 {
			taps[tick] = holding(trigger)
		}
		tb.input = script(0, taps)
		peers := tb.seat(2)
		tb.playTo(100)
		tb.checkTwin()
		if peers[1].Status().Stalls == 0 {
			t.Error("no prediction panicked")
		}
	})
}

func TestAPanicOnAConfirmedTickEndsTheSession(t *testing.T) {
	tb := newTable(t, 1, calm, lockstep.Config{Depth: 8})
	tb.input = script(0, map[cadence.Tick]ticklite.Input{20: holding(trigger), 21: holding(trigger)})
	peers := tb.seat(2)
	tb.run(1000 * ms)
	for _, p := range peers {
		rig.Mentions(t, p.err, "tick 21", "the trigger was held")
		if _, ok := errors.AsType[*ticklite.Error](p.err); !ok || p.Status().Tick != 20 || p.Status().Phase != lockstep.Ended {
			t.Errorf("it ended with %v, as %+v", p.err, p.Status())
		}
	}
}

func TestAMirroredSystemCanPauseAResimulation(t *testing.T) {
	think := func(w *harvester.Window) error {
		return w.Batch(0, func(b *harvester.Batch) {
			for id, p := range pot.All(w) {
				p.Stirred++
				pot.Set(b, id, p)
			}
		})
	}
	tb := newTable(t, 0, netsim.Conditions{Delay: 50 * ms}, lockstep.Config{Players: 2, Depth: 16, LastTick: 80, Game: toy(served("ai", 4, think))})
	inboxes := map[*peer]*harvester.Inbox{}
	for range 2 {
		inbox := new(harvester.Inbox)
		inboxes[tb.admit(tb.join(func(c *lockstep.Config) { c.Game = toy(harvester.System{Name: "ai", Width: 4, Inbox: inbox}) }))] = inbox
	}
	furthest, paused := map[*sim.Sim]cadence.Tick{}, 0
	tb.afterTurn = func(p *peer) {
		if s := p.Sim(); s != nil {
			if furthest[s] = max(furthest[s], s.Tick()); s.Tick() < furthest[s] {
				paused++
			}
		}
		if w := inboxes[p].Poll(); w != nil {
			tb.must(w.Submit(think(w)))
		}
	}
	tb.playTo(80)
	tb.checkTwin()
	if paused == 0 {
		t.Error("no call of Advance ended in the middle of a re-simulation")
	}
	rig.Mentions(t, tb.peers[0].heardOnce(lockstep.Warning).Err, `"ai" has Lag 0`, "set Lag to 16", "Width to 20")
}

func served(name string, width int, think func(*harvester.Window) error) harvester.System {
	return harvester.System{Name: name, Width: width, Run: func(_ context.Context, w *harvester.Window) error { return think(w) }}
}

func TestAPauseStopsEveryoneOnOneTick(t *testing.T) {
	t.Parallel()
	eachSeed(t, 4, func(t *testing.T, seed uint64) {
		tb := newTable(t, seed, rough, lockstep.Config{Depth: int(seed % 2 * 30), Delay: 6})
		tb.frame = 10 * ms
		peers := append(tb.seat(3), tb.admit(tb.join(spectate)))
		tb.playTo(30)
		tb.must(peers[1].Pause())
		tb.run(7000 * ms) // longer than the relay's timeout
		tick := peers[0].heardOnce(lockstep.Paused).Tick
		for _, p := range peers {
			if st := p.Status(); !st.Paused || st.Tick != tick || st.Agreed != tick {
				t.Fatalf("paused at %d, a peer is at %+v", tick, st)
			}
		}
		tb.must(peers[2].Resume())
		tb.until("the word", func() bool { return !peers[0].Status().Paused })
		if now := peers[0].Status().Tick; now > tick+2 {
			t.Errorf("it leapt from %d to %d", tick, now)
		}
		tb.playTo(tick + 30)
		tb.checkTwin()
	})
}
