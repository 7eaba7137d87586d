package harvester

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/shadow"
)

// run is one call of a system on one view, and the block that it yields. It all
// depends on timing, so none of it is state.
type run struct {
	lane     *lane
	start    cadence.Tick
	viewHash uint64
	cancel   context.CancelFunc
	done     chan struct{} // closed when the call has returned

	mu                       sync.Mutex
	queue                    []*arrival
	batches, requests, bytes int
	closed                   bool
	err                      error

	// The rest belongs to the step.
	drained   []*arrival
	block     block
	stall     *Stall        // set once the gate has waited for this run
	stalledAt time.Duration // on the runner's clock
}

var errExited = errors.New("its goroutine exited without returning")

func (r *run) due() cadence.Tick { return r.start + r.lane.width() }

// serve is the run's goroutine.
func (r *run) serve(ctx context.Context, view *shadow.View) {
	err := errExited
	defer func() {
		if value := recover(); value != nil {
			err = state.Recovered(value)
		}
		r.close(err)
		view.Release()
		close(r.done)
	}()
	select {
	case r.lane.turn <- struct{}{}:
		defer func() { <-r.lane.turn }()
	case <-ctx.Done():
	}
	jitter := r.lane.runner.jitter
	before, after := jitter.split()
	jitter.wait(ctx, before)
	if ctx.Err() != nil {
		err = ctx.Err()
		return
	}
	err = r.lane.Run(ctx, &Window{View: view, run: r})
	r.close(err)
	jitter.wait(ctx, after)
}

// close stops further batches. The first error is kept.
func (r *run) close(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed && r.err == nil {
		r.err = err
	}
	r.closed = true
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
	case r.requests+requests > MaxBlockRequests || r.bytes+len(batch.Bytes) > MaxBlockBytes:
		r.err = fmt.Errorf("the block is over the limit of %d requests or %d bytes: spread the work over more windows or systems", MaxBlockRequests, MaxBlockBytes)
	case requests > 0:
		r.batches, r.requests, r.bytes = r.batches+1, r.requests+requests, r.bytes+len(batch.Bytes)
		r.queue = append(r.queue, &arrival{batch, r.batches})
	}
	return r.err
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
	r.drained = append(r.drained, r.queue...)
	r.queue = r.queue[:0]
}

// merge sorts the drained batches into the block.
func (r *run) merge() {
	r.block.merge(r.drained)
	r.drained = r.drained[:0]
}
