package harvester

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"time"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// JobConfig holds the settings of a kind of job. The zero value is usable.
type JobConfig struct {
	_ [0]func() // no == and no unnamed fields, so that any field can be added

	// Longest is the most ticks that a job may be given: 64 by default, and at most
	// cadence.MaxWidth. That many more states are retained, and may be in a save.
	Longest int
	// Parallel is how many jobs may run ahead of another: one starts as soon as
	// fewer than this are running that are due no later. The default is one a CPU.
	Parallel int
	// Timeout is as for a System.
	Timeout time.Duration
}

const defaultLongest = 64

// Job is the handle of a kind of work on demand, such as finding a path. Each job
// is a window of its own, and any number overlap. Jobs are mirrored, and are part
// of the state: one that is in flight in a save runs again after the load.
type Job[T any] struct {
	*definition
	kind    ticklite.Kind[job[T]]
	longest int
}

type definition = state.Def

// job is the ticklite of one job. Its only run is the one that issues the block.
type job[T any] struct {
	Ticks cadence.Tick
	Args  T
}

// DefineJob returns the handle of a kind of job whose arguments are a T, which
// must be plain data. List it in sim.Config.Definitions. run is as System.Run,
// but is called for many jobs at once. T may have a Check method: see [ticklite.Site].
func DefineJob[T any](name string, config JobConfig, run func(ctx context.Context, w *Window, args T) error) Job[T] {
	config.Longest = cmp.Or(config.Longest, defaultLongest)
	x := Job[T]{kind: ticklite.Define[job[T]](jobPrefix+name, ticklite.In(ticklite.Harvest)), longest: config.Longest}
	x.definition = state.NewDef("job", name, func(w *state.World) (any, error) {
		if err := cmp.Or(config.check(name, run == nil), state.IdleCheck(reflect.TypeFor[T]())); err != nil {
			return nil, err
		}
		q := &queue{longest: config.Longest, parallel: cmp.Or(config.Parallel, runtime.GOMAXPROCS(0)), live: x.live}
		q.bind = func(r access.Reader, id ticklite.ID) func(context.Context, *Window) error {
			j, _ := x.kind.Get(r, id)
			return func(ctx context.Context, w *Window) error { return run(ctx, w, j.Args) }
		}
		return q, errors.Join(w.Harvesters.(*runner).addQueue(q, name, config.Timeout), w.Install([]state.Definition{x.kind}))
	})
	return x
}

const jobPrefix = "job/"

func (c JobConfig) check(name string, noRun bool) error {
	switch {
	case noRun:
		return errors.New("its function is nil: pass the one that does the work")
	case c.Longest < 1 || c.Longest > cadence.MaxWidth:
		return fmt.Errorf("Longest is %d: use 1 to %d ticks, or 0 for %d", c.Longest, cadence.MaxWidth, defaultLongest)
	case c.Parallel < 0 || c.Parallel > MaxGoroutines:
		return fmt.Errorf("Parallel is %d: use 1 to %d, or 0 for one a CPU", c.Parallel, MaxGoroutines)
	}
	return checkSource(name, c.Timeout)
}

// Start starts a job that sees the state which this step makes, and whose block
// is issued that many ticks later. w is a *ticklite.Writer or a *Batch. The job is
// a ticklite: Writer.Cancel ends it, and so does its owner's despawn if the one
// option that it takes, ticklite.Owner, is given. Any other fails the step or the batch.
func (x Job[T]) Start(w access.Writer, args T, ticks int, owner ...ticklite.Option) ticklite.ID {
	a := state.Writing(w)
	a.World.Part(x.definition)
	if ticks < 1 || ticks > x.longest {
		a.Fail(fmt.Errorf("%s cannot be due in %d ticks: use 1 to %d, or raise JobConfig.Longest", x.definition, ticks, x.longest))
		return 0
	}
	for _, o := range owner {
		if o != (ticklite.Option{}) && !isOwner(o) {
			a.Fail(fmt.Errorf("%s takes no option but ticklite.Owner: leave the others out, since the ticks that it is given are its timing", x.definition))
			return 0
		}
	}
	var room [4]ticklite.Option
	options := append(append(room[:0], owner...), ticklite.Offset(ticks-1), ticklite.For(ticks))
	return x.kind.Add(w, job[T]{cadence.Tick(ticks), args}, options...)
}

// Pending reports whether a job has been neither issued nor cancelled.
func (x Job[T]) Pending(r access.Reader, id ticklite.ID) bool {
	state.Reading(r).World.Part(x.definition) // or a forgotten job is called a ticklite
	_, pending := x.kind.Get(r, id)
	return pending
}

func (x Job[T]) live(dst []pending, r access.Reader) []pending {
	for id, j := range x.kind.All(r) {
		due := x.kind.Expiry(r, id)
		dst = append(dst, pending{id: id, start: due - j.Ticks, due: due})
	}
	return dst
}

// WrappedCheck gives a job the Check of its arguments: see state.CheckOf.
func (*job[T]) WrappedCheck(state.Wrapped) func(job[T], state.Site) error {
	check := state.CheckOf[T]()
	if check == nil {
		return nil
	}
	return func(j job[T], at state.Site) error { return check(j.Args, at) }
}

func (*job[T]) Apply(w *ticklite.Writer) {
	a := state.Writing(w)
	for _, q := range a.World.Harvesters.(*runner).queues {
		if _, own := q.find(w.Self()); own {
			r := q.byID[w.Self()]
			q.issue(a, r, r.start, r.sealed)
		}
	}
}
