package main

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
)

// lateness holds windows back by the game's progress and not by a clock, so they
// are late on any machine and cost no time.
type lateness struct {
	// cancelled counts the mirrored windows that ended while held. Before Close, only a rollback does that.
	cancelled atomic.Int64

	mu    sync.Mutex
	tick  cadence.Tick
	moved chan struct{} // nil while nothing waits
}

// reach says which tick the game has made, or has been refused.
func (l *lateness) reach(tick cadence.Tick) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tick = tick
	if l.moved != nil {
		close(l.moved)
		l.moved = nil
	}
}

// before returns nil if a tick has been reached, or else a channel that the next move closes.
func (l *lateness) before(tick cadence.Tick) <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tick >= tick {
		return nil
	}
	if l.moved == nil {
		l.moved = make(chan struct{})
	}
	return l.moved
}

// hold returns once a window has missed its step.
func (l *lateness) hold(ctx context.Context, s harvester.System, w *harvester.Window) error {
	if l == nil {
		return nil
	}
	for moved := l.before(w.Due()); moved != nil; moved = l.before(w.Due()) {
		select {
		case <-moved:
		case <-ctx.Done():
			if s.Mode == harvester.Mirrored {
				l.cancelled.Add(1)
			}
			return ctx.Err()
		}
	}
	return nil
}
