package simtest

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
)

// delay holds each window back until a random tick within its budget. As it counts
// ticks it needs no sleep, and the seed reproduces it.
type delay struct{ now atomic.Pointer[moment] }

type moment struct {
	tick cadence.Tick
	over chan struct{}
}

func (d *delay) impose(config *sim.Config, o Options) {
	d.now.Store(&moment{0, make(chan struct{})})
	// The least jitter is enough to shuffle the agents of FanOut.
	config.Jitter = max(o.Jitter, time.Nanosecond)
	for i, s := range config.Systems {
		config.Systems[i].Run = func(ctx context.Context, w *harvester.Window) error {
			first := w.Tick() + cadence.Tick(s.Lag)
			start := first + cadence.Tick(o.rand(w.Tick(), forDelays+i).IntN(int(w.Due()-first)))
			for now := d.now.Load(); now.tick < start; now = d.now.Load() {
				select {
				case <-now.over:
				case <-ctx.Done():
					return ctx.Err()
				}
			}
			return s.Run(ctx, w)
		}
	}
}

func (r *run) letSystemsRun(context.Context) error {
	close(r.delay.now.Swap(&moment{r.sim.Tick(), make(chan struct{})}).over)
	runtime.Gosched()
	return nil
}
