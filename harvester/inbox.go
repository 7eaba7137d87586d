package harvester

import (
	"context"
	"errors"
	"sync"
)

// Inbox is for a host that serves a system on its own thread and at its own frame
// rate. Set it as System.Inbox, in one simulation, and once a frame:
//
//	if w := inbox.Poll(); w != nil {
//		err := think(w) // query, and write batches; this may span frames
//		w.Submit(err)
//	}
//
// The zero value is ready for use, and is safe from any goroutine.
type Inbox struct {
	// SameGoroutine says that the goroutine that steps also polls. StepWait then
	// returns this system's Stall, as waiting for it would never end.
	SameGoroutine bool

	mu   sync.Mutex
	lane *lane
	next *run // offered, and not yet taken
	// changed is nil until somebody waits, and is closed when a Poll is worth another try.
	changed chan struct{}
}

func (in *Inbox) offer(l *lane, r *run) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.discard()
	in.lane, in.next = l, r
	in.signal()
}

func (in *Inbox) signal() {
	if in.changed != nil {
		close(in.changed)
		in.changed = nil
	}
}

// vacated follows the end of a call, which may have kept the next window waiting.
func (in *Inbox) vacated() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.signal()
}

// Ready reports whether Poll has a window to return.
func (in *Inbox) Ready() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.next != nil && in.next.ctx.Err() == nil && len(in.lane.mind.turn) == 0
}

// Wait is Poll for a thread with nothing else to do. It returns nil once ctx ends.
func (in *Inbox) Wait(ctx context.Context) *Window {
	for {
		changed := in.nextChange()
		if w := in.Poll(); w != nil {
			return w
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}

func (in *Inbox) nextChange() <-chan struct{} {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.changed == nil {
		in.changed = make(chan struct{})
	}
	return in.changed
}

// discard finishes a run that will never be polled. Its successor is offered only
// once it was abandoned.
func (in *Inbox) discard() {
	if in.next != nil {
		in.next.abandon()
		in.next.finish(nil)
		in.lane, in.next = nil, nil
	}
}

// Poll returns the window that is open, or nil. It never blocks. Each window is
// returned once, and no other is until that one has been submitted.
func (in *Inbox) Poll() *Window {
	l, r := in.take()
	if r == nil {
		return nil
	}
	w := &r.window
	w.polled.Store(l)
	r.begin()
	guard(func() error { return l.prepare(w) }, func(err error) {
		if err != nil {
			l.release(r, err)
			w = nil
		}
	})
	return w
}

func (in *Inbox) take() (*lane, *run) {
	in.mu.Lock()
	defer in.mu.Unlock()
	l, r := in.lane, in.next
	if r == nil || r.ctx.Err() != nil {
		in.discard()
		return nil, nil
	}
	select {
	case l.mind.turn <- struct{}{}:
		in.lane, in.next = nil, nil
		return l, r
	default:
		return nil, nil
	}
}

// Submit ends a window that came from Poll, as the return of Run would: an error
// discards every batch. The view is released. The result is nil if the block will
// be issued, and ErrClosed if it is no longer wanted.
func (w *Window) Submit(err error) (result error) {
	l, r := w.polled.Swap(nil), w.run
	if l == nil {
		return errors.New("only a window from Inbox.Poll is submitted, and only once")
	}
	guard(func() error { return l.settle(r, err) }, func(err error) {
		result = r.fail(err)
		l.release(r, err)
	})
	return result
}
