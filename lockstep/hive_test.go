package lockstep_test

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/netsim"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// The hive is the toy game with things that come and go: a bee for each player who
// is present, and an egg for each coin and each block, which soon hatches.
var (
	bees    = attributes.Define[int32]("bee")
	eggs    = attributes.Define[uint64]("egg")
	laid    = attributes.DefineGlobal[int64]("laid")
	hatched = attributes.DefineGlobal[int64]("hatched")
	// comb is ballast, for a save that takes a while to send.
	comb    = attributes.DefineGlobal[plain.List[uint64]]("comb")
	keepers = ticklite.Define[keeper]("keeper")
	timers  = ticklite.Define[hatch]("hatch", ticklite.Once(), ticklite.Offset(9))
)

const hiveSeats = 4

// keeper gives bees bodies only where a scenario asks, since they are slow to step.
type keeper struct{ Bodies bool }

func (*keeper) Calculate(*ticklite.View) {}

func (k *keeper) Apply(w *ticklite.Writer) {
	for seat := range int32(hiveSeats) {
		switch now, before := ticklite.Present(w, int(seat)); {
		case now && !before:
			id := w.Spawn()
			if bees.Set(w, id, seat); k.Bodies {
				physics.AddBody(w, id, physics.BodyDef{Position: fixed.V(int(seat), 0), Velocity: fixed.V(0, 1)}, physics.Circle(fixed.One))
			}
		case before && !now:
			for id, owner := range bees.All(w) {
				if owner == seat {
					w.Despawn(id)
				}
			}
		}
	}
	for _, worth := range coin.All(w) {
		id := w.Spawn()
		eggs.Set(w, id, uint64(worth))
		timers.Add(w, hatch{}, ticklite.Owner(id))
		attributes.AddGlobal(w, laid, 1)
	}
}

type hatch struct{}

func (*hatch) Calculate(*ticklite.View) {}

func (*hatch) Apply(w *ticklite.Writer) {
	attributes.AddGlobal(w, hatched, 1)
	w.Despawn(w.Owner())
}

// lay is every system's block. Its egg depends on the whole view, and on a whim.
func lay(w *harvester.Window, whim uint64) error {
	return w.Batch(0, func(b *harvester.Batch) {
		id := b.Spawn()
		eggs.Set(b, id, w.Hash()^whim)
		timers.Add(b, hatch{}, ticklite.Owner(id))
		attributes.AddGlobal(b, laid, 1)
	})
}

// hive is a table whose peers serve their systems on the simulated clock.
type hive struct {
	*table
	rand *rand.Rand
	// think is the longest that a window takes, and ballast the words in the comb.
	think   time.Duration
	ballast int
	bodies  bool
	brains  map[*peer][]*brain
	// waits holds the longest time for which each peer has confirmed nothing.
	waits map[*peer]*wait
}

type wait struct {
	tick           cadence.Tick
	since, longest time.Duration
}

// brain is one peer's copy of one system. An owned one remembers how many windows it
// has finished.
type brain struct {
	harvester.Inbox
	owned  bool
	stuck  bool // it takes a window and does not finish
	open   *harvester.Window
	ready  time.Duration
	memory uint64
	seen   []sighting
}

type sighting struct {
	tick   cadence.Tick
	hash   uint64
	memory uint64
	harvester.Report
}

// newHive sets a table at 60 Hz, with a relay that waits for a second.
func newHive(t *testing.T, seed uint64, path netsim.Conditions, config lockstep.Config, systems ...harvester.System) *hive {
	h := &hive{rand: rand.New(rand.NewPCG(seed, 1)), think: 30 * ms, brains: map[*peer][]*brain{}, waits: map[*peer]*wait{}}
	for i := range systems {
		systems[i].Run = func(_ context.Context, w *harvester.Window) error { return lay(w, 0) } // for the twin
	}
	config.Game, config.Seats = toy(systems...), hiveSeats
	setup := config.Game.Setup
	config.Game.Rate = 60
	config.Game.Definitions = append(config.Game.Definitions, bees, eggs, laid, hatched, comb, keepers, timers)
	config.Game.Setup = func(w *ticklite.Writer) {
		setup(w)
		keepers.Add(w, keeper{h.bodies})
		words, r := make([]uint64, h.ballast), fixed.NewRand(seed, 0, 0)
		for i := range words {
			words[i] = r.Uint64()
		}
		comb.Set(w, plain.ListOf(words...))
	}
	h.table = newTable(t, seed, path, config)
	h.frame, h.limits.Timeout, h.afterTurn = 8*ms, time.Second, h.serve
	return h
}

func (h *hive) tryEnter(changes ...func(*lockstep.Config)) (*peer, error) {
	var brains []*brain
	p, err := h.tryJoin(append(changes, func(c *lockstep.Config) {
		c.Game.Systems = slices.Clone(c.Game.Systems)
		for i := range c.Game.Systems {
			system := &c.Game.Systems[i]
			b := &brain{owned: system.Mode == harvester.Owned}
			if system.Run, system.Inbox, brains = nil, &b.Inbox, append(brains, b); b.owned {
				system.Snapshot, system.Restore = b.snapshot, b.restore
			}
		}
	})...)
	if err == nil {
		h.brains[p], h.waits[p] = brains, new(wait)
	}
	return p, err
}

