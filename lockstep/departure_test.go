package lockstep_test

import (
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/lockstep"
)

// checkHandOver wants the peers that stay to name one heir to seat 0's system, who
// starts from the memory of the last block and goes on issuing them.
func (h *hive) checkHandOver(rest ...*peer) {
	h.t.Helper()
	h.agreeOn(lockstep.Left, rest...)
	var last lockstep.Event
	for i, p := range rest {
		events := p.heard(lockstep.HandedOver)
		if len(events) != 2 || events[0].Seat != 0 || i > 0 && events[1].String() != last.String() {
			h.t.Fatalf("the hand-overs are %v\n%v", events, h)
		}
		last = events[1]
	}
	offline, seen := h.check(rest...), h.brains[h.peers[last.Seat]][0].seen
	if len(seen) == 0 || seen[0].Break != harvester.HandedOver || h.blocksAfter(last.Tick) < 2 {
		h.t.Fatalf("the heir saw %+v, and issued %d blocks\n%v", seen, h.blocksAfter(last.Tick), h)
	}
	if system := h.config.Game.Systems[0]; system.Late == harvester.Wait {
		width, offset := cadence.Tick(system.Width), cadence.Tick(system.Offset)
		if seen[0].tick != last.Tick-width || seen[0].memory != uint64((seen[0].tick-offset)/width) ||
			scouted(offline).Windows != int64((offline.Tick()-offset)/width) {
			h.t.Errorf("a window was lost or doubled at tick %d: the heir saw %+v", last.Tick, seen[0])
		}
	}
}

// The seeds put the leave on each tick of a window, under each policy.
func TestTheOwnerLeavesMidWindow(t *testing.T) {
	t.Parallel()
	eachSeed(t, 36, func(t *testing.T, seed uint64) {
		system := scout(harvester.Late(seed % 3))
		path := weather(seed / 3)
		if system.Late == harvester.Drop {
			path.Delay /= 4 // or no view is confirmed in time
		}
		h := newHive(t, seed, path, lockstep.Config{Depth: []int{0, 4, 20, 4}[seed%4]}, system, queen())
		peers := h.begin(3, 17)
		owner := peers[0]
		h.until("the tick to leave on", func() bool { return owner.Status().Tick >= 41+cadence.Tick(seed/3%12) })
		if owner.frozen = seed%2 == 0; !owner.frozen {
			owner.Leave()
		}
		h.until("the leave", func() bool { return len(peers[1].heard(lockstep.Left)) > 0 })
		h.playOn(72, peers[1:]...)
		h.checkHandOver(peers[1:]...)
	})
}

// The window is as slow on every peer, so removing its owner would cure nothing.
func TestASlowOwnedWindowCostsBlocksAndNoPlayer(t *testing.T) {
	t.Parallel()
	eachSeed(t, 3, func(t *testing.T, seed uint64) {
		h := newHive(t, seed, weather(seed), lockstep.Config{Depth: int(seed % 2 * 8)}, scout(harvester.Wait))
		peers := h.begin(2, 20)
		hung := h.brains[peers[0]][0]
		h.until("the next window", func() bool { return hung.open == nil })
		hung.stuck, h.brains[peers[1]][0].stuck = true, true
		h.run(h.limits.Timeout * 3 / 2)
		warning := peers[0].heardOnce(lockstep.Warning)
		rig.Mentions(t, warning.Err, `"scout"`, "500ms", "Defer")
		if warning.Tick != hung.open.Due() || hung.open.Context().Err() == nil || h.blocksAfter(warning.Tick-1) > 0 {
			t.Errorf("the window of tick %d was not given up\n%v", hung.open.Due(), h)
		}
		hung.stuck = false
		h.playOn(48, peers...)
		h.check(peers...)
		if len(peers[1].heard(lockstep.Left)) > 0 || h.blocksAfter(warning.Tick) < 2 || h.waits[peers[1]].longest >= h.limits.Timeout {
			t.Errorf("the room did not carry on\n%v", h)
		}
		peers[0].heardOnce(lockstep.Warning)
	})
}

