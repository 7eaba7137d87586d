package main

import (
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/sim"
)

// pace runs a busy worker in real time, and appends how late each tick began.
func pace(lateness []float64, game *sim.Sim, ticks int) []float64 {
	worker := must(game.Start(sim.WorkerConfig{Ticks: int64(ticks), Stepped: func(_ cadence.Tick, late time.Duration) {
		lateness = append(lateness, late.Seconds())
	}}))
	check(worker.Wait())
	return lateness
}

// tick does the same with a time.Ticker, which sends the time that each tick was due.
func tick(lateness []float64, ticks int) []float64 {
	ticker := time.NewTicker(time.Second / rate)
	defer ticker.Stop()
	for range ticks {
		lateness = append(lateness, time.Since(<-ticker.C).Seconds())
	}
	return lateness
}

func pacingRows() []row {
	return []row{
		{"Tick lateness at p99, over time.Ticker's", atMost(0.1, 0.02), func(t *trial) result {
			game := t.start(sim.Config{}, rate)
			var ours, theirs []float64
			for range t.turns {
				ours, theirs = pace(ours, game, t.of(rate/3)), tick(theirs, t.of(rate/3))
			}
			a, b := quantile(ours, 0.99), quantile(theirs, 0.99)
			return result{a / b, fmt.Sprintf("%s against %s, in %d ticks each", duration(a), duration(b), len(ours))}
		}},
		{"Percent of a core that an idle busy worker uses", atMost(10, 10), func(t *trial) result {
			game := t.start(sim.Config{}, rate)
			start, used := time.Now(), processSeconds()
			ticks := len(pace(nil, game, t.turns*t.of(rate/8)))
			return result{100 * (processSeconds() - used) / time.Since(start).Seconds(), fmt.Sprintf("the whole process, over %d ticks", ticks)}
		}},
	}
}
