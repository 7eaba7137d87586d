package harvester

import (
	"fmt"
	"math"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/probe"
)

// tenure is a follower's turn at running an owned system. Package sim makes and
// drives it, as a sim.Owner.
type tenure struct {
	lane *lane // nil once it is closed
	// due is the first expiry that has no verdict yet.
	due cadence.Tick
	// from is the earliest view that shows what became of the last window.
	from cadence.Tick
	// skipped is the last run that Skip gave up. No other can begin until it returns.
	skipped *run
}

// Own starts a tenure at the first expiry from a tick on.
func (r *runner) Own(system string, firstDue cadence.Tick) (any, error) {
	l, err := r.followed(system)
	switch {
	case err != nil:
		return nil, err
	case l.tenure != nil:
		return nil, fmt.Errorf("system %q has an owner already: Close that one first", system)
	case firstDue < 0 || firstDue > math.MaxInt64/2:
		return nil, fmt.Errorf("system %q cannot be owned from tick %d: give the tick of its first missing verdict", system, firstDue)
	}
	start, _ := l.windows.Start(max(firstDue-1, cadence.Tick(l.Offset)))
	l.tenure = &tenure{lane: l, due: start + l.width(), from: start}
	l.tenures++
	l.tenure.open()
	return l.tenure, nil
}

// Finalize notes that no rollback will go behind a tick, and starts the windows
// that waited for that.
func (r *runner) Finalize(tick cadence.Tick) {
	r.final = tick
	for _, l := range r.lanes {
		if l.tenure != nil {
			l.tenure.open()
		}
	}
}

// open starts the window of the last final view, if its block can still be issued.
// A final state's own window is always retained, however long ago it began.
func (t *tenure) open() {
	l := t.lane
	start, ok := l.start(l.runner.final)
	now := l.runner.world.Store.Newest().Tick
	if ok && len(l.runs) == 0 && start >= t.from && start < t.due && l.canMeet(start, t.due) && now >= start+cadence.Tick(l.windows.Lag) {
		l.launch(start)
	}
}

// Decide gives the verdicts up to a tick that it has not given yet, and reports
// whether it stopped short for a window that is waited for.
func (t *tenure) Decide(through cadence.Tick) (verdicts []Verdict, waiting bool) {
	l := t.lane
	if l == nil {
		return nil, false
	}
	for through = min(through, l.runner.world.Store.Newest().Tick+MaxVerdictLead); t.due <= through; t.open() {
		v, ok := t.verdict()
		if !ok {
			return verdicts, true
		}
		verdicts = append(verdicts, v)
		t.due += l.width()
	}
	return verdicts, false
}

// verdict decides the next expiry, unless that must wait.
func (t *tenure) verdict() (v Verdict, ok bool) {
	l := t.lane
	v = Verdict{System: l.Name, Start: t.due - l.width(), Due: t.due}
	r := l.runFor(v.Start)
	switch _, exists := l.start(v.Start); {
	case t.due <= l.runner.final || !exists: // no step can issue a block there
		if r != nil && !l.canMeet(r.start, t.due+l.width()) {
			l.giveUp(r)
		}
	case r == nil && l.Late == Wait:
		return v, false
	case r == nil && l.Late == Drop:
		l.countDrop(v.Start, "a window was dropped before its view was confirmed: raise Width, or set Late to Defer")
		l.runner.probe.Note(probe.Window{Event: probe.Dropped, Source: l.index, View: v.Start, Due: v.Due})
	case r == nil:
	case t.skipped != nil && !t.skipped.finished():
		l.giveUp(r)
	case l.Late == Wait && !r.finished():
		if err := l.gate(r); len(l.runs) > 0 { // it has finished just now, or not timed out
			return v, false
		} else if err != nil {
			l.logFailure(err)
		}
	default:
		l.judge(r, &v)
	}
	if r != nil && len(l.runs) == 0 {
		t.from = t.due
	}
	return v, true
}

// Skip gives the next expiry no block, and cancels the open window.
func (t *tenure) Skip() (v Verdict, ok bool) {
	l := t.lane
	if l == nil {
		return v, false
	}
	v = Verdict{System: l.Name, Start: t.due - l.width(), Due: t.due}
	if r := l.runFor(v.Start); r != nil {
		if l.giveUp(r); t.skipped == nil || t.skipped.finished() {
			t.skipped = r
		}
	}
	t.from, t.due = t.due, t.due+l.width()
	t.open()
	return v, true
}

// Close cancels the open window. Calling it again does nothing.
func (t *tenure) Close() {
	if l := t.lane; l != nil {
		l.drop(func(*run) bool { return true })
		l.tenure, t.lane = nil, nil
	}
}
