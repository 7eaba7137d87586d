package lockstep_test

import (
	"slices"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/lockstep"
)

func TestAPauseHoldsEveryoneOnOneTickWhilePeersComeAndGo(t *testing.T) {
	t.Parallel()
	eachSeed(t, 3, func(t *testing.T, seed uint64) {
		h := newHive(t, seed, weather(seed), lockstep.Config{Depth: []int{0, 5, 30}[(seed+seed/3)%3]}, scout(harvester.Wait), queen())
		peers := h.begin(2, 15+cadence.Tick(seed))
		h.must(peers[1].Pause())
		h.until("the pause", func() bool { return peers[0].Status().Paused && peers[1].Status().Paused })
		pause := h.agreeOn(lockstep.Paused, peers...).Tick
		late, _ := h.enter(), h.enter(spectate)
		peers[seed%2].reconnect()
		h.run(2 * h.limits.Timeout)
		for _, p := range h.peers {
			if st := p.Status(); st.Phase != lockstep.Playing || !st.Paused || st.Tick != pause || st.Agreed != pause {
				t.Fatalf("not everyone waits at tick %d\n%v", pause, h)
			}
		}
		h.must(late.Resume())
		h.playOn(30, h.peers...)
		h.check(peers[0], peers[1], late)
	})
}

func TestTheDelayChangesUnderLossWithNoOrderLost(t *testing.T) {
	t.Parallel()
	eachSeed(t, 4, func(t *testing.T, seed uint64) {
		h := newHive(t, seed, weather(seed/2*3), lockstep.Config{Depth: int(seed % 2 * 8)}, scout(harvester.Defer), queen())
		peers := h.begin(3, 5)
		for _, delay := range []int{40, 0, 7, 1} {
			h.must(peers[h.rand.IntN(3)].SetDelay(delay))
			h.until("the new delay", func() bool { return peers[0].Status().Delay == delay })
		}
		late := h.enter()
		h.playOn(20, h.peers...)
		h.check(h.peers...)
		for _, p := range peers[1:] {
			if !slices.EqualFunc(p.heard(lockstep.DelayChanged), peers[0].heard(lockstep.DelayChanged), sameWords) || late.Status().Delay != 1 {
				t.Errorf("the peers differ on the delay\n%v", h)
			}
		}
	})
}

func sameWords(a, b lockstep.Event) bool { return a.String() == b.String() }

// The owner comes back before the relay has missed it, or after, in the same session
// or in a new one.
func TestTheOwnerReconnectsUnderLoss(t *testing.T) {
	t.Parallel()
	eachSeed(t, 8, func(t *testing.T, seed uint64) {
		h := newHive(t, seed, weather(seed/4), lockstep.Config{Depth: int(seed % 3 * 4)}, scout(harvester.Wait), queen())
		peers := h.begin(2, 15+cadence.Tick(seed))
		back, other := peers[0], peers[1]
		back.up.Cut()
		h.run(100*ms + time.Duration(seed%2)*h.limits.Timeout)
		if ticket := back.Status().Ticket; seed/2%2 == 0 {
			back.reconnect()
		} else {
			back.frozen = true
			back = h.enter(func(c *lockstep.Config) { c.Ticket = ticket })
		}
		h.playOn(20, back, other)
		other.Leave()
		h.until("the second leave", other.conn.Done)
		h.playOn(40, back)
		if offline := h.check(back); back.Status().Seat != 0 || scouted(offline).Windows != int64(offline.Tick()-5)/12 {
			t.Errorf("the seat is another, or a window was lost or doubled\n%v", h)
		}
	})
}

// upset does one thing at random to the room. It never takes out the last player.
func (h *hive) upset(live []*peer) []*peer {
	p := live[h.rand.IntN(len(live))]
	spare := slices.ContainsFunc(live, func(other *peer) bool {
		return other != p && other.Status().Phase == lockstep.Playing && other.Status().Seat != lockstep.NoSeat && other.conn.Refusal() == nil
	})
	switch act := h.rand.IntN(9); {
	case act == 0:
		_ = p.Pause() // it is refused from one that is not playing
	case act <= 2:
		_ = p.Resume()
	case act == 3:
		_ = p.SetDelay(h.rand.IntN(11))
	case act == 4 && len(live) < 4:
		live = append(live, h.enter(func(c *lockstep.Config) { c.Spectate = h.rand.IntN(3) == 0 }))
	case !spare || p.Status().Phase == lockstep.Connecting:
	case act == 5 || act == 6:
		p.up.Cut()
		p.reconnect()
	case act >= 7:
		if p.frozen = act == 7; !p.frozen {
			p.Leave()
		}
		live = slices.DeleteFunc(live, func(other *peer) bool { return other == p })
	}
	return live
}

func TestARoomOutlastsRandomUpsets(t *testing.T) {
	t.Parallel()
	eachSeed(t, 12, func(t *testing.T, seed uint64) {
		h := newHive(t, seed, weather(seed), lockstep.Config{Depth: []int{0, 3, 12, 30}[seed%4]}, scout(harvester.Late(seed/4%3)), queen())
		h.think = 100 * ms
		live, turnedAway := h.begin(3, 1), func(p *peer) bool { return len(p.heard(lockstep.Refused)) > 0 && p.Sim() == nil }
		for range 30 {
			h.run(time.Duration(h.rand.IntN(30)) * h.frame)
			live = h.upset(slices.DeleteFunc(live, turnedAway))
		}
		h.run(h.outage())
		live = slices.DeleteFunc(live, turnedAway)
		players := slices.DeleteFunc(slices.Clone(live), func(p *peer) bool { return p.Status().Seat == lockstep.NoSeat })
		h.until("a player", func() bool { return players[0].err != nil || players[0].Resume() == nil })
		h.playOn(30, live...)
		h.check(players...)
	})
}
