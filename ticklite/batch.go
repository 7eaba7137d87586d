package ticklite

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// batch is the ticklites of one call of a batched kind's method. The callee gets
// copies, so nothing that it keeps or overwrites leads into the state.
type batch struct {
	spans   []span
	members []state.Member
	states  []byte
	_       [64]byte // keeps the next worker's off this cache line
}

// span is neighbouring rows of one page.
type span struct{ first, count int }

func (b *batch) clear() { b.spans, b.members, b.states = b.spans[:0], b.members[:0], b.states[:0] }

// gather adds some rows of a page to a batch.
func (k *batched) gather(b *batch, v *View, page int, rows uint64) {
	for rows != 0 {
		offset := bits.TrailingZeros64(rows)
		s := span{page*store.PageRows + offset, bits.TrailingZeros64(^(rows >> offset))}
		rows &= wholePage << (offset + s.count)
		b.spans = append(b.spans, s)
		b.states = k.values.Codec.Append(b.states, k.values.At(nil, s.first), s.count)
		for v.base, v.offset = s.first, 0; v.offset < s.count; v.offset++ {
			e := k.entries.At(v.row())
			b.members = append(b.members, state.Member{ID: uint64(e.ID), Owner: e.Owner, Random: *v.Rand()})
		}
	}
}

// callBatch runs a method and stores the fields. Meanwhile v stands for the first
// member, which so gets the blame for a failure.
func callBatch[A any](k *batched, b *batch, v *View, method func(A, []state.Member, []byte) error, access A) {
	if len(b.members) == 0 {
		return
	}
	v.base, v.offset = b.spans[0].first, 0
	if err := method(access, b.members, b.states); err != nil {
		panic(err)
	}
	states, size := b.states, k.values.Codec.Schema().Size()
	for _, s := range b.spans {
		k.values.Codec.Decode(states, k.values.Edit(s.first), s.count)
		states = states[s.count*size:]
	}
}

func (k *batched) calculate(v *View, _ *store.Raw, tasks []task) (rest []task) {
	worker := 0
	for v != &k.scheduler.calculation.workers[worker].view {
		worker++
	}
	b := &k.batches[worker]
	for b.clear(); len(tasks) > 0 && tasks[0].kind == v.kind; tasks = tasks[1:] {
		if tasks[0].fill(); k.methods.Calculate != nil {
			k.gather(b, v, tasks[0].page, tasks[0].rows)
		}
	}
	callBatch(k, b, v, k.methods.Calculate, v)
	return tasks
}

// apply does all of the kind's work with its first page. Endings wait for the end of
// a batch, so smaller batches would let the pieces of a step, or the rows that
// await compaction, change a result.
func (k *batched) apply(w *Writer, _ *store.Raw, work []duePage) {
	if work[0].index != k.work[0].index {
		return
	}
	b := &k.batches[0]
	if b.clear(); k.methods.Apply != nil {
		for _, page := range k.work {
			k.gather(b, &w.View, page.index, page.due)
		}
	}
	callBatch(k, b, &w.View, k.methods.Apply, w)
	members := b.members
	for _, s := range b.spans {
		for i, m := range members[:s.count] {
			if m.End != 0 {
				k.scheduler.stop(&k.kind, s.first+i, Finished)
			}
		}
		members = members[s.count:]
	}
	for _, page := range k.work {
		for rows := page.expiring; rows != 0; rows &= rows - 1 {
			k.scheduler.stop(&k.kind, page.index*store.PageRows+bits.TrailingZeros64(rows), Elapsed)
		}
	}
	slices.SortFunc(k.scheduler.ending, func(a, b ending) int { return cmp.Compare(a.id, b.id) })
	w.settle(false)
}

func (k *batched) expire(w *Writer, _ *store.Raw, row int, _ Ending) {
	if k.methods.Expire != nil {
		if k.expired == 0 {
			k.expired = k.expireAhead(w, row)
		}
		k.expired--
	}
}

// expireAhead runs the Expire of a row, and of those of this kind that follow it in
// the queue in order of creation. It returns how many that is.
func (k *batched) expireAhead(w *Writer, row int) int {
	queue := k.scheduler.ending
	for k.cursor %= len(queue); queue[k.cursor].kind != &k.kind || queue[k.cursor].row != row; {
		k.cursor = (k.cursor + 1) % len(queue)
	}
	b := &k.batches[0]
	b.clear()
	for _, e := range queue[k.cursor:] {
		if e.kind != &k.kind || e.row < row {
			break
		}
		row = e.row
		k.gather(b, &w.View, row/store.PageRows, 1<<(row%store.PageRows))
		b.members[len(b.members)-1].Ending = uint32(e.why)
	}
	callBatch(k, b, &w.View, k.methods.Expire, w)
	return len(b.members)
}
