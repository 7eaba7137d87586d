package ticklite

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// maxTrespassFields bounds the fields that a state.Trespass lists.
const maxTrespassFields = 5

// reader reads the fields of a kind's rows without knowing their type. A nil
// snapshot is the live state.
type reader struct {
	schema *codec.Type
	bytes  func(at *store.Snapshot, row int) []byte
	// hash takes rows of one page.
	hash func(at *store.Snapshot, first, count int) uint64
	// changed visits the pages that two states do not share.
	changed func(a, b *store.Snapshot, visit func(page int) bool) bool
}

func (k *kind) fields() reader {
	var scratch []byte
	return reader{
		schema: k.codec.Schema(),
		bytes:  func(at *store.Snapshot, row int) []byte { return k.codec.Append(nil, k.values.At(at, row)) },
		hash: func(at *store.Snapshot, first, count int) uint64 {
			if k.values.Page(at, first/store.PageRows) == nil {
				return 0
			}
			return k.codec.Hash(k.values.At(at, first), count, &scratch)
		},
		changed: func(a, b *store.Snapshot, visit func(int) bool) bool {
			return store.EachChanged(visit, k.values.Between(a, b))
		},
	}
}

func (s *scheduler) kindNamed(name string) *kind {
	return s.kinds[slices.IndexFunc(s.kinds, func(k *kind) bool { return k.name == name })]
}

func (s *scheduler) author(v *View) state.Author {
	k := reveal(v.kind)
	return state.Author{Kind: k.name, ID: uint64(v.Self()), Rank: slices.Index(s.kinds, k)}
}

// introduce lets a journal ask about ticklites.
func (s *scheduler) introduce(j *state.Journal) {
	j.Running = func() state.Author { return s.author(&s.writer.View) }
	j.Fields = func(name string, id uint64) []byte {
		k := s.kindNamed(name)
		if row, ok := k.find(nil, ID(id)); ok {
			return k.fields().bytes(nil, row)
		}
		return nil
	}
}

func (s *scheduler) noteDue(j *state.Journal) {
	j.Due = j.Due[:0]
	for _, k := range s.kinds {
		if slices.ContainsFunc(k.work, func(page duePage) bool { return page.due != 0 }) {
			j.Due = append(j.Due, k.name)
		}
	}
}

// audit runs the Calculates one at a time, as a journal asks.
func (s *scheduler) audit(j *state.Journal) error {
	c := &s.calculation
	var calls []task
	for _, t := range c.tasks {
		t.fill()
		for rows := t.rows; rows != 0; rows &= rows - 1 {
			calls = append(calls, task{kind: t.kind, page: t.page, rows: rows & -rows})
		}
	}
	if j.Reversed {
		slices.Reverse(calls)
	}
	call := func(t task) error {
		c.tasks = append(c.tasks[:0], t)
		return c.run(nil, 1)
	}
	switch {
	case j.Watch != nil:
		call = s.watch(j, call)
	case j.Guarded:
		g := s.newGuard(j)
		defer g.finish()
		call = g.around(call)
	}
	for _, t := range calls {
		if err := call(t); err != nil {
			return err
		}
	}
	return nil
}

func (t task) firstRow() int { return t.page*store.PageRows + bits.TrailingZeros64(t.rows) }

// watch looks at one page after every call, to catch the writer in the act.
func (s *scheduler) watch(j *state.Journal, call func(task) error) func(task) error {
	k, at, first := s.kindNamed(j.Watch.Kind), s.world.Store.At(j.Watch.Tick), j.Watch.Index*store.PageRows
	r := k.fields()
	hash := r.hash(at, first, store.PageRows)
	var rows [store.PageRows][]byte
	for i := range rows {
		rows[i] = r.bytes(at, first+i)
	}
	return func(t task) error {
		err := call(t)
		before := hash
		if hash = r.hash(at, first, store.PageRows); hash == before || j.Trespass != nil {
			return err
		}
		for i, was := range rows {
			rows[i] = r.bytes(at, first+i)
			if own := at == nil && reveal(t.kind) == k && t.firstRow() == first+i; !own && !bytes.Equal(was, rows[i]) {
				fields, _ := codec.Diff(r.schema, was, rows[i], maxTrespassFields)
				writer := s.author(&s.calculation.workers[0].view)
				j.Trespass = &state.Trespass{Page: *j.Watch, Writer: writer, Victim: uint64(k.entries.In(at).At(first + i).ID), Fields: fields}
				break
			}
		}
		return err
	}
}

// guard holds hashes of every ticklite's fields during the Calculates of a step.
// It covers the history too, where a pointer kept from an earlier step leads.
type guard struct {
	scheduler *scheduler
	journal   *state.Journal
	kinds     map[*kind]*guardedKind
}

type guardedKind struct {
	reader
	rows []uint64
	past []guardedPage
}

type guardedPage struct {
	at    *store.Snapshot
	index int
	hash  uint64
}

func (s *scheduler) newGuard(j *state.Journal) *guard {
	g, st := &guard{s, j, map[*kind]*guardedKind{}}, s.world.Store
	oldest, newest := st.Span()
	for _, k := range s.kinds {
		held := &guardedKind{reader: k.fields(), rows: make([]uint64, k.values.Len(nil))}
		for row := range held.rows {
			held.rows[row] = held.hash(nil, row, 1)
		}
		for tick := oldest; tick <= newest; tick++ {
			at := st.At(tick)
			held.changed(at, st.At(tick+1), func(index int) bool {
				held.past = append(held.past, guardedPage{at, index, held.hash(at, index*store.PageRows, store.PageRows)})
				return true
			})
		}
		g.kinds[k] = held
	}
	return g
}

func (g *guard) around(call func(task) error) func(task) error {
	return func(t task) error {
		held, row := g.kinds[reveal(t.kind)], t.firstRow()
		g.checkRow(reveal(t.kind), row)
		err := call(t)
		held.rows[row] = held.hash(nil, row, 1)
		return err
	}
}

func (g *guard) checkRow(k *kind, row int) {
	if held := g.kinds[k]; held.hash(nil, row, 1) != held.rows[row] {
		g.report(state.Page{Kind: k.name, Tick: g.scheduler.making, Index: row / store.PageRows})
	}
}

func (g *guard) finish() {
	for _, k := range g.scheduler.kinds {
		held := g.kinds[k]
		for row := range held.rows {
			g.checkRow(k, row)
		}
		for _, p := range held.past {
			if held.hash(p.at, p.index*store.PageRows, store.PageRows) != p.hash {
				g.report(state.Page{Kind: k.name, Tick: p.at.Tick, Index: p.index})
			}
		}
	}
}

func (g *guard) report(page state.Page) {
	if g.journal.Trespass == nil {
		g.journal.Trespass = &state.Trespass{Page: page}
	}
}
