package main

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/sim"
)

const (
	rate = 120
	// turnTicks is the length of a side's turn: two of the arena's windows.
	turnTicks = 16
)

// trial is the measuring of one row.
type trial struct {
	effort
	games []*sim.Sim
}

// side takes a turn, and returns the seconds that one operation took.
type side func() float64

// repeat is a side that times some calls of f.
func repeat(calls int, f func()) side {
	return func() float64 {
		start := time.Now()
		for range calls {
			f()
		}
		return time.Since(start).Seconds() / float64(calls)
	}
}

// compare lets two sides take turns, each going first in every other round. The
// result is the median of a's time over b's in the same round.
func (t *trial) compare(a, b side) result {
	as, bs, ratios := make([]float64, t.turns), make([]float64, t.turns), make([]float64, t.turns)
	runtime.GC()
	for i := range ratios {
		if i%2 == 0 {
			as[i], bs[i] = a(), b()
		} else {
			bs[i], as[i] = b(), a()
		}
		ratios[i] = as[i] / bs[i]
	}
	return result{quantile(ratios, 0.5), fmt.Sprintf("%s against %s; quartiles %s to %s",
		duration(quantile(as, 0.5)), duration(quantile(bs, 0.5)), figure(quantile(ratios, 0.25)), figure(quantile(ratios, 0.75)))}
}

func quantile(values []float64, q float64) float64 {
	return slices.Sorted(slices.Values(values))[int(q*float64(len(values)))]
}

// start builds a game and warms it up. It has one worker unless config says otherwise.
func (t *trial) start(config sim.Config, warmUp int) *sim.Sim {
	config.Workers, config.Logger = max(config.Workers, 1), slog.New(slog.DiscardHandler)
	game := must(sim.New(config))
	t.games = append(t.games, game)
	steps(game, t.of(warmUp))
	return game
}

func (t *trial) close() {
	for _, game := range t.games {
		check(game.Close())
	}
	t.games = nil
}

func steps(game *sim.Sim, n int) {
	for range n {
		check(game.StepWait(context.Background()))
	}
}

func ticking(game *sim.Sim) side { return repeat(turnTicks, func() { steps(game, 1) }) }

// check panics, since the scenes are fixed and an error can only be a bug.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
