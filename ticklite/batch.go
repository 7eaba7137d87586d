package ticklite

import (
	"cmp"
	"math/bits"
	"reflect"
	"slices"

	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// batched is the methods of a describeKind.
type batched struct {
	kind    *kind
	code    state.Methods[*View, *Writer]
	request reflect.Type

	batches []batch // by worker
	cursor  int     // where the last batch of Expire began in the queue of endings
	expired int     // how many of those next in that queue have had their Expire
}

// batch is the ticklites of one call. The callee gets copies, so nothing that it
// keeps or overwrites leads into the state.
type batch struct {
	spans   []span
	members []state.Member
	states  []byte
	_       [64]byte // keeps the next worker's off this cache line
}

// span is neighbouring rows of one page.
type span struct{ first, count int }

func (b *batch) clear() { b.spans, b.members, b.states = b.spans[:0], b.members[:0], b.states[:0] }

// gather adds some rows of a page of the view's kind.
func (b *batch) gather(v *View, page int, rows uint64) {
	k := reveal(v.kind)
	for entries := k.entries.In(nil).Page(page); rows != 0; {
		offset := bits.TrailingZeros64(rows)
		s := span{page*store.PageRows + offset, bits.TrailingZeros64(^(rows >> offset))}
		rows &= wholePage << (offset + s.count)
		b.spans = append(b.spans, s)
		b.states = k.codec.AppendRows(b.states, k.values.At(nil, s.first), s.count)
		for v.base, v.offset = s.first, 0; v.offset < s.count; v.offset++ {
			e := &entries[offset+v.offset]
			b.members = append(b.members, state.Member{ID: uint64(e.ID), Owner: e.Owner, Random: *v.Rand()})
		}
	}
}

// callBatch runs a method and stores the fields. Meanwhile v stands for the first
// member, which so gets the blame for a failure.
func callBatch[A any](b *batch, v *View, method func(A, []state.Member, []byte) error, access A) {
	if len(b.members) == 0 {
		return
	}
	v.base, v.offset = b.spans[0].first, 0
	if err := method(access, b.members, b.states); err != nil {
		panic(err)
	}
	k, states := reveal(v.kind), b.states
	for _, s := range b.spans {
		states = k.codec.DecodeRows(states, k.values.Edit(s.first), s.count)
	}
}

func (m *batched) calculate(v *View, _ *store.Raw, tasks []task) (rest []task) {
	worker := 0
	for v != &m.kind.scheduler.calculation.workers[worker].view {
		worker++
	}
	b := &m.batches[worker]
	for b.clear(); len(tasks) > 0 && tasks[0].kind == v.kind; tasks = tasks[1:] {
		if tasks[0].fill(); m.code.Calculate != nil {
			b.gather(v, tasks[0].page, tasks[0].rows)
		}
	}
	callBatch(b, v, m.code.Calculate, v)
	return tasks
}

// apply does all of the kind's work with its first page. Endings wait for the end of
// a batch, so smaller batches would let the pieces of a step, or the rows that
// await compaction, change a result.
func (m *batched) apply(w *Writer, _ *store.Raw, work []duePage) {
	k, b, s := m.kind, &m.batches[0], m.kind.scheduler
	if work[0].index != k.work[0].index {
		return
	}
	if b.clear(); m.code.Apply != nil {
		for _, page := range k.work {
			b.gather(&w.View, page.index, page.due)
		}
	}
	callBatch(b, &w.View, m.code.Apply, w)
	members := b.members
	for _, rows := range b.spans {
		for i := range rows.count {
			if members[i].End != 0 {
				s.stop(k, rows.first+i, Finished)
			}
		}
		members = members[rows.count:]
	}
	for _, page := range k.work {
		for rows := page.expiring; rows != 0; rows &= rows - 1 {
			s.stop(k, page.index*store.PageRows+bits.TrailingZeros64(rows), Elapsed)
		}
	}
	slices.SortFunc(s.ending, func(a, b ending) int { return cmp.Compare(a.id, b.id) })
	w.settle(false)
}

func (m *batched) expire(w *Writer, _ *store.Raw, row int, _ Ending) {
	if m.code.Expire == nil {
		return
	}
	if m.expired == 0 {
		m.expired = m.expireAhead(w, row)
	}
	m.expired--
}

// expireAhead runs the Expire of a row, and of those of this kind that follow
// it in the queue in order of creation. It returns how many that is.
func (m *batched) expireAhead(w *Writer, row int) int {
	queue, b := m.kind.scheduler.ending, &m.batches[0]
	for m.cursor %= len(queue); queue[m.cursor].kind != m.kind || queue[m.cursor].row != row; {
		m.cursor = (m.cursor + 1) % len(queue)
	}
	b.clear()
	for _, e := range queue[m.cursor:] {
		if e.kind != m.kind || e.row < row {
			break
		}
		row = e.row
		b.gather(&w.View, row/store.PageRows, 1<<(row%store.PageRows))
		b.members[len(b.members)-1].Ending = uint32(e.why)
	}
	callBatch(b, &w.View, m.code.Expire, w)
	return len(b.members)
}
