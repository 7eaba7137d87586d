package harvester

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/ticklite"
)

// runner runs the outside systems and jobs of one simulation. Package sim makes
// and drives it, from one goroutine at a time.
type runner struct {
	world    *state.World
	reader   peek.Reader // of the live state
	clock    cadence.Clock
	logger   *slog.Logger
	jitter   jitter
	follower bool
	loads    int // that led to this world
	// final is the earliest tick that a rollback can reach.
	final cadence.Tick

	lanes   []*lane // by name, as are queues
	queues  []*queue
	sources []*source // the lanes and then the queues
	byName  map[string]*lane

	// awaited is the run of the last Stall.
	awaited *run
	// abandoned holds the runs that were still going when given up, for Close.
	abandoned []*run

	probe *probe.Probe // nil unless someone observes
	// era moves on when the probe must be told again of the open windows.
	era int
}

// newRunner checks systems and installs them in a world, before its definitions.
func newRunner(w *state.World, systems []System, s hook.Local) (*runner, error) {
	r := &runner{
		world: w, reader: peek.At(&state.Access{World: w}), clock: s.Clock, logger: s.Logger, jitter: jitter{s.Jitter, s.Clock},
		follower: s.Follower, byName: map[string]*lane{},
	}
	w.Harvesters = r
	if len(systems) > MaxSystems {
		return nil, fmt.Errorf("there are %d systems: the limit is %d", len(systems), MaxSystems)
	}
	var problems []error
	for _, system := range slices.SortedStableFunc(slices.Values(systems), func(a, b System) int { return cmp.Compare(a.Name, b.Name) }) {
		if err := r.addLane(system); err != nil {
			problems = append(problems, fmt.Errorf("system %.64q: %w", system.Name, err))
		}
	}
	return r, errors.Join(problems...)
}

func (r *runner) addSource(s *source, name string, timeout time.Duration) error {
	*s = source{runner: r, index: len(r.sources), name: name, timeout: cmp.Or(timeout, DefaultTimeout), figures: new(figures)}
	r.sources = append(r.sources, s)
	return s.install(r.world.Store, name)
}

// MostReach returns the most that Reach can.
func (r *runner) MostReach() int {
	ticks, lookback := r.world.Lookback(), r.world.Lookback()
	for _, l := range r.lanes {
		ticks = max(ticks, l.windows.Width+max(lookback, l.windows.Width))
	}
	for _, q := range r.queues {
		ticks = max(ticks, q.longest+lookback)
	}
	return ticks
}

// Reach returns how many ticks before a pinned state it, or a window that is open
// there, may read. Any goroutine may call it.
func (r *runner) Reach(at *store.Snapshot) int {
	ticks, lookback := r.world.Lookback(), r.world.Lookback()
	for _, l := range r.lanes {
		if start, ok := l.windows.Start(at.Tick); ok {
			ticks = max(ticks, int(at.Tick-start)+max(lookback, l.windows.Width-1))
		}
	}
	for _, q := range r.queues {
		ticks = max(ticks, q.reach(at)+lookback)
	}
	return ticks
}

// Warn logs each system whose cadence is not wide at a frame rate.
func (r *runner) Warn(frameRate int) {
	for _, l := range r.lanes {
		if err := l.windows.CheckWide(r.world.Rate, frameRate); err != nil {
			r.logger.Warn("a system may stall the tick", "system", l.Name, "reason", err)
		}
	}
}

