package sim

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/pacing"
	"github.com/shadowtick/shadowtick/ticklite"
)

// WorkerConfig describes a busy worker. The zero value runs without inputs until
// it is stopped. The two functions are called on the worker's thread, and may
// call any method of the worker or the simulation but Stop, Wait and Close.
type WorkerConfig struct {
	// Ticks stops the worker after this many steps, if it is above 0.
	Ticks int64
	// Inputs returns the inputs of the step from a tick. It is called once a tick.
	Inputs func(from cadence.Tick) []ticklite.Input
	// Stepped is told each tick that was made, and how late its step began.
	Stepped func(tick cadence.Tick, late time.Duration)
	// CatchUp is the most overdue ticks that are run back to back, 8 by default.
	// Past it the simulation skips no step, but falls behind the clock.
	CatchUp int
	// Spin is how long before a deadline the worker stops sleeping and spins: by
	// default 0.2 ms on Linux and 1.2 ms elsewhere. It may be cadence.NoSpin.
	Spin time.Duration
}

// Worker steps a simulation at its tick rate, on a thread of its own. Its
// methods are safe from any goroutine.
type Worker struct {
	sim    *Sim
	config WorkerConfig
	waiter *pacing.Waiter
	stop   context.CancelFunc
	nudge  chan struct{} // makes the worker look at the pacer and context again
	done   chan struct{}
	err    error

	mu    sync.Mutex
	pacer *pacing.Pacer
	asked int // calls of Step whose step has not begun
}

// Start starts a busy worker. It waits for late systems, and ends at the first
// error. A simulation has one worker at a time.
func (s *Sim) Start(config WorkerConfig) (*Worker, error) {
	if config.Ticks < 0 {
		return nil, fmt.Errorf("WorkerConfig.Ticks is %d: use a positive count, or 0 for no end", config.Ticks)
	}
	pacer, err := pacing.NewPacer(s.config.Rate, config.CatchUp, s.config.Clock.Now())
	if err != nil {
		return nil, fmt.Errorf("WorkerConfig.CatchUp: %w", err)
	}
	waiter, err := pacing.NewWaiter(s.config.Clock, config.Spin)
	if err != nil {
		return nil, fmt.Errorf("WorkerConfig.Spin: %w", err)
	}
	s.stepping.Lock()
	defer s.stepping.Unlock()
	if err := s.idle(); err != nil {
		return nil, err
	}
	if s.worker != nil {
		return nil, errors.New("the simulation already has a busy worker: Stop that one first")
	}
	ctx, stop := context.WithCancel(context.Background())
	s.worker = &Worker{sim: s, config: config, pacer: pacer, waiter: waiter, stop: stop, nudge: make(chan struct{}, 1), done: make(chan struct{})}
	go s.worker.run(ctx)
	return s.worker, nil
}

func (w *Worker) run(ctx context.Context) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer w.finish()
	for steps := int64(0); w.config.Ticks == 0 || steps < w.config.Ticks; steps++ {
		late, ok := w.awaitTick(ctx)
		if !ok {
			return
		}
		var inputs []ticklite.Input
		if w.config.Inputs != nil {
			inputs = w.config.Inputs(w.sim.Tick())
		}
		if err := w.sim.StepWait(ctx, inputs...); err != nil {
			if stopped := ctx.Err() != nil && errors.Is(err, context.Canceled); !stopped && !errors.Is(err, ErrClosed) {
				w.err = err
			}
			return
		}
		if w.config.Stepped != nil {
			w.config.Stepped(w.sim.Tick(), late)
		}
	}
}

func (w *Worker) awaitTick(ctx context.Context) (late time.Duration, ok bool) {
	for ctx.Err() == nil {
		w.mu.Lock()
		late, ok = w.pacer.Take(w.sim.config.Clock.Now())
		if !ok && w.asked > 0 {
			w.asked, ok = w.asked-1, true
		}
		deadline := w.pacer.Deadline()
		w.mu.Unlock()
		if ok {
			return late, true
		}
		w.waiter.Wait(deadline, w.nudge)
	}
	return 0, false
}

func (w *Worker) finish() {
	w.stop()
	w.sim.stepping.Lock()
	w.sim.worker = nil
	w.sim.stepping.Unlock()
	close(w.done)
}

func (w *Worker) adjust(change func(now time.Duration)) {
	w.mu.Lock()
	change(w.sim.config.Clock.Now())
	w.mu.Unlock()
	select {
	case w.nudge <- struct{}{}:
	default:
	}
}

// Pause stops the clock. A step that has begun still finishes.
func (w *Worker) Pause() {
	w.adjust(func(now time.Duration) {
		w.pacer.Pause(now)
		w.asked = 0
	})
}

// Resume carries on after Pause, with nothing to catch up.
func (w *Worker) Resume() {
	w.adjust(func(now time.Duration) {
		w.pacer.Resume(now)
		w.asked = 0
	})
}

// Step pauses the worker, and has it take one more step. It does not wait for that
// step, which Pause or Resume calls off if it has not begun.
func (w *Worker) Step() {
	w.adjust(func(now time.Duration) {
		w.pacer.Pause(now)
		w.asked++
	})
}

// Pace returns whether the worker is paused, and its scale.
func (w *Worker) Pace() (paused bool, scale fixed.Q32) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.pacer.Paused(), w.pacer.Scale()
}

// SetScale runs ticks scale times as often as the rate, from 1/1024 to 1024.
// Each tick still computes the same.
func (w *Worker) SetScale(scale fixed.Q32) (err error) {
	w.adjust(func(now time.Duration) { err = w.pacer.SetScale(now, scale) })
	return err
}

// Done is closed when the worker has ended.
func (w *Worker) Done() <-chan struct{} { return w.done }

// Wait waits for the worker to end, and returns the error that ended it, if any.
func (w *Worker) Wait() error {
	<-w.done
	return w.err
}

// Stop ends the worker between two steps, and then does as Wait. If the worker
// was waiting for a system, the next worker asks again for that tick's inputs.
func (w *Worker) Stop() error {
	w.adjust(func(time.Duration) { w.stop() })
	return w.Wait()
}
