package harvester

import (
	"cmp"
	"errors"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/pacing"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// lane is one system's succession of windows.
type lane struct {
	source
	System
	windows   pacing.Window
	harvester ticklite.Kind[harvester]
	remember  *state.Verb[string]
	mind      *mind
	// verdicts are an owned system's, by Due, kept for as long as the history. One
	// with a nil Block records that the owner decided on none.
	verdicts []Verdict
	// tenure is set while a follower runs the system, and tenures counts them.
	tenure  *tenure
	tenures int
}

func (r *runner) addLane(s System) (err error) {
	if err := s.check(); err != nil {
		return err
	}
	if r.byName[s.Name] != nil {
		return errors.New("two systems have this Name: give each its own")
	}
	l := &lane{System: s, windows: s.cadence(), mind: &mind{turn: make(chan struct{}, 1)}}
	if err := r.addSource(&l.source, s.Name, s.Timeout); err != nil {
		return err
	}
	l.byCaller = s.Inbox != nil && s.Inbox.SameGoroutine
	l.MaxAge = cmp.Or(s.MaxAge, DefaultMaxAge*l.windows.Width)
	if l.remember, err = state.NewVerb(r.world, state.Verb[string]{Name: "remember " + s.Name, Apply: l.ledger.remember}); err != nil {
		return err
	}
	r.world.Declare("system "+s.Name, "%swidth %d, lag %d, offset %d", [...]string{Owned: "owned, "}[s.Mode], l.windows.Width, l.windows.Lag, l.windows.Offset)
	r.lanes, r.byName[s.Name] = append(r.lanes, l), l
	l.harvester = ticklite.Define[harvester]("harvester/"+s.Name, ticklite.In(ticklite.Harvest))
	return r.world.Install([]state.Definition{l.harvester})
}

func (l *lane) width() cadence.Tick { return cadence.Tick(l.windows.Width) }

// start returns the start of the window that is open at a tick, if one is.
func (l *lane) start(tick cadence.Tick) (cadence.Tick, bool) {
	start, ok := l.windows.Start(tick)
	return start, ok && start >= l.record.In(nil).From
}

// runFor returns the run whose block may be issued at the end of the window that
// starts at a tick. An owned system has one run at most, which may be older.
func (l *lane) runFor(start cadence.Tick) *run {
	for _, r := range slices.Backward(l.runs) {
		if l.Mode == Owned || r.start == start && l.current(r) {
			return r
		}
	}
	return nil
}

// open starts the window that is open at a tick, unless it has a run or a verdict.
// The rule looks only at the state, so it holds however that state was reached.
func (l *lane) open(tick cadence.Tick) {
	start, ok := l.start(tick)
	if !ok || tick < start+cadence.Tick(l.windows.Lag) || l.runFor(start) != nil {
		return
	}
	if l.Mode == Owned && (l.runner.follower || l.verdictAt(start+l.width()) != nil) {
		return
	}
	oldest, _ := l.runner.world.Store.Span()
	l.drop(func(r *run) bool { return r.start == start || r.start < oldest })
	l.launch(start)
}

func (l *lane) launch(start cadence.Tick) {
	r := l.newRun(start, start+l.width(), l.windows.Width)
	r.tenures = l.tenures
	if previous := l.runner.world.Store.At(start - l.width()); previous != nil {
		r.previousHash = previous.Hash
	}
	l.runs = append(l.runs, r)
	r.note(probe.Opened)
	if l.Inbox != nil {
		l.Inbox.offer(l, r)
	} else {
		go l.serve(r)
	}
}

func (l *lane) serve(r *run) {
	select {
	case l.mind.turn <- struct{}{}:
	case <-r.ctx.Done():
		r.finish(nil)
		return
	}
	r.begin()
	guard(func() error {
		return r.think(func() error {
			if err := l.prepare(&r.window); err != nil {
				return err
			}
			return l.settle(r, l.Run(r.ctx, &r.window))
		})
	}, func(err error) { l.release(r, err) })
}

// settle follows a call that returned.
func (l *lane) settle(r *run, err error) error {
	switch status := r.fail(nil); {
	case errors.Is(status, ErrClosed):
		// The window was given up, so the call's own error is likely just that.
		l.mind.failed = err != nil && !errors.Is(err, r.ctx.Err()) && !errors.Is(err, ErrClosed)
		return err
	case err != nil || status != nil:
		return err
	}
	err = l.conclude(&r.window)
	l.mind.failed = err != nil && !errors.Is(err, ErrClosed)
	return err
}

// release gives up the turn first, so that whoever sees the run finish can have it.
func (l *lane) release(r *run, err error) {
	<-l.mind.turn
	r.finish(err)
	if l.Inbox != nil {
		l.Inbox.vacated()
	}
}

// expiring reports whether a window ends in the step from a tick, and returns its
// run if it has one.
func (l *lane) expiring(tick cadence.Tick) (*run, bool) {
	if start, ok := l.start(tick); ok && start+l.width() == tick+1 {
		return l.runFor(start), true
	}
	return nil, false
}

// admit is the gate of a system that is waited for.
func (l *lane) admit(tick cadence.Tick) error {
	if r, _ := l.expiring(tick); r != nil && l.Late == Wait && l.tenure == nil && l.verdictAt(tick+1) == nil {
		return l.gate(r)
	}
	return nil
}