func (h *hive) enter(changes ...func(*lockstep.Config)) *peer {
	h.t.Helper()
	p, err := h.tryEnter(changes...)
	h.must(err)
	return p
}

// begin seats the first players, so that the nth has seat n, and plays up to a tick.
func (h *hive) begin(players int, tick cadence.Tick) []*peer {
	h.t.Helper()
	h.config.Players = players
	for range players {
		h.admit(h.enter())
	}
	h.playTo(tick)
	return slices.Clone(h.peers)
}

func (b *brain) snapshot() ([]byte, error) { return binary.AppendUvarint(nil, b.memory), nil }

func (b *brain) restore(saved []byte) error {
	b.memory, _ = binary.Uvarint(saved)
	return nil
}

func (h *hive) serve(p *peer) {
	now, w := h.net.Now(), h.waits[p]
	if confirmed := p.Status().Confirmed; confirmed != w.tick || confirmed == 0 {
		w.tick, w.since = confirmed, now
	}
	w.longest = max(w.longest, now-w.since)
	for _, b := range h.brains[p] {
		if b.open == nil {
			if b.open = b.Poll(); b.open == nil {
				continue
			}
			b.ready = now + time.Duration(h.rand.Int64N(int64(h.think)+1))
			b.seen = append(b.seen, sighting{b.open.Tick(), b.open.Hash(), b.memory, b.open.Report()})
		}
		if b.stuck || now < b.ready && b.open.Context().Err() == nil {
			continue
		}
		var whim uint64
		if b.owned {
			whim, b.memory = h.rand.Uint64(), b.memory+1
		}
		_, b.open = b.open.Submit(lay(b.open, whim)), nil // it may no longer be wanted
	}
}

// playOn runs until some peers are all playing, and then for so many ticks more.
func (h *hive) playOn(ticks cadence.Tick, peers ...*peer) {
	h.t.Helper()
	h.until("everyone to play", func() bool {
		return !slices.ContainsFunc(peers, func(p *peer) bool { return p.err == nil && p.Status().Phase != lockstep.Playing })
	})
	var now cadence.Tick
	for _, p := range peers {
		now = max(now, p.Status().Tick)
		for _, e := range p.events {
			now = max(now, e.Tick)
		}
	}
	h.playTo(now+ticks, peers...)
}

// check compares every confirmed hash with an offline run, and takes a census of
// that: a bee for each of these players and no other, and every egg once.
func (h *hive) check(players ...*peer) *sim.Sim {
	h.t.Helper()
	h.checkCalm()
	offline := h.checkTwin()
	view := rig.Pin(h.t, offline)
	var want, got []int
	for _, p := range players {
		want = append(want, p.Status().Seat)
	}
	for _, seat := range bees.All(view) {
		got = append(got, int(seat))
	}
	if slices.Sort(want); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
		h.t.Errorf("seats %v have bees, want %v\n%v", got, want, h)
	}
	sources, accounted := potAt(h.t, offline, offline.Tick()).Coins, hatched.Get(view)
	for _, stats := range offline.Stats() {
		sources += stats.Windows
	}
	for range eggs.All(view) {
		accounted++
	}
	if sources == 0 || laid.Get(view) != sources || accounted != sources {
		h.t.Errorf("%d coins and blocks laid %d eggs, of which %d are accounted for", sources, laid.Get(view), accounted)
	}
	for p, brains := range h.brains {
		for _, b := range brains {
			for _, s := range b.seen {
				if hash, ok := p.hashes[s.tick]; b.owned && ok && hash != s.hash {
					h.t.Errorf("seat %d ran an owned system on a prediction of tick %d", p.Status().Seat, s.tick)
				}
			}
		}
	}
	return offline
}

// agreeOn returns the one event of a kind that each of some peers has heard, alike.
func (h *hive) agreeOn(kind lockstep.EventKind, peers ...*peer) lockstep.Event {
	h.t.Helper()
	first := peers[0].heardOnce(kind)
	for _, p := range peers[1:] {
		if e := p.heardOnce(kind); e.String() != first.String() {
			h.t.Fatalf("one peer heard %q, and another %q", first, e)
		}
	}
	return first
}

// blocksAfter counts the owned systems' final blocks for later ticks.
func (h *hive) blocksAfter(tick cadence.Tick) (count int) {
	for due, verdicts := range h.twin.verdicts {
		if due > tick {
			count += len(verdicts)
		}
	}
	return count
}

// weather returns a path by the seed: clean, lossy, or lossy under a reliable transport.
func weather(seed uint64) netsim.Conditions {
	return []netsim.Conditions{
		{Delay: 30 * ms, Jitter: 15 * ms, Loss: 25, Duplicate: 5, Reorder: 5},
		{Delay: 10 * ms},
		{Delay: 25 * ms, Jitter: 10 * ms, Loss: 10, Reliable: true},
	}[seed%3]
}

// queen is mirrored, and scout is owned.
func queen() harvester.System { return harvester.System{Name: "queen", Width: 8, Lag: 2, Offset: 3} }

func scout(late harvester.Late) harvester.System {
	return harvester.System{Name: "scout", Width: 12, Lag: 1, Offset: 5, Mode: harvester.Owned, Late: late}
}

// scouted returns the scout's figures, which come last by name.
func scouted(s *sim.Sim) harvester.Stats { return s.Stats()[len(s.Stats())-1] }
