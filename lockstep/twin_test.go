package lockstep_test

import (
	"maps"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

type seatTick struct {
	seat int
	tick cadence.Tick
}

type given struct {
	seatTick
	input ticklite.Input
}

// twin gathers what an offline run of a table's game needs besides the inputs that
// the players gave: the stamps as the events told them, and the final verdicts.
type twin struct {
	joined, left map[seatTick]bool
	verdicts     map[cadence.Tick][]harvester.Verdict
}

func newTwin() twin {
	return twin{map[seatTick]bool{}, map[seatTick]bool{}, map[cadence.Tick][]harvester.Verdict{}}
}

func (w *twin) hear(p *peer, e lockstep.Event) {
	switch e.Kind {
	case lockstep.Joined:
		w.joined[seatTick{e.Seat, e.Tick}] = true
	case lockstep.Left:
		w.left[seatTick{e.Seat, e.Tick}] = true
	case lockstep.Started:
		w.watch(p)
	case lockstep.Resynced:
		p.stints = append(p.stints, nil)
	default:
	}
}

// watch notes each of a peer's ticks as it becomes final.
func (w *twin) watch(p *peer) {
	var final cadence.Tick
	steps := map[cadence.Tick]sim.Progress{}
	p.Sim().Watch(func(now sim.Progress) {
		switch now.Cause {
		case sim.Watching, sim.Loaded:
			final, p.hashes[now.Tick] = now.Tick, now.Hash
			maps.DeleteFunc(p.hashes, func(tick cadence.Tick, _ uint64) bool { return tick > final })
		case sim.Stepped:
			steps[now.Tick] = sim.Progress{Hash: now.Hash, Verdicts: slices.Clone(now.Verdicts)}
		default:
		}
		for ; final < now.Final; final++ {
			step := steps[final+1]
			if p.hashes[final+1] = step.Hash; len(step.Verdicts) > 0 {
				w.verdicts[final+1] = step.Verdicts
			}
			delete(steps, final+1)
		}
	})
}

// inputs returns those that should act. A player's orders from its leave on go into
// its first input after it is back.
func (w *twin) inputs(peers []*peer) map[seatTick]ticklite.Input {
	inputs := map[seatTick]ticklite.Input{}
	for _, p := range peers {
		var owed []ticklite.Order
		for _, stint := range p.stints {
			gone := false
			for _, g := range stint {
				owed = append(owed, g.input.Orders...)
				if gone = gone || w.left[g.seatTick]; !gone {
					inputs[g.seatTick], owed = ticklite.Input{Held: g.input.Held, Orders: owed}, nil
				}
			}
		}
	}
	return inputs
}

// checkTwin runs the table's game offline, as far as any trusted peer has confirmed.
// Every hash that one has confirmed must be the same. It returns that simulation.
func (tb *table) checkTwin() *sim.Sim {
	tb.t.Helper()
	w, config := &tb.twin, tb.config.Game
	config.Follower = true
	offline := rig.New(tb.t, config)
	var last cadence.Tick
	var inputs []ticklite.Input
	for _, p := range tb.peers {
		if st := p.Status(); p.trusted && st.Confirmed > last {
			last, inputs = st.Confirmed, make([]ticklite.Input, st.Seats)
		}
	}
	if last == 0 {
		tb.t.Fatalf("no tick was confirmed\n%v", tb)
	}
	acting := w.inputs(tb.peers)
	for tick := cadence.Tick(1); tick <= last; tick++ {
		for seat := range inputs {
			at := seatTick{seat, tick}
			input, given := acting[at]
			present := tick == 1 && given || tick > 1 && !inputs[seat].Absent
			switch {
			case w.left[at] || !present && !w.joined[at]:
				input = ticklite.Input{Absent: true}
			case !given:
				tb.t.Fatalf("tick %d is confirmed, and seat %d never gave its input\n%v", tick, seat, tb)
			}
			inputs[seat] = input
		}
		for _, verdict := range w.verdicts[tick] {
			tb.must(offline.Accept(verdict))
		}
		tb.must(offline.StepWait(tb.t.Context(), inputs...))
		for i, p := range tb.peers {
			if hash, ok := p.hashes[tick]; ok && p.trusted && hash != offline.Hash() {
				tb.t.Fatalf("peer %d confirmed %016x at tick %d, and the offline run has %016x\n%v", i, hash, tick, offline.Hash(), tb)
			}
		}
	}
	return offline
}

// checkCalm fails if any peer has heard of a desync.
func (tb *table) checkCalm() {
	tb.t.Helper()
	for _, p := range tb.peers {
		if len(p.heard(lockstep.Desynced)) > 0 {
			tb.t.Fatalf("a desync was reported\n%v", tb)
		}
	}
}
