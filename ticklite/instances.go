package ticklite

import (
	"errors"
	"reflect"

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
	name       string
	defaults   settings
	scheduler  *scheduler
	ended      *store.Cell[int] // rows awaiting compaction; derived
	onAdd      func(value any, t state.Timing)
	standby    bool // see scheduler.Standby
	calculates bool // it has a Calculate

	goType  reflect.Type
	codec   *codec.Raw
	values  *store.Raw // a list of goType
	methods methods
	check   any            // the func(T, Site) error of its type T, which may be nil
	start   *state.RawVerb // of a request

	work []duePage // of the step under way
}

func installKind(w *state.World, name string, options []Option, row store.RowType, m methods, calculates bool, check any) (_ hiddenKind, err error) {
	if err := checkMethods(row.Type); err != nil {
		return hiddenKind{}, err
	}
	k := &kind{name: name, scheduler: w.Ticklites.(*scheduler), goType: row.Type, methods: m, calculates: calculates, check: check}
	return hide(k), k.install(w, options, row)
}

func (k *kind) install(w *state.World, options []Option, row store.RowType) (err error) {
	if k.codec, err = codec.RawFor(row.Type); err != nil {
		return err
	}
	if k.defaults, err = (settings{period: 1}).with(options); err != nil {
		return err
	}
	if k.defaults.owned {
		return errOwnerOnDefine
	}
	if k.values, err = store.NewRaw(w.Store, store.Spec{Name: "ticklites/" + k.name, Tentative: true}, store.FormList, row); err != nil {
		return err
	}
	var problems [2]error
	problems[0] = k.schedule.install(w.Store, k.name)
	k.ended, problems[1] = store.NewCell[int](w.Store, store.Spec{Name: "ended/" + k.name, Derived: true})
	k.scheduler.register(k)
	t := k.defaults.timing()
	w.Declare("ticklite "+k.name, "%v, phase %d, every %d, offset %d, for %d", k.codec.Schema(), k.defaults.phase, t.Period, t.Offset, t.Life)
	return errors.Join(problems[:]...)
}

// startedBy completes a kind, and returns it as the part of its definition.
func (h hiddenKind) startedBy(start *state.RawVerb) any {
	reveal(h).start = start
	return reveal(h)
}

// plan appends a task for each page of work, and reserves that page. A kind on standby
// plans an empty page where it has no work, since a step that is taken in pieces counts
// its pages before it begins. A kind with no Calculate plans no rows: its tasks only
// copy the pages for Apply.
func (k *kind) plan(tasks []task) []task {
	if k.standby && len(k.work) == 0 {
		k.work = append(k.work, duePage{})
		return append(tasks, task{kind: hide(k)})
	}
	for _, page := range k.work {
		t := task{kind: hide(k), page: page.index, unfilled: k.values.Reserve(page.index)}
		if k.calculates {
			t.rows = page.due
		}
		tasks = append(tasks, t)
	}
	return tasks
}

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
			k.values.Copy(kept, row)
			k.disturb(kept)
		}
		kept++
	}
	k.entries.Truncate(kept)
	k.rows.Truncate(kept)
	k.values.Truncate(kept)
	*k.ended.Edit() = 0
}
