package lockstep_test

import (
	"fmt"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/lockstep"
)

type mix struct {
	delay, depth int
	system       harvester.System
}

func (m mix) String() string {
	s := m.system
	return fmt.Sprintf("delay %d depth %d width %d lag %d %s %s", m.delay, m.depth, s.Width, s.Lag,
		[]string{"mirrored", "owned"}[s.Mode], []string{"wait", "drop", "defer"}[s.Late])
}

func mixes() (all []mix) {
	for _, delay := range []int{0, 3, 9} {
		for _, depth := range []int{0, 2, 10} {
			for _, window := range [][2]int{{1, 0}, {4, 0}, {4, 3}, {16, 0}, {16, 6}, {16, 15}} {
				for _, mode := range []harvester.Mode{harvester.Mirrored, harvester.Owned} {
					for late := range harvester.Defer + 1 {
						all = append(all, mix{delay, depth, harvester.System{Name: "ai", Width: window[0], Lag: window[1], Mode: mode, Late: late}})
					}
				}
			}
		}
	}
	return all
}

// refusal returns the words with which a mix must be refused, or none.
func (m mix) refusal() []string {
	switch s := m.system; {
	case s.Mode == harvester.Mirrored && s.Late != harvester.Wait:
		return []string{"a mirrored system cannot be dropped or deferred"}
	case s.Mode == harvester.Owned && s.Late != harvester.Defer && s.Width <= s.Lag+m.delay:
		return []string{`"ai" has no budget`, fmt.Sprint("Width to ", s.Lag+m.delay+1)}
	}
	return nil
}

func TestEveryMixRunsOrIsRefused(t *testing.T) {
	t.Parallel()
	eachSeed(t, 1, func(t *testing.T, seed uint64) {
		for i, m := range mixes() {
			if !testing.Short() || i%5 == 0 {
				t.Run(m.String(), func(t *testing.T) { m.play(t, seed<<16|uint64(i/6+i)) })
			}
		}
	})
}

// play runs a mix through a hand-over.
func (m mix) play(t *testing.T, seed uint64) {
	config := lockstep.Config{Delay: m.delay, Depth: m.depth}
	if m.delay == 0 {
		config.Delay = lockstep.NoDelay
	}
	m.system.Offset = int(seed) % m.system.Width
	h := newHive(t, seed, weather(seed), config, m.system)
	if words := m.refusal(); words != nil {
		_, err := h.tryEnter()
		rig.Mentions(t, err, words...)
		return
	}
	peers := h.begin(2, 34)
	peers[0].Leave()
	h.until("the leave", func() bool { return len(peers[1].heard(lockstep.Left)) > 0 })
	h.playOn(40, peers[1])
	offline := h.check(peers[1])

	blocks := offline.Stats()[0].Windows
	expiries := int64((offline.Tick() - cadence.Tick(m.system.Offset)) / cadence.Tick(m.system.Width))
	switch dropped := peers[0].Sim().Stats()[0].Dropped + peers[1].Sim().Stats()[0].Dropped; {
	case m.system.Late == harvester.Wait && blocks != expiries:
		t.Errorf("%d of %d windows gave a block", blocks, expiries)
	case m.system.Late == harvester.Drop && blocks+dropped < expiries:
		t.Errorf("of %d windows, %d gave a block and %d count as dropped", expiries, blocks, dropped)
	case m.system.Late == harvester.Defer && blocks == 0:
		t.Errorf("no block came in %d windows", expiries)
	}
}

func TestADelayThatLeavesNoBudgetIsRefusedInPlay(t *testing.T) {
	t.Parallel()
	h := newHive(t, 0, weather(0), lockstep.Config{}, scout(harvester.Wait))
	peers := h.begin(2, 10)
	rig.Mentions(t, peers[1].SetDelay(11), `"scout" has no budget`, "Width to 13")
	h.must(peers[1].SetDelay(10))
	h.playTo(60)
	if h.check(peers...); h.agreeOn(lockstep.DelayChanged, peers...).Delay != 10 {
		t.Error("the refused delay was sent")
	}
}
