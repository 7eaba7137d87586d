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
	for slices.ContainsFunc(game.Systems(), func(s harvester.Stats) bool { return s.Open > 0 }) {
		runtime.Gosched()
	}
}

func memoryRows() []row {
	return []row{
		{"Megabytes for 10,000 moving bodies and their history", atMost(100, 50), func(t *trial) result {
			const samples = 10
			before := liveMegabytes()
			game := t.start(swarm.config(t), swarm.warmUp)
			var held []float64
			for range samples {
				steps(game, t.soak/samples)
				held = append(held, liveMegabytes()-before)
			}
			return result{slices.Max(held), fmt.Sprintf("%s after a tenth of %d ticks, %s after half and %s after all",
				figure(held[0]), t.soak, figure(held[samples/2-1]), figure(held[samples-1]))}
		}},
		allocations("the swarm", swarm.config),
		allocations("the pile", pile.config),
		allocations("100,000 ticklites", func(t *trial) sim.Config { return healers(t.of(manyTicklites)) }),
	}
}

// allocations reports the median tick. A tick in which the state is larger than
// ever before is not steady, so the detail counts those that allocate at all.
func allocations(what string, config func(*trial) sim.Config) row {
	return row{"Allocations in a steady tick of " + what, atMost(0, 0), func(t *trial) result {
		game := t.start(config(t), 10*rate)
		counts, growing := make([]float64, t.turns*turnTicks), 0
		var before, after runtime.MemStats
		for i := range counts {
			runtime.ReadMemStats(&before)
			steps(game, 1)
			runtime.ReadMemStats(&after)
			if counts[i] = float64(after.Mallocs - before.Mallocs); counts[i] > 0 {
				growing++
			}
		}
		return result{quantile(counts, 0.5), fmt.Sprintf("%d of %d ticks allocated", growing, len(counts))}
	}}
}
