package ticklite

import (
	"cmp"
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/store"
)

// ending is a ticklite that has stopped and whose Expire has yet to run.
type ending struct {
	kind *kind
	row  int
	id   ID
	why  Ending
}

// stop takes a ticklite out of the schedule at once, and queues its Expire.
func (s *scheduler) stop(k *kind, row int, why Ending) {
	if !k.entries.At(row).running() {
		return
	}
	e := k.entries.Edit(row)
	e.Period = 0
	s.owners.unlink(e.Owner, k.rows.At(row).link)
	k.disturb(row)
	*k.ended.Edit()++
	s.ending = append(s.ending, ending{k, row, e.ID, why})
	s.writer.unsettled++

	byIndex := func(page duePage, index int) int { return cmp.Compare(page.index, index) }
	if i, ok := slices.BinarySearchFunc(k.work, row/store.PageRows, byIndex); ok {
		bit := uint64(1) << (row % store.PageRows)
		k.work[i].due &^= bit
		k.work[i].expiring &^= bit
	}
}

func (s *scheduler) cancel(id ID) bool {
	for _, k := range s.kinds {
		if row, ok := k.find(nil, id); ok {
			s.stop(k, row, Cancelled)
			return true
		}
	}
	return false
}

// orphan stops the ticklites of a despawned entity, oldest first.
func (s *scheduler) orphan(owner entity.ID) {
	first := len(s.ending)
	for n := s.owners.first(owner); n != nil; n = s.owners.first(owner) {
		row, _ := n.kind.find(nil, n.id)
		s.stop(n.kind, row, Orphaned)
	}
	slices.SortFunc(s.ending[first:], func(a, b ending) int { return cmp.Compare(a.id, b.id) })
}

// settle runs the queued Expires, and then that of the current ticklite if its
// time has elapsed. A queue, unlike nested calls, lets a chain be of any length.
func (w *Writer) settle(elapsed bool) {
	s := schedulerOf(&w.View)
	current, base, offset := w.kind, w.base, w.offset
	for i := 0; i < len(s.ending); i++ { //nolint:intrange // an Expire can lengthen the queue
		e := s.ending[i]
		w.enter(hide(e.kind), inExpire)
		w.base, w.offset = e.row, 0
		e.kind.methods.expire(w, e.kind.values, e.row, e.why)
		e.kind.values.Clear(e.row)
		*e.kind.entries.Edit(e.row) = entry{ID: e.id}
	}
	s.ending, w.unsettled = s.ending[:0], 0
	w.enter(current, inApply)
	w.base, w.offset = base, offset
	if elapsed {
		s.stop(reveal(current), w.row(), Elapsed)
		w.settle(false)
	}
}