// Setup adds a harvester to the first state for each system that has none. In a
// loaded state, its first window is one whose events are all yet to come.
func (r *runner) Setup(w *ticklite.Writer) {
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

// Rewind cancels the runs whose view a rollback to a tick has undone. A mirrored
// system's finished ones stay, in case their view comes about again.
func (r *runner) Rewind(tick cadence.Tick) {
	r.era++
	for _, l := range r.lanes {
		l.drop(func(run *run) bool { return run.start > tick && (l.Mode == Owned || !run.finished()) })
	}
}

// Succeed marks a runner as that of a loaded world. If that replaces another, it
// takes over from the old one's runner, and cancels its runs.
func (r *runner) Succeed(replaced any) {
	old, _ := replaced.(*runner)
	if r.loads = 1; old == nil {
		return
	}
	old.cancel()
	for i, l := range old.lanes {
		heir := r.lanes[i]
		heir.mind, heir.tenure, heir.tenures = l.mind, l.tenure, l.tenures
		if l.tenure != nil {
			l.tenure.lane = heir
		}
	}
	for i, s := range old.sources {
		r.sources[i].figures = s.figures
	}
	r.loads, r.abandoned = old.loads+1, old.abandoned
	r.probe, r.era = old.probe, 1
}

// Open starts every window that is open in the state just reached, and has no run.
func (r *runner) Open(tick cadence.Tick) {
	for _, l := range r.lanes {
		l.open(tick)
	}
	for _, q := range r.queues {
		q.open()
	}
	r.survey(tick)
}

// Gate seals the blocks that the step from a tick must issue. If one is not ready
// it returns a *Stall, and if one failed an *Error.
func (r *runner) Gate(tick cadence.Tick) error {
	for _, l := range r.lanes {
		l.open(tick) // again, if it failed at the last try
	}
	// Those that the caller serves come first, or it would wait with work to do.
	for _, byCaller := range [...]bool{true, false} {
		for _, l := range r.lanes {
			if l.byCaller != byCaller {
				continue
			}
			if err := l.admit(tick); err != nil {
				return err
			}
		}
	}
	for _, q := range r.queues {
		if err := q.admit(tick); err != nil {
			return err
		}
	}
	for _, l := range r.lanes {
		l.decide(tick)
	}
	return nil
}

// Await follows a Stall. It returns a function that blocks until it is worth
// trying the gate again, or ctx ends, and that needs no lock on the simulation.
// It returns nil if the caller itself must serve the system.
func (r *runner) Await() func(ctx context.Context) {
	run := r.awaited
	if r.awaited = nil; run.byCaller {
		return nil
	}
	left := run.stalledAt + run.timeout - r.clock.Now()
	return func(ctx context.Context) {
		timeout, stop := r.clock.After(left)
		defer stop()
		select {
		case <-run.ctx.Done(): // it is done, or was given up
		case <-timeout:
		case <-ctx.Done():
		}
	}
}

func (r *runner) watch(abandoned *run) {
	if abandoned.finished() {
		return
	}
	if len(r.abandoned) == cap(r.abandoned) { // sweeping only now keeps a mass cancel linear
		r.abandoned = slices.DeleteFunc(r.abandoned, (*run).finished)
		r.abandoned = slices.Grow(r.abandoned, len(r.abandoned))
	}
	r.abandoned = append(r.abandoned, abandoned)
}

func (r *runner) cancel() {
	for _, s := range r.sources {
		s.drop(func(*run) bool { return true })
	}
	for _, q := range r.queues {
		q.flush()
	}
}

// Close cancels every run, closes each system, and waits for the calls to return,
// up to their Timeout. The error names those that are still going.
func (r *runner) Close() error {
	r.cancel()
	var problems []error
	for _, l := range r.lanes {
		if l.Inbox != nil {
			l.Inbox.Poll() // lets go of a window that was never taken
		}
		if l.Close != nil {
			guard(l.Close, func(err error) {
				if err != nil {
					problems = append(problems, fmt.Errorf("closing system %q: %w", l.Name, err))
				}
			})
		}
	}
	began := r.clock.Now()
	for _, run := range r.abandoned {
		if l := r.byName[run.name]; l == nil || l.Inbox == nil { // a host's own thread is its own to end
			problems = append(problems, run.outwait(began))
		}
	}
	return errors.Join(problems...)
}

func (r *run) outwait(since time.Duration) error {
	clock := r.runner.clock
	timeout, stop := clock.After(since + r.timeout - clock.Now())
	defer stop()
	select {
	case <-r.done:
	case <-timeout:
	}
	if r.finished() {
		return nil
	}
	cause := fmt.Errorf("%w %v after the simulation closed: make Run return when its context is cancelled", ErrTimeout, r.timeout)
	return &Error{System: r.name, Start: r.start, Cause: cause}
}
