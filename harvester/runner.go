package harvester

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Runner runs the outside systems of one simulation. Package sim makes and
// drives it, from one goroutine at a time; a game has no need to.
type Runner struct {
	world  *state.World
	clock  cadence.Clock
	jitter jitter

	lanes   []*lane // by name
	byName  map[string]*lane
	outcome state.Outcome // scratch, as is issued
	issued  []byte
	// dropped holds the abandoned runs that were still going, for Close.
	dropped []*run
}

// NewRunner checks systems and installs them in a world. Each window is delayed
// by a random time up to maxJitter.
func NewRunner(w *state.World, systems []System, clock cadence.Clock, maxJitter time.Duration) (*Runner, error) {
	if len(systems) > MaxSystems {
		return nil, fmt.Errorf("there are %d systems: the limit is %d", len(systems), MaxSystems)
	}
	r := &Runner{world: w, clock: clock, jitter: jitter{maxJitter, clock}, byName: map[string]*lane{}}
	w.Harvesters = r
	var problems []error
	for _, s := range slices.SortedStableFunc(slices.Values(systems), func(a, b System) int { return cmp.Compare(a.Name, b.Name) }) {
		if err := r.install(s); err != nil {
			problems = append(problems, fmt.Errorf("system %.64q: %w", s.Name, err))
		}
	}
	return r, errors.Join(problems...)
}

func (r *Runner) install(s System) (err error) {
	if err := s.check(); err != nil {
		return err
	}
	if r.byName[s.Name] != nil {
		return errors.New("two systems have this Name: give each its own")
	}
	s.Timeout = cmp.Or(s.Timeout, DefaultTimeout)
	l := &lane{System: s, runner: r, windows: s.cadence(), turn: make(chan struct{}, 1)}
	l.harvester = ticklite.Define[harvester]("harvester/"+s.Name, ticklite.In(ticklite.Harvest))
	if l.record, err = store.NewCell[record](r.world.Store, store.Spec{Name: "systems/" + s.Name}); err != nil {
		return err
	}
	if l.issued, err = store.NewList[string](r.world.Store, store.Spec{Name: "blocks/" + s.Name}); err != nil {
		return err
	}
	r.world.Declare("system "+s.Name, "width %d, lag %d, offset %d", l.windows.Width, l.windows.Lag, l.windows.Offset)
	r.lanes, r.byName[s.Name] = append(r.lanes, l), l
	return r.world.Install([]state.Definition{l.harvester})
}

// Widest returns the greatest Width of any system, or 0.
func (r *Runner) Widest() (width int) {
	for _, l := range r.lanes {
		width = max(width, l.windows.Width)
	}
	return width
}

// Narrow calls warn for each system whose cadence is not wide at a frame rate.
func (r *Runner) Narrow(frameRate int, warn func(system string, why error)) {
	for _, l := range r.lanes {
		if err := l.windows.CheckWide(r.world.Rate, frameRate); err != nil {
			warn(l.Name, err)
		}
	}
}

// Setup adds a harvester to the first state for each system that has none. In a
// loaded state, its first window is one whose events are all yet to come.
func (r *Runner) Setup(w *ticklite.Writer) {
	for _, l := range r.lanes {
		harvesters := 0
		for range l.harvester.All(w) {
			harvesters++
		}
		if harvesters > 0 {
			continue
		}
		start := cadence.Tick(l.Offset)
		if w.Tick() > 0 {
			start, _ = l.windows.Start(w.Tick() + 2*l.width() - 1)
			l.record.Edit().From = start
		}
		l.harvester.Add(w, harvester{l.Name, start}, ticklite.For(int(start+l.width()-w.Tick())))
	}
}

// Rewind cancels the unfinished runs whose view a rollback to a tick has undone.
// Finished ones stay, in case their view comes about again.
func (r *Runner) Rewind(tick cadence.Tick) {
	for _, l := range r.lanes {
		l.drop(func(run *run) bool { return run.start > tick && !run.finished() })
	}
}

// Succeed takes over from the runner of the same systems in a world that a load
// has replaced, and cancels that one's runs.
func (r *Runner) Succeed(old *Runner) {
	for i, l := range old.lanes {
		l.drop(func(*run) bool { return true })
		r.lanes[i].turn, r.lanes[i].stalls = l.turn, l.stalls
	}
	r.dropped = old.dropped
}

// Open starts every window that is open at a tick and has no run.
func (r *Runner) Open(tick cadence.Tick) {
	for _, l := range r.lanes {
		l.open(tick)
	}
}

// Gate returns nil if every block that the step from a tick must issue is ready.
// Otherwise it returns the first *Error, or else the first *Stall.
func (r *Runner) Gate(tick cadence.Tick) (waiting error) {
	for _, l := range r.lanes {
		l.open(tick) // again, if it failed at the last try
		run := l.expiring(tick)
		if run == nil {
			continue
		}
		if err := l.gate(run); err != nil && err != error(run.stall) { //nolint:errorlint // identity: gate returns that very pointer
			return err
		} else if waiting == nil {
			waiting = err
		}
	}
	return waiting
}

// Await returns a function that blocks until it is worth trying the gate again,
// or ctx ends. That function needs no lock on the simulation.
func (r *Runner) Await(stall *Stall) func(ctx context.Context) {
	l := r.byName[stall.System]
	run := l.runAt(stall.Start)
	left := run.stalledAt + l.Timeout - r.clock.Now()
	return func(ctx context.Context) {
		timeout, stop := r.clock.After(left)
		defer stop()
		select {
		case <-run.done:
		case <-timeout:
		case <-ctx.Done():
		}
	}
}

// Stats are a system's totals.
type Stats struct {
	System   string
	Windows  int64 // blocks issued
	Requests int64 // in those blocks
	Skipped  int64 // of those requests, for a dead target or a failed requirement
	Stalls   int64 // windows that kept a step waiting; the only one that depends on timing
}

// Stats returns the totals of each system, by name.
func (r *Runner) Stats() []Stats {
	stats := make([]Stats, len(r.lanes))
	for i, l := range r.lanes {
		record := l.record.In(nil)
		stats[i] = Stats{l.Name, record.Windows, record.Requests, record.Skipped, l.stalls}
	}
	return stats
}

func (r *Runner) watch(abandoned *run) {
	r.dropped = slices.DeleteFunc(append(r.dropped, abandoned), (*run).finished)
}

// Close cancels every run and waits for it, up to its system's Timeout. The
// error names those that are still going.
func (r *Runner) Close() error {
	for _, l := range r.lanes {
		l.drop(func(*run) bool { return true })
	}
	var problems []error
	began := r.clock.Now()
	for _, run := range r.dropped {
		timeout, stop := r.clock.After(began + run.lane.Timeout - r.clock.Now())
		select {
		case <-run.done:
		case <-timeout:
		}
		stop()
		if !run.finished() {
			cause := fmt.Errorf("%w %v after the simulation closed: make Run return when its context is cancelled", ErrTimeout, run.lane.Timeout)
			problems = append(problems, &Error{System: run.lane.Name, Start: run.start, Cause: cause})
		}
	}
	return errors.Join(problems...)
}
