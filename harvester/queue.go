package harvester

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/google/btree"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/ticklite"
)

// queue runs the jobs of one kind, those due soonest first.
type queue struct {
	source
	longest, parallel int
	live              func(dst []pending, r access.Reader) []pending
	bind              func(r access.Reader, id ticklite.ID) func(context.Context, *Window) error

	pending []pending // in the current state, by id
	byID    map[ticklite.ID]*run

	mu      sync.Mutex
	waiting ordered[*errand]
	running []*errand
	count   int
}

type pending struct {
	id         ticklite.ID
	start, due cadence.Tick
}

// errand is a job's run, and its turn to start.
type errand struct {
	*run
	call   func(context.Context, *Window) error
	number int
}

func (r *runner) addQueue(q *queue, name string, timeout time.Duration) error {
	q.byID = map[ticklite.ID]*run{}
	q.waiting = btree.NewG(blockDegree, func(a, b *errand) bool { return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.number, b.number)) < 0 })
	r.queues = append(r.queues, q)
	r.world.Declare("system "+jobPrefix+name, "longest %d", q.longest)
	return r.addSource(&q.source, jobPrefix+name, timeout)
}

func (q *queue) find(id ticklite.ID) (index int, live bool) {
	return slices.BinarySearchFunc(q.pending, id, func(p pending, id ticklite.ID) int { return cmp.Compare(p.id, id) })
}

// CheckViews refuses a loaded state that lacks some of the past that it, its open
// windows or its jobs read.
func (r *runner) CheckViews() error {
	oldest, now := r.world.Store.Span()
	for _, q := range r.queues {
		for _, p := range q.live(nil, r.reader) {
			if p.start < oldest || p.start > now || p.due-p.start > cadence.Tick(q.longest) {
				return fmt.Errorf("cannot load the save: %q has a job of %d ticks in flight: raise JobConfig.Longest to that", q.name, p.due-p.start)
			}
		}
	}
	needed := max(now-cadence.Tick(r.Reach(r.world.Store.Newest())), r.world.Origin)
	for _, l := range r.lanes {
		if start, ok := l.start(now); ok {
			needed = min(needed, start)
		}
	}
	if needed < oldest {
		return archive.Damaged("it starts at tick %d, and its state reads tick %d", oldest, needed)
	}
	return nil
}

// open gives every pending job a run on its own view, and cancels the unfinished
// runs of jobs that are gone.
func (q *queue) open() {
	reader := &q.runner.reader
	q.pending = q.live(q.pending[:0], reader)
	oldest, _ := q.runner.world.Store.Span()
	q.drop(func(r *run) bool {
		if i, live := q.find(r.job); live {
			return r.start != q.pending[i].start || !q.current(r)
		}
		return r.start < oldest || !r.finished()
	})
	clear(q.byID)
	for _, r := range q.runs {
		q.byID[r.job] = r
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, p := range q.pending {
		if q.byID[p.id] == nil {
			r := q.newRun(p.start, p.due, 1)
			r.job = p.id
			q.runs, q.byID[p.id], q.count = append(q.runs, r), r, q.count+1
			r.note(probe.Opened)
			q.waiting.ReplaceOrInsert(&errand{r, q.bind(reader, p.id), q.count})
		}
	}
	q.startNext()
}

// startNext starts jobs for as long as few enough are running that are due no
// later, so none ever waits for a slower one. The caller holds the lock.
func (q *queue) startNext() {
	for e, ok := q.waiting.Min(); ok; e, ok = q.waiting.Min() {
		ahead := 0
		for _, other := range q.running {
			if other.due <= e.due && other.ctx.Err() == nil {
				ahead++
			}
		}
		if ahead >= q.parallel && e.ctx.Err() == nil {
			return
		}
		q.waiting.DeleteMin()
		q.running = append(q.running, e)
		go q.serve(e)
	}
}

func (q *queue) serve(e *errand) {
	e.begin()
	guard(func() error { return e.think(func() error { return e.call(e.ctx, &e.window) }) }, func(err error) {
		e.finish(err)
		q.mu.Lock()
		defer q.mu.Unlock()
		q.running = slices.DeleteFunc(q.running, func(other *errand) bool { return other == e })
		q.startNext()
	})
}

// flush lets the waiting jobs go, once they have all been cancelled.
func (q *queue) flush() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.startNext()
}

// admit is the gate of the jobs that are due in the step from a tick.
func (q *queue) admit(tick cadence.Tick) error {
	if len(q.runs) < len(q.byID) { // one failed at the last try
		q.open()
	}
	for _, p := range q.pending {
		if p.due == tick+1 {
			if err := q.gate(q.byID[p.id]); err != nil {
				return err
			}
		}
	}
	return nil
}

// reach returns how many ticks before a state the oldest of its jobs began.
func (q *queue) reach(at *store.Snapshot) (ticks int) {
	a := &state.Access{World: q.runner.world, At: at, Tick: at.Tick}
	for _, p := range q.live(nil, peek.At(a)) {
		ticks = max(ticks, int(at.Tick-p.start))
	}
	return ticks
}
