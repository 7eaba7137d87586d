package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// requests has a system that changes each of n entities in every window.
func requests(n int) sim.Config {
	run := func(_ context.Context, w *harvester.Window) error {
		return w.FanOut(0, slices.Collect(w.Entities()), func(id entity.ID, b *harvester.Batch) { attributes.Add(b, health, id, fixed.Q32(1)) })
	}
	return sim.Config{Definitions: []sim.Definition{health}, Systems: []harvester.System{{Name: "medic", Run: run}}, Setup: func(w *ticklite.Writer) {
		for range n {
			w.Spawn()
		}
	}}
}

func growthRows() (rows []row) {
	for _, c := range []struct {
		what   string
		few    int
		config func(t *trial, n int) sim.Config
	}{
		{"10,000 bodies over 1,000", 1000, func(t *trial, n int) sim.Config { return scene{size: n, make: swarm.make}.config(t) }},
		{"100,000 ticklites over 10,000", 10_000, func(t *trial, n int) sim.Config { return healers(t.of(n)) }},
		{"100,000 requests a window over 10,000", 10_000, func(t *trial, n int) sim.Config { return requests(t.of(n)) }},
	} {
		const warmUp = 2*rate - 1
		rows = append(rows, row{"Time of " + c.what, atMost(13, 10), func(t *trial) result {
			return t.compare(ticking(t.start(c.config(t, 10*c.few), warmUp)), ticking(t.start(c.config(t, c.few), warmUp)))
		}}, row{"Memory of " + c.what, atMost(11, 10), func(t *trial) result {
			megabytes := func(n int) float64 {
				defer t.close()
				before := liveMegabytes()
				settle(t.start(c.config(t, n), warmUp))
				return liveMegabytes() - before
			}
			many, few := megabytes(10*c.few), megabytes(c.few)
			return result{many / few, fmt.Sprintf("%s MB against %s MB", figure(many), figure(few))}
		}})
	}
	return rows
}
