package harvester

import (
	"context"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/ticklite"
)

// lane is one system's succession of windows.
type lane struct {
	System
	runner    *Runner
	windows   cadence.Window
	harvester ticklite.Kind[harvester]
	record    *store.Cell[record]
	// issued is the last block, in pieces. Being state, it is in the hash and in
	// saves, so a desync can be traced to a request.
	issued *store.List[string]

	// turn is held during a call of Run, so that calls never overlap.
	turn chan struct{}
	// runs has at most one run for each start. A finished one stays as long as
	// the step that issues it could be taken again.
	runs   []*run
	stalls int64
}

// record is the state that a system's blocks leave behind.
type record struct {
	// From is the start of the first window: later than the Offset if the system
	// joined when a save was loaded.
	From                       cadence.Tick
	Windows, Requests, Skipped int64
}

func (l *lane) width() cadence.Tick { return cadence.Tick(l.windows.Width) }

// start returns the start of the window that is open at a tick, if one is.
func (l *lane) start(tick cadence.Tick) (cadence.Tick, bool) {
	start, ok := l.windows.Start(tick)
	return start, ok && start >= l.record.In(nil).From
}

// runAt returns the run of the window at a tick, if that tick's state is still
// the one that it saw.
func (l *lane) runAt(start cadence.Tick) *run {
	view := l.runner.world.Store.At(start)
	for _, r := range slices.Backward(l.runs) {
		if r.start == start && view != nil && r.viewHash == view.Hash {
			return r
		}
	}
	return nil
}

// open starts the window that is open at a tick, unless it has a run. The rule
// looks only at the state, so it holds however that state was reached.
func (l *lane) open(tick cadence.Tick) {
	start, ok := l.start(tick)
	if !ok || tick < start+cadence.Tick(l.windows.Lag) || l.runAt(start) != nil {
		return
	}
	oldest, _ := l.runner.world.Store.Span()
	l.drop(func(r *run) bool { return r.start == start || r.start < oldest })

	view := shadow.PinWindow(l.runner.world, start, l.windows.Width)
	ctx, cancel := context.WithCancel(context.Background())
	r := &run{lane: l, start: start, viewHash: view.Hash(), cancel: cancel, done: make(chan struct{})}
	l.runs = append(l.runs, r)
	go r.serve(ctx, view)
}

func (l *lane) drop(unwanted func(*run) bool) {
	l.runs = slices.DeleteFunc(l.runs, func(r *run) bool {
		if !unwanted(r) {
			return false
		}
		r.abandon()
		l.runner.watch(r)
		return true
	})
}

// expiring returns the run whose block the step from a tick must issue, or nil.
func (l *lane) expiring(tick cadence.Tick) *run {
	if start, ok := l.start(tick); ok && start+l.width() == tick+1 {
		return l.runAt(start)
	}
	return nil
}

// gate returns nil if a run's block is ready, and otherwise a *Stall or *Error.
func (l *lane) gate(r *run) error {
	var cause error
	if r.finished() {
		if cause = r.err; cause == nil {
			return nil
		}
	} else {
		now := l.runner.clock.Now()
		if r.stall == nil {
			r.stall, r.stalledAt = &Stall{System: l.Name, Start: r.start}, now
			l.stalls++
		}
		if now-r.stalledAt < l.Timeout {
			return r.stall
		}
		cause = fmt.Errorf("%w %v after its block was due: make Run return, or raise System.Timeout", ErrTimeout, l.Timeout)
	}
	l.drop(func(other *run) bool { return other == r })
	return &Error{System: l.Name, Start: r.start, Cause: cause}
}
