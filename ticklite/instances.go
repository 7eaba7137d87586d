package ticklite

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// MaxRunning is the most ticklites of one kind that can run at once.
const MaxRunning = 1 << 22

// kind is what the scheduler knows of the instances of one type. Rows are in
// order of creation.
type kind struct {
	schedule
	typed
	name      string
	defaults  settings
	scheduler *Scheduler
	ended     *store.Cell[int] // rows awaiting compaction; derived
	onAdd     func(value any, t state.Timing)

	work []duePage // of the step under way
}

// typed is the part of a kind that depends on its type.
type typed interface {
	encoded
	// plan appends a task for each page of work, and reserves that page.
	plan(tasks []task) []task
	fill(page int)
	// calculate runs tasks up to the first of another kind.
	calculate(v *View, tasks []task) (rest []task)
	apply(w *Writer, work []duePage)
	expire(w *Writer, row int, why Ending)
	move(from, to int)
	truncate(rows int)
	length() int
}

type instances[T any] struct {
	kind
	values *store.List[T]
	start  *state.Verb[request[T]]
}

// request adds a ticklite from a batch. Its target is the owner.
type request[T any] struct {
	Timing timing
	Value  T
}

func (k *instances[T]) install(w *state.World, name string, options []Option) error {
	fields, err := codec.For[T]()
	if err != nil {
		return err
	}
	k.name, k.scheduler = name, w.Ticklites.(*Scheduler)
	if k.defaults, err = (settings{period: 1}).with(options); err != nil {
		return err
	}
	if k.defaults.owned {
		return errOwnerOnDefine
	}
	if k.values, err = store.NewList[T](w.Store, store.Spec{Name: "ticklites/" + name, Tentative: true}); err != nil {
		return err
	}
	var problems [3]error
	problems[0] = k.schedule.install(w.Store, name)
	k.ended, problems[1] = store.NewCell[int](w.Store, store.Spec{Name: "ended/" + name, Derived: true})
	k.start, problems[2] = state.NewVerb(w, state.Verb[request[T]]{
		Name:    "start " + name,
		Check:   func(r request[T]) error { return r.Timing.check() },
		CheckOn: startCheck[T](w),
		Apply: func(a *state.Access, owner entity.ID, r request[T]) bool {
			return k.add(a, owner, r.Timing, r.Value) != 0
		},
	})
	k.scheduler.register(&k.kind)
	t := k.defaults.timing()
	w.Declare("ticklite "+name, "%v, phase %d, every %d, offset %d, for %d", fields.Schema(), k.defaults.phase, t.Period, t.Offset, t.Life)
	return errors.Join(problems[:]...)
}

func (k *instances[T]) add(a *state.Access, owner entity.ID, t timing, value T) ID {
	if owner != 0 && !a.Alive(owner) {
		return 0
	}
	if rows := k.entries.Len(); rows-*k.ended.In(nil) >= MaxRunning || rows >= 4*MaxRunning {
		panic(fmt.Errorf("cannot add ticklite %q: the limit is %d of a kind; give them a lifetime or an owner", k.name, MaxRunning))
	}
	s := k.scheduler
	last := s.lastID.Edit()
	*last++
	e := entry{ID: *last, Owner: owner, First: s.making + 1 + cadence.Tick(t.Offset), Period: cadence.Tick(t.Period)}
	if t.Life != 0 {
		e.Last = s.making + cadence.Tick(t.Life)
	}
	*k.entries.Append(), *k.values.Append() = e, value
	if k.onAdd != nil {
		k.onAdd(k.values.Edit(k.values.Len()-1), state.Timing{Every: t.Period, Offset: t.Offset, For: t.Life})
	}
	k.rows.Append().link = s.owners.link(owner, e.ID, &k.kind)
	k.disturb(k.entries.Len() - 1)
	return e.ID
}

func (k *instances[T]) plan(tasks []task) []task {
	for _, page := range k.work {
		unfilled := k.values.Reserve(page.index)
		tasks = append(tasks, task{&k.kind, page.index, page.due, unfilled})
	}
	return tasks
}

func (k *instances[T]) fill(page int) { k.values.Fill(page) }

func (k *instances[T]) expire(w *Writer, row int, why Ending) {
	value := k.values.Edit(row)
	if e, ok := any(value).(Expirer); ok {
		e.Expire(w, why)
	}
	var zero T
	*value = zero
}

func (k *instances[T]) move(from, to int) { *k.values.Edit(to) = *k.values.At(from) }

func (k *instances[T]) truncate(rows int) { k.values.Truncate(rows) }

func (k *instances[T]) length() int { return k.values.Len() }

// compact drops the rows of ended ticklites once they are half of all. It
// follows from the state alone, so every peer does it on the same tick.
func (k *kind) compact() {
	rows, ended := k.entries.Len(), *k.ended.In(nil)
	if ended == 0 || ended*2 < rows {
		return
	}
	kept := 0
	for row := range rows {
		if !k.entries.At(row).running() {
			continue
		}
		if kept != row {
			*k.entries.Edit(kept), *k.rows.Edit(kept) = *k.entries.At(row), *k.rows.At(row)
			k.move(row, kept)
			k.disturb(kept)
		}
		kept++
	}
	k.entries.Truncate(kept)
	k.rows.Truncate(kept)
	k.truncate(kept)
	*k.ended.Edit() = 0
}
