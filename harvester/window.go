package harvester

import (
	"context"
	"fmt"
	"iter"
	"sync/atomic"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/shadow"
)

// mostAtOnce bounds the agents that a goroutine of FanOut takes at a time. Neighbours
// share pages, but each goroutine must get many turns for the load to even out.
const mostAtOnce = 32

// MaxGoroutines bounds the goroutines of one FanOut.
const MaxGoroutines = 1024

// Window is one turn of an outside system. It reads as its View does, and is
// safe from any number of goroutines until the system's Run returns.
type Window struct {
	// View is the world at the window's start. The window releases it.
	*shadow.View
	run    *run
	recent cadence.Tick // how many ticks' events it sees
	report Report
	polled atomic.Pointer[lane] // set from Inbox.Poll until Submit
}

// Due returns the tick whose state will first show the requests, unless they are
// deferred.
func (w *Window) Due() cadence.Tick { return w.run.due }

// Report says what became of the system's last block, and whether this window
// follows on from its last.
func (w *Window) Report() Report { return w.report }

// Context is the one that Run is given. It is for a window from an Inbox.
func (w *Window) Context() context.Context { return w.run.ctx }

// Ticks yields the Width ticks up to the view's: those whose events and inputs
// the window before could not see. For a job it yields only the view's.
func (w *Window) Ticks() iter.Seq[cadence.Tick] {
	return func(yield func(cadence.Tick) bool) {
		for tick := max(1, w.Tick()-w.recent+1); tick <= w.Tick(); tick++ {
			if !yield(tick) {
				return
			}
		}
	}
}

// Rand returns random numbers keyed by the seed, the system, the window and a
// source. Each call with the same source starts the same sequence again.
func (w *Window) Rand(source entity.ID) *fixed.Rand {
	r := fixed.NewRand(w.run.runner.world.Seed^xxh3.HashString(w.run.name), uint64(w.Tick()), uint64(source))
	return &r
}

// Batch calls write, and hands in what it requested for a source: usually the
// agent, or zero for none. Batches are issued in order of source, and those of
// one source in order of their bytes.
//
// If the window has closed the result is ErrClosed. Any other error, from a panic
// in write, a bad request or a size limit, also fails the whole window.
func (w *Window) Batch(source entity.ID, write func(b *Batch)) error {
	return w.batch(&stock{lot: 1}, source, write)
}

func (w *Window) batch(from *stock, source entity.ID, write func(b *Batch)) (err error) {
	if w.run.refusing.Load() {
		return w.run.fail(nil)
	}
	world := w.run.runner.world
	b, count, invalid := from.take(world, source), 0, errExited
	defer func() {
		if value := recover(); value != nil {
			invalid = state.Recovered(value)
		}
		switch {
		case invalid == nil:
		case source == 0:
			invalid = fmt.Errorf("the batch with no source: %w", invalid)
		default:
			invalid = fmt.Errorf("the batch for %v: %w", source, invalid)
		}
		from.close(b)
		err = w.run.submit(b.record, count, invalid)
	}()
	write(b)
	count, invalid = world.Check(&b.record)
	return nil
}

// FanOut calls think for each agent, with a batch for that agent, spread over a
// number of goroutines (0 for sim.Config.Workers). It returns when all are done, or
// at the first error of Batch.
func (w *Window) FanOut(goroutines int, agents []entity.ID, think func(agent entity.ID, b *Batch)) error {
	if goroutines < 0 || goroutines > MaxGoroutines {
		return w.run.fail(fmt.Errorf("FanOut was given %d goroutines: use 0 to %d", goroutines, MaxGoroutines))
	}
	if goroutines == 0 {
		goroutines = w.run.runner.world.Crew.Size()
	}
	agents = w.run.runner.jitter.shuffled(agents)
	turn := min(len(agents)/(16*goroutines)+1, mostAtOnce)
	var next atomic.Int64
	var group errgroup.Group
	for range min(goroutines, len(agents)) {
		group.Go(func() error {
			own := stock{lot: turn}
			for {
				first := int(next.Add(int64(turn))) - turn
				if first >= len(agents) {
					return nil
				}
				for _, agent := range agents[first:min(first+turn, len(agents))] {
					if err := w.batch(&own, agent, func(b *Batch) { think(agent, b) }); err != nil {
						return err
					}
				}
			}
		})
	}
	return group.Wait()
}
