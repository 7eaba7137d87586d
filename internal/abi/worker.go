package abi

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/pacing"
)

// servePoll is how often the worker looks whether a system without own_thread is served.
const servePoll = time.Millisecond

// worker is the busy worker. Unlike a sim.Worker it also plays replays, ends at a
// tick whatever the rollbacks, and waits for every system of the host's.
type worker struct {
	stop  context.CancelFunc
	nudge chan struct{}
	done  chan struct{}
	err   error // once done
}

// WorldStart is st_world_start.
func WorldStart(h World, last cadence.Tick) error {
	w, err := ownWorld(h)
	switch {
	case err != nil:
		return err
	case oneThread:
		return WrongState.Errorf("WebAssembly has one thread, and so no busy worker: call st_world_advance in each frame")
	case w.onCaller:
		return WrongState.Errorf("the busy worker would make callbacks on its own thread: call st_world_advance, or leave callbacks_on_caller 0")
	}
	waiter, err := pacing.NewWaiter(w.config.Clock, 0)
	if err != nil {
		return err
	}
	w.employing.Lock()
	defer w.employing.Unlock()
	return w.controlling(func() error {
		if w.pace.kept() {
			return WrongState.Errorf("the busy worker is running already: call st_world_stop first")
		}
		if now := w.sim.Tick(); last != 0 && last < now {
			return fmt.Errorf("the world is at tick %d, past %d: give a later tick, or 0 for no end", now, last)
		}
		ctx, stop := context.WithCancel(w.life)
		k := &worker{stop: stop, nudge: make(chan struct{}, 1), done: make(chan struct{})}
		w.worker = k
		w.pace.keep(w.config.Clock, k.nudge)
		go k.run(ctx, w, waiter, last)
		return nil
	})
}

func (k *worker) run(ctx context.Context, w *world, waiter *pacing.Waiter, last cadence.Tick) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(k.done)
	defer w.pace.keep(nil, nil)
	defer k.stop()
	for ctx.Err() == nil {
		var next time.Duration
		switch err := w.controlling(func() error { return w.work(last, &next) }); {
		case err == nil:
			waiter.Wait(next, k.nudge)
		case errors.Is(err, Serve):
			time.Sleep(servePoll)
		case errors.Is(err, Stalled):
		case errors.Is(err, errReached), errors.Is(err, Nothing), w.gone() != nil:
			return
		default:
			logger.Warn("the busy worker has stopped", "error", err)
			k.err = err
			return
		}
	}
}

// work takes a step if one is due, and otherwise says when one will be. A panic here
// would have no call to end in, and would end the host.
func (w *world) work(last cadence.Tick, next *time.Duration) (err error) {
	defer catch(&err)
	if last != 0 && w.short(last) != nil {
		return errReached
	}
	if due, at := w.pace.due(); !due {
		*next = at
		return nil
	}
	if err = w.step(true); err == nil {
		w.pace.stepped()
	}
	return err
}

// dismiss stops the worker, if there is one, and returns its error.
func (w *world) dismiss() error {
	w.employing.Lock()
	defer w.employing.Unlock()
	k := w.worker
	if k == nil {
		return nil
	}
	k.stop()
	signal(k.nudge)
	<-k.done
	w.worker = nil
	return k.err
}

// WorldStop is st_world_stop.
func WorldStop(h World) error {
	w, err := ownWorld(h)
	if err != nil {
		return err
	}
	return w.dismiss()
}
