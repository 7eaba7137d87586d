package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/plain"
)

// thinkTime is how long the director samples each route, by the wall clock.
const thinkTime = time.Millisecond

// director sends a wave every 60 ticks, at the gate that looks worst defended.
// It uses floats, a clock and unseeded random numbers, so it is Owned: one peer
// runs it, and its decisions travel and are recorded like a player's orders.
var director = harvester.System{Name: "director", Mode: harvester.Owned, Width: 60, Run: direct}

func direct(_ context.Context, w *harvester.Window) error {
	if lives.Get(w) == 0 {
		return nil
	}
	var danger [len(gates)]float64
	var scouts sync.WaitGroup
	for i, gate := range gates {
		scouts.Go(func() { danger[i] = scout(w, gate) })
	}
	scouts.Wait() // the window closes when direct returns
	gate := gates[slices.Index(danger[:], slices.Min(danger[:]))]

	wave := waveKinds.At(w, 0)
	for later := range waveKinds.All(w) {
		if later.FromTick <= w.Due() {
			wave = later
		}
	}
	return w.Batch(0, func(b *harvester.Batch) { launch(b, wave, gate) })
}

// scout estimates the fire along a gate's route, from as many random points of
// it as there is time for.
func scout(w *harvester.Window, gate plain.Point) float64 {
	cells := route(flow.Get(w), gate)
	var fire, samples float64
	for deadline := time.Now().Add(thinkTime); samples == 0 || time.Now().Before(deadline); samples++ {
		at := cells[rand.N(len(cells))]
		for _, t := range towers.All(w) {
			kind := towerKinds.Get(w, t.Kind)
			if math.Hypot(float64(at.X-t.Cell.X), float64(at.Y-t.Cell.Y)) <= kind.Range.Float64() {
				fire += kind.Damage.Float64() / float64(max(1, kind.ReloadTicks))
			}
		}
	}
	return fire / samples * float64(len(cells))
}

// route lists the cells from a gate up to the keep.
func route(field plain.Grid[heading], gate plain.Point) (cells []plain.Point) {
	for at := gate; at != keep; at = nextCell(field, at) {
		cells = append(cells, at)
	}
	return cells
}