func TestTheOwnerLeavesWhilePaused(t *testing.T) {
	t.Parallel()
	eachSeed(t, 8, func(t *testing.T, seed uint64) {
		h := newHive(t, seed, weather(seed), lockstep.Config{Depth: int(seed / 2 % 2 * 8)}, scout(harvester.Late(seed/4%2*2)), queen())
		peers := h.begin(3, 20+cadence.Tick(seed))
		owner, rest := peers[0], peers[1:]
		h.must(owner.Pause())
		h.until("the pause", func() bool { return rest[0].Status().Paused })
		h.run(time.Duration(seed%3) * 100 * ms)
		if owner.frozen = seed%2 == 0; !owner.frozen {
			owner.Leave()
		}
		h.run(3 * h.limits.Timeout)
		pause := h.agreeOn(lockstep.Paused, rest...).Tick
		for _, p := range rest {
			if st := p.Status(); st.Tick != pause || st.Agreed != pause {
				t.Fatalf("the pause is not at tick %d\n%v", pause, h)
			}
		}
		h.must(rest[1].Resume())
		h.playOn(60, rest...)
		h.checkHandOver(rest...)
	})
}

func TestTheHeirVanishesWithTheOwner(t *testing.T) {
	t.Parallel()
	eachSeed(t, 4, func(t *testing.T, seed uint64) {
		h := newHive(t, seed, weather(seed), lockstep.Config{Depth: int(seed % 2 * 8)}, scout(harvester.Wait))
		peers := h.begin(4, 20+cadence.Tick(seed))
		peers[0].frozen = true
		h.run(time.Duration(seed%4) * h.limits.Timeout / 2)
		peers[1].frozen = true
		h.until("both leaves", func() bool { return len(peers[2].heard(lockstep.Left)) > 1 })
		h.playOn(40, peers[2:]...)
		if offline := h.check(peers[2:]...); scouted(offline).Windows != int64(offline.Tick()-5)/12 {
			t.Errorf("a window was lost or doubled\n%v", h)
		}
	})
}

// outage is the longest that a peer's failure may hold up the rest: the timeout, and
// the few round trips that it takes to be noticed and told.
func (h *hive) outage() time.Duration { return h.limits.Timeout + 10*h.path.Delay + 100*ms }

func TestAPeerThatFailsLeavesOnOneTickWithinTheTimeout(t *testing.T) {
	t.Parallel()
	for name, fail := range map[string]func(*peer){
		"it vanishes":       func(p *peer) { p.frozen = true },
		"it is cut off":     func(p *peer) { p.up.Cut() },
		"it stops reading":  func(p *peer) { p.deaf = true },
		"it stops stepping": func(p *peer) { p.idle = true },
	} {
		t.Run(name, func(t *testing.T) {
			eachSeed(t, 4, func(t *testing.T, seed uint64) {
				h := newHive(t, seed, weather(seed), lockstep.Config{Depth: []int{0, 5, 40}[(seed+seed/3)%3]}, scout(harvester.Wait), queen())
				peers := h.begin(3, 15+cadence.Tick(seed))
				failed, rest := peers[seed%2*2], peers[1-seed%2:3-seed%2]
				fail(failed)
				h.until("the leave", func() bool { return len(rest[0].heard(lockstep.Left)) > 0 })
				h.playOn(30, rest...)
				if h.check(rest...); h.agreeOn(lockstep.Left, rest...).Seat != failed.Status().Seat {
					t.Errorf("another was blamed\n%v", h)
				}
				for _, p := range rest {
					if waited := h.waits[p].longest; waited > h.outage() {
						t.Errorf("seat %d was held up for %v", p.Status().Seat, waited)
					}
				}
			})
		})
	}
}

func TestASpectatorOrJoinerThatStopsReadingHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	eachSeed(t, 3, func(t *testing.T, seed uint64) {
		h := newHive(t, seed, weather(seed), lockstep.Config{Depth: 6}, queen())
		peers := h.begin(2, 10)
		watcher := h.enter(spectate)
		h.playOn(5, watcher)
		late := h.admit(h.enter())
		h.until("the save", func() bool { return late.Sim() != nil })
		watcher.deaf, late.deaf = true, true
		h.until("their removal", func() bool { return watcher.conn.Refusal() != nil && late.conn.Refusal() != nil })
		h.playOn(10, peers...)
		h.check(peers...)
		// The joiner may have been stamped in just as it stopped.
		limit := h.outage() - h.limits.Timeout
		if len(peers[0].heard(lockstep.Joined)) > 0 {
			limit = h.outage()
		}
		if waited := h.waits[peers[0]].longest; waited > limit {
			t.Errorf("a player was held up for %v\n%v", waited, h)
		}
	})
}
