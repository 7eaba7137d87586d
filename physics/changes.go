package physics

import (
	"iter"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/store"
)

// ChangeKind says what a Change did.
type ChangeKind uint32

// A body changes if any field of its Body does, and a shape if any of its ShapeDef.
const (
	BodyAdded ChangeKind = iota + 1
	BodyChanged
	BodyRemoved
	ShapeAdded
	ShapeChanged
	ShapeRemoved
)

// String returns the kind in words, as in "body added".
func (k ChangeKind) String() string {
	return nameOf(uint32(k), "no change", "body added", "body changed", "body removed", "shape added", "shape changed", "shape removed")
}

// Change is one entry of a delta. The Space has the new value.
type Change struct {
	Body entity.ID
	Kind ChangeKind
	// Shape is zero for a change to the body itself.
	Shape ShapeNumber
}

// Changes yields the delta that made this state, in id order and at a cost in
// proportion to its size. A body is added or changed before its shapes, and
// removed after them. In state 0 everything is added. Writes of a step that is
// under way are not included.
//
// It reads the state before, so it panics at the far end of a Lookback above 0,
// and in a view of the oldest tick retained.
func (s Space) Changes() iter.Seq[Change] {
	return func(yield func(Change) bool) { s.changes(yield) }
}

// delta compares two versions of the tables.
type delta struct {
	world         *world
	before, after *store.Snapshot
	first         bool // there is no state before
}

func (s Space) changes(yield func(Change) bool) {
	d := delta{world: worldOf(s), after: s.at}
	if d.after == nil {
		d.after = s.past(s.access.Tick, 0)
	}
	visit := func(page int) bool {
		for slot := page * store.PageRows; slot < (page+1)*store.PageRows; slot++ {
			if !d.slot(slot, func(c Change) bool { return yield(c) && worldOf(s) != nil }) {
				return false
			}
		}
		return true
	}
	if d.first = d.after == nil || d.after.Tick == 0; !d.first {
		d.before = s.past(d.after.Tick-1, 1)
	}
	d.world.eachChangedPage(d.before, d.after, visit)
}

// eachChangedPage visits the pages of slots in which a body differs between two
// states, or that hold any body if before is nil.
func (w *world) eachChangedPage(before, after *store.Snapshot, visit func(page int) bool) {
	if before == nil {
		eachWritten(w.bodies.In(after), visit)
		return
	}
	store.EachChanged(visit,
		store.Between(w.bodies.In(after), w.bodies.In(before)), store.Between(w.positions.In(after), w.positions.In(before)),
		store.Between(w.velocities.In(after), w.velocities.In(before)), store.Between(w.turning.In(after), w.turning.In(before)))
}

func eachWritten[T any](rows store.Rows[T], visit func(page int) bool) {
	for page := range rows.Pages() {
		if rows.Page(page) != nil && !visit(page) {
			return
		}
	}
}

func (d *delta) slot(slot int, yield func(Change) bool) bool {
	w := d.world
	was, is := new(bodyRow), w.bodies.In(d.after).At(slot)
	if !d.first {
		was = w.bodies.In(d.before).At(slot)
	}
	if was.ID != is.ID {
		return (was.ID == 0 || d.shapes(was.ID, was.FirstShape, 0, yield) && yield(Change{Body: was.ID, Kind: BodyRemoved})) &&
			(is.ID == 0 || yield(Change{Body: is.ID, Kind: BodyAdded}) && d.shapes(is.ID, 0, is.FirstShape, yield))
	}
	if is.ID == 0 {
		return true
	}
	changed := w.motionOf(d.before, slot) != w.motionOf(d.after, slot) ||
		was != is && w.describe(d.before, slot) != w.describe(d.after, slot)
	if changed && !yield(Change{Body: is.ID, Kind: BodyChanged}) {
		return false
	}
	return was.Serial == is.Serial && was.ShapeEdits == is.ShapeEdits || d.shapes(is.ID, was.FirstShape, is.FirstShape, yield)
}

// shapes merges two lists of a body's shapes by number.
func (d *delta) shapes(id entity.ID, before, after link, yield func(Change) bool) bool {
	at := func(snapshot *store.Snapshot, l link) *shapeRow {
		if l == 0 {
			return nil
		}
		return d.world.shapes.In(snapshot).At(l.row())
	}
	for before != 0 || after != 0 {
		change := Change{Body: id}
		switch was, is := at(d.before, before), at(d.after, after); {
		case is == nil || was != nil && was.Number < is.Number:
			change.Kind, change.Shape, before = ShapeRemoved, was.Number, was.Next
		case was == nil || is.Number < was.Number:
			change.Kind, change.Shape, after = ShapeAdded, is.Number, is.Next
		default:
			change.Kind, change.Shape, before, after = ShapeChanged, is.Number, was.Next, is.Next
			if was.def() == is.def() {
				continue
			}
		}
		if !yield(change) {
			return false
		}
	}
	return true
}
