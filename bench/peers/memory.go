package main

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
)

// liveMegabytes collects twice, since a sync.Pool outlasts one collection.
func liveMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// settle waits until no system is thinking.
func settle(game *sim.Sim) {
	for slices.ContainsFunc(game.Stats(), func(s harvester.Stats) bool { return s.Open > 0 }) {
		runtime.Gosched()
	}
}

func memoryRows() []row {
	return []row{
		{"Megabytes for 10,000 moving bodies and their history", atMost(100, 50), func(t *trial) result {
			before := liveMegabytes()
			t.start(swarm.config(t), 10*rate)
			return result{liveMegabytes() - before, "live heap, after 10 s of play"}
		}},
		{"That memory at the end of a soak, over that at its middle", atMost(1.02, 1), func(t *trial) result {
			before := liveMegabytes()
			game, half := t.start(swarm.config(t), 10*rate), (t.soak+1)/2
			first := liveMegabytes() - before
			steps(game, half)
			middle := liveMegabytes() - before
			steps(game, half)
			last := liveMegabytes() - before
			return result{last / middle, fmt.Sprintf("%s, %s and %s MB over %d ticks", figure(first), figure(middle), figure(last), 2*half)}
		}},
		allocations("the swarm", swarm.config),
		allocations("the pile", pile.config),
		allocations("100,000 ticklites", func(t *trial) sim.Config { return healers(t.of(manyTicklites)) }),
	}
}

// allocations counts them in ticks that are taken again after a rollback. Those
// are sure to be steady, where a new tick may need more room than any before it.
func allocations(what string, config func(*trial) sim.Config) row {
	return row{"Allocations in steady ticks of " + what, atMost(0, 0), func(t *trial) result {
		game := t.start(config(t), 10*rate)
		count := func() uint64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			steps(game, turnTicks)
			runtime.ReadMemStats(&after)
			return after.Mallocs - before.Mallocs
		}
		var fresh, steady uint64
		for range t.turns {
			fresh += count()
			check(game.Rollback(game.Tick() - turnTicks))
			steady += count()
		}
		return result{float64(steady), fmt.Sprintf("in all of %d ticks; %d when they were new", t.turns*turnTicks, fresh)}
	}}
}
