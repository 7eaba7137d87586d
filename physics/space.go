package physics

import (
	"iter"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

const lookbackSetting = "physics.Config.Lookback"

// Space reads the physics of one state. It changes nothing, allocates nothing,
// and is as safe to share between goroutines as the view that it came from. It
// panics if it is used after that view is released.
type Space struct {
	access *state.Access
	at     *store.Snapshot // nil for the live state
}

func spaceOf(a *state.Access) Space { return Space{a, a.At} }

// worldOf is not a method, since a world in a method's signature would make every
// package that uses a Space compile its generic tables again.
func worldOf(s Space) *world { return s.access.Open().World.Physics.(*world) }

// At returns the space of an earlier tick. It panics for a tick more than
// Config.Lookback behind the view's own. Ticks before 0 read as state 0.
func (s Space) At(tick cadence.Tick) Space { return Space{s.access, s.past(tick, 0)} }

func (s Space) past(tick cadence.Tick, atLeast int) *store.Snapshot {
	return s.access.Past(tick, max(worldOf(s).lookback, atLeast), lookbackSetting)
}

// Body returns an entity's body, if it has one.
func (s Space) Body(id entity.ID) (Body, bool) {
	w := worldOf(s)
	if w.body(s.at, id) == nil {
		return Body{}, false
	}
	return w.describe(s.at, id.Slot()), true
}

// Position returns the origin of an entity's body, or zero if it has none.
func (s Space) Position(id entity.ID) fixed.Vec {
	w := worldOf(s)
	if w.body(s.at, id) == nil {
		return fixed.Vec{}
	}
	return *w.positions.In(s.at).At(id.Slot())
}

// Bodies yields every body in id order.
func (s Space) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) { s.bodies(yield) }
}

// bodies looks each row up afresh, since an Apply may edit as it iterates.
func (s Space) bodies(yield func(Body) bool) {
	w := worldOf(s)
	eachSlot(s, w.bodies, func(slot int, body *bodyRow) bool { return body.ID == 0 || yield(w.describe(s.at, slot)) })
}

// eachSlot visits the rows of a table by entity slot, less the pages never
// written. It stops at the slots that there were when it began, which unlike the
// table's extent is part of the state, so a loop may add to the table.
func eachSlot[T any](s Space, table *store.Table[T], visit func(slot int, row *T) bool) {
	for slot, slots := 0, s.access.Slots(); slot < slots; slot++ {
		worldOf(s)
		if page := table.In(s.at).Page(slot / store.PageRows); page == nil {
			slot |= store.PageRows - 1
		} else if !visit(slot, &page[slot%store.PageRows]) {
			return
		}
	}
}

// Shapes yields the shapes of an entity's body, in the body's frame and in
// order of number.
func (s Space) Shapes(id entity.ID) iter.Seq2[ShapeNumber, ShapeDef] {
	return func(yield func(ShapeNumber, ShapeDef) bool) { s.shapes(id, yield) }
}

func (s Space) shapes(id entity.ID, yield func(ShapeNumber, ShapeDef) bool) {
	var last link
	for from := ShapeNumber(0); ; {
		w := worldOf(s)
		body := w.body(s.at, id)
		if body == nil {
			return
		}
		// An Apply may have removed the last shape, and with it the link to the next.
		shapes, next := w.shapes.In(s.at), body.FirstShape
		if last != 0 && !shapes.At(last.row()).Removed {
			next = last
		}
		for next != 0 && shapes.At(next.row()).Number < from {
			next = shapes.At(next.row()).Next
		}
		if next == 0 {
			return
		}
		shape := shapes.At(next.row())
		last, from = next, shape.Number+1
		if !yield(shape.Number, shape.def()) {
			return
		}
	}
}
