package harvester

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// run is one call of a system or job on one view, and the block that it yields.
// It all depends on timing, so none of it is state.
type run struct {
	*source
	window     Window
	start, due cadence.Tick
	viewHash   uint64
	// previousHash is that of the view of the window before, if it is retained.
	previousHash uint64
	tenures      int         // the lane's, when the window opened
	job          ticklite.ID // zero for a system's window
	ctx          context.Context
	cancel       context.CancelFunc
	done         chan struct{} // closed when the call has returned

	// refusing is whether closed or err is set, for those that do not hold the lock.
	refusing atomic.Bool

	mu                       sync.Mutex
	queue                    []arrival
	batches, requests, bytes int
	closed                   bool
	err                      error
	returned                 bool
	timing                   *probe.Call // nil until a probe is told of the run

	began, ended time.Duration // on the runner's clock; readable once done
	begun        bool

	// The rest belongs to the step.
	drained   []arrival
	block     block
	sealed    []byte // not nil once the gate has taken the block
	stall     *Stall // set once the gate has waited for this run
	stalledAt time.Duration
	waited    bool // by a step, which a late window that is deferred is not
	era       int  // the runner's, when the probe was told that the window is open
}

var errExited = errors.New("its goroutine exited without returning")

// newRun pins the view of a tick, with the events of the recent ticks before it.
func (s *source) newRun(start, due cadence.Tick, recent int) *run {
	view := pinWindow(s.runner.world, start, recent)
	r := &run{source: s, start: start, due: due, viewHash: view.Hash(), done: make(chan struct{})}
	r.window = Window{View: view, run: r, recent: cadence.Tick(recent)}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	return r
}

// guard calls user code, and then hands its error or panic to finish.
func guard(call func() error, finish func(error)) {
	err := errExited
	defer func() {
		if value := recover(); value != nil {
			err = state.Recovered(value)
		}
		finish(err)
	}()
	err = call()
}

// think calls a system's function, amid the random delays that were asked for.
func (r *run) think(call func() error) error {
	before, after := r.runner.jitter.split()
	if r.runner.jitter.wait(r.ctx, before); r.ctx.Err() != nil {
		return r.ctx.Err()
	}
	defer r.runner.jitter.wait(r.ctx, after)
	return call()
}

// begin starts the clock on the thinking.
func (r *run) begin() { r.began, r.begun = r.runner.clock.Now(), true }

// finish ends the call. It must happen exactly once for each run.
func (r *run) finish(err error) {
	if wanted := r.close(err); !wanted && err != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, ErrClosed) {
		r.runner.logger.Warn("a system failed in a window that was no longer wanted", "system", r.name, "tick", r.start, "error", err)
	}
	r.end()
	r.window.Release()
	close(r.done)
	r.cancel()
}

// close stops further batches, and reports whether the run was open. The first
// error is kept.
func (r *run) close(err error) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	open := !r.closed
	if open && r.err == nil {
		r.err = err
	}
	r.closed = true
	r.refusing.Store(true)
	return open
}

// abandon tells the system that its result is not wanted.
func (r *run) abandon() {
	r.close(context.Canceled)
	r.cancel()
}

// fail spoils the run if err is not nil, and returns why it takes no more batches.
func (r *run) fail(err error) error { return r.submit(state.Batch{}, 0, err) }

func (r *run) submit(batch state.Batch, requests int, invalid error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.closed:
		return ErrClosed
	case r.err != nil:
	case invalid != nil:
		r.err = invalid
	case requests > 0:
		r.batches, r.requests, r.bytes = r.batches+1, r.requests+requests, r.bytes+len(batch.Bytes)
		if r.err = checkBlock(r.requests, r.bytes); r.err == nil {
			r.queue = append(r.queue, arrival{batch.Source, batch.Bytes, r.batches})
		}
	}
	if r.err != nil {
		r.refusing.Store(true)
	}
	return r.err
}

func checkBlock(requests, bytes int) error {
	if requests > MaxBlockRequests || bytes > MaxBlockBytes {
		return fmt.Errorf("the block is over the limit of %d requests or %d bytes: spread the work over more windows or systems", MaxBlockRequests, MaxBlockBytes)
	}
	return nil
}

func (r *run) finished() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

// drain takes the batches that have arrived.
func (r *run) drain() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.drained) == 0 {
		r.drained, r.queue = r.queue, r.drained
		return
	}
	r.drained, r.queue = append(r.drained, r.queue...), r.queue[:0] // after a step that failed
}

// merge sorts the drained batches into the block.
func (r *run) merge() {
	r.block.merge(r.drained)
	r.drained = r.drained[:0]
}

// seal gathers the last batches of a run that has finished well.
func (r *run) seal() {
	if r.sealed == nil {
		r.drain()
		r.merge()
		r.sealed = r.block.appendTo(make([]byte, 0, r.bytes+12*r.batches))
		r.queue, r.drained, r.block = nil, nil, block{}
		r.measure(r)
	}
}
