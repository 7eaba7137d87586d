package lockstep_test

import (
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/netsim"
	"github.com/shadowtick/shadowtick/lockstep"
)

// The relay chooses the ticks, so peers come and go until both the save and the
// stamp have fallen on each tick of the systems' windows.
func TestAPeerJoinsAtEveryTickOfAWindow(t *testing.T) {
	t.Parallel()
	eachSeed(t, 3, func(t *testing.T, seed uint64) {
		const width = 8
		owned := scout([]harvester.Late{harvester.Wait, harvester.Defer}[seed%2])
		owned.Width = width
		path := weather(seed)
		path.Delay, path.Jitter = 5*ms, path.Jitter/2 // so that ticks are agreed one by one
		h := newHive(t, seed, path, lockstep.Config{Depth: int(seed / 2 % 2 * 6)}, queen(), owned)
		h.think = 10 * ms
		first := h.begin(2, 1)
		saves, stamps := map[cadence.Tick]bool{}, map[cadence.Tick]bool{}
		for len(saves) < width || len(stamps) < width {
			if len(h.peers) > 200 {
				t.Fatalf("saves fell only on %v, and stamps on %v", saves, stamps)
			}
			turn := cadence.Tick(len(h.peers) % width)
			h.until("the next tick to join on", func() bool { return first[0].Status().Tick%width == turn })
			late := h.enter()
			h.playOn(width, first[0], first[1], late)
			joins := late.heard(lockstep.Joined)
			saves[late.heardOnce(lockstep.Started).Tick%width], stamps[joins[len(joins)-1].Tick%width] = true, true
			late.Leave()
			h.until("the goodbye", late.conn.Done)
			late.frozen = true
		}
		h.playOn(2, first...)
		h.check(first...)
	})
}

// narrow takes over half a second to carry a hive's save with ballast.
func narrow(seed uint64) netsim.Conditions {
	path := weather(seed)
	path.Rate = 60_000
	return path
}

const ballast = 3000

func TestThingsSpawnDuringTheTransfer(t *testing.T) {
	t.Parallel()
	eachSeed(t, 3, func(t *testing.T, seed uint64) {
		h := newHive(t, seed, narrow(seed), lockstep.Config{Depth: int(seed % 2 * 8)}, queen(), scout(harvester.Defer))
		h.ballast, h.bodies, h.limits.Timeout = ballast, true, 5*time.Second
		first := h.begin(2, 10+cadence.Tick(seed))
		late := h.enter()
		h.run(time.Duration(seed%4) * 300 * ms)
		later, watcher := h.enter(), h.enter(spectate)
		h.until("the save", func() bool { return late.Sim() != nil })
		if passed := first[0].Status().Confirmed - late.heardOnce(lockstep.Started).Tick; passed < 20 {
			t.Fatalf("only %d ticks passed during the transfer", passed)
		}
		h.playOn(20, h.peers...)
		h.check(first[0], first[1], late, later)
		if len(watcher.hashes) < 20 || len(first[0].heard(lockstep.Left)) > 0 {
			t.Errorf("the spectator saw too little, or somebody left\n%v", h)
		}
	})
}

func TestTheSavesProviderLeavesMidTransfer(t *testing.T) {
	t.Parallel()
	eachSeed(t, 6, func(t *testing.T, seed uint64) {
		h := newHive(t, seed, narrow(seed), lockstep.Config{Depth: 6}, queen(), scout(harvester.Late(seed/2%3)))
		h.ballast, h.limits.Timeout = ballast, 5*time.Second
		first := h.begin(2, 20)
		sent := func(p *peer) int64 { return p.up.Sent().Bytes }
		gap := sent(first[0]) - sent(first[1])
		late := h.enter()
		h.until("a part of the save", func() bool {
			more := sent(first[0]) - sent(first[1]) - gap
			return max(more, -more) > 3*ballast
		})
		provider, other := first[0], first[1]
		if sent(first[0])-sent(first[1]) < gap {
			provider, other = other, provider
		}
		if provider.frozen = seed%2 == 0; !provider.frozen {
			provider.Leave()
		}
		h.playOn(30, other, late)
		h.check(other, late)
		if stats := h.relay.Stats(); stats.FailedSaves != 1 {
			t.Errorf("the first save did not fail: %+v", stats)
		}
	})
}

func TestAJoinerOutlivesEveryOtherPlayer(t *testing.T) {
	t.Parallel()
	eachSeed(t, 6, func(t *testing.T, seed uint64) {
		h := newHive(t, seed, weather(seed), lockstep.Config{Depth: int(seed % 2 * 6)}, queen(), scout(harvester.Wait))
		first := h.begin(1, 20+cadence.Tick(seed))[0]
		late := h.enter()
		h.until("the save", func() bool { return late.Sim() != nil })
		if first.frozen = seed%4 < 2; !first.frozen {
			first.Leave()
		}
		h.until("the leave", func() bool { return len(late.heard(lockstep.Left)) > 0 })
		h.playOn(40, late)
		if h.check(late); h.blocksAfter(late.heardOnce(lockstep.Left).Tick) < 2 {
			t.Errorf("the system did not carry on\n%v", h)
		}
	})
}
