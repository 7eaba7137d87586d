package trace

import (
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/probe"
)

// lane is the windows of one system or kind of job.
type lane struct {
	probe.Source
	stalls int64
	lives  []life // a ring, once it has MaxWindows
	next   int
	index  map[key]int // of the latest life of each window
}

type key struct {
	view cadence.Tick
	job  uint64
}

// life is one window, or one try at it if it failed.
type life struct {
	key
	due cadence.Tick
	// ends is the tick that settled its fate. If it is open, that is the tick that
	// must issue it, or 0 if it may yet be deferred.
	ends cadence.Tick
	fate probe.Event
	// undone marks one whose view a rollback took away.
	undone, waited bool
	since          time.Duration
	call           *probe.Call
	requests       int
	skipped        int
	block          *block
}

// find returns the life that an event belongs to, which may be a new one.
func (l *lane) find(w probe.Window) *life {
	k := key{w.View, w.Job}
	i, ok := l.index[k]
	if !ok || l.lives[i].fate == probe.Failed {
		if i = l.next; i == len(l.lives) {
			l.lives = append(l.lives, life{})
		} else if old := l.lives[i].key; l.index[old] == i {
			delete(l.index, old)
		}
		l.index[k], l.next, ok = i, (i+1)%MaxWindows, false
	}
	at := &l.lives[i]
	if !ok || at.undone {
		*at = life{key: k, due: w.Due}
	}
	if w.Call != nil {
		at.call, at.due, at.waited, at.since = w.Call, w.Due, w.Waited, w.Since
	}
	return at
}

func (l *lane) note(w probe.Window, now cadence.Tick) {
	switch w.Event { //nolint:exhaustive // the rest are fates
	case probe.Opened:
		at := l.find(w)
		if at.reopen(); l.Owned {
			at.ends = 0
		} else {
			at.ends = w.Due
		}
	case probe.Stalled:
		l.find(w)
		l.stalls++
	case probe.Cancelled:
		if i, ok := l.index[key{w.View, w.Job}]; ok && l.lives[i].call == w.Call && l.lives[i].fate == probe.Opened {
			l.lives[i].fate, l.lives[i].ends = probe.Cancelled, now+1
		}
	default:
		at := l.find(w)
		at.fate, at.ends = w.Event, now+1
	}
}

func (l *lane) issue(w probe.Window, tick cadence.Tick, b *block) {
	at := l.find(w)
	at.fate, at.ends, at.requests, at.skipped, at.block = probe.Issued, tick, w.Requests, len(w.Skipped), b
}

func (w *life) reopen() { w.fate, w.requests, w.skipped, w.block = probe.Opened, 0, 0, nil }

// rewind follows a rollback, through which an owned system's verdicts stand.
func (l *lane) rewind(to cadence.Tick) {
	for i := range l.lives {
		w := &l.lives[i]
		if w.view > to && (!l.Owned || w.fate == probe.Cancelled) {
			w.undone = true
		}
		if w.fate == probe.Issued && w.ends > to {
			w.reopen()
		}
	}
}

func (l *lane) empty() {
	clear(l.lives)
	clear(l.index)
	l.lives, l.next = l.lives[:0], 0
}
