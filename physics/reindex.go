package physics

import (
	"fmt"

	"github.com/shadowtick/shadowtick/internal/boxtree"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Reindex brings the derived tables up to a loaded state
// that is about to be committed. A state before the last is only ever queried, so
// it needs only the tree, and costs only what changed since the one before.
func (w *world) Reindex(before *store.Snapshot, last bool) (err error) {
	shapes := byRow(func(row int) {
		switch shape := w.shapes.At(row); {
		case row >= w.shapes.Len() || shape.Removed:
			if w.tree.Bounds(uint32(row)) != (boxtree.Rect{}) {
				w.tree.Remove(uint32(row))
			}
		case shape.Hull.Count < 1 || shape.Hull.Count > geom.MaxPoints || w.body(nil, shape.Body) == nil:
			err = fmt.Errorf("shape %d is impossible", row)
		default:
			w.place(row)
		}
	})
	if before == nil {
		eachWritten(w.shapes.In(nil), shapes)
	} else {
		store.EachChanged(shapes, store.Between(w.shapes.In(nil), w.shapes.In(before)))
	}
	if last {
		before = nil
	}
	w.eachChangedPage(before, nil, byRow(func(slot int) {
		body := w.bodies.At(slot)
		for l, count := body.FirstShape, 0; l != 0 && err == nil; l, count = w.shapes.At(l.row()).Next, count+1 {
			if count == MaxBodyShapes || w.shapes.At(l.row()).Body != body.ID {
				err = fmt.Errorf("the shapes of body %v are impossible", body.ID)
				return
			}
			w.place(l.row())
		}
		if last && err == nil && body.ID != 0 && body.Type != Static && body.Island == 0 {
			w.setAwake(slot, true)
			w.outdatePairs(body)
		}
	}))
	if last && err == nil {
		return w.checkLinks()
	}
	return err
}

// place puts a shape in the tree, unless its box there holds it already.
func (w *world) place(row int) {
	shape := w.shapes.At(row)
	old := w.tree.Bounds(uint32(row))
	box := reach(&shape.Hull, w.pose(shape))
	switch fat := w.fatten(box, w.bodies.At(shape.Body.Slot()), *w.velocities.At(shape.Body.Slot())); {
	case old == boxtree.Rect{}:
		w.tree.Insert(uint32(row), fat)
	case !old.Contains(boxtree.Quantize(box)):
		w.tree.Move(uint32(row), fat)
	}
}

// byRow turns a visitor of rows into one of pages.
func byRow(visit func(row int)) func(page int) bool {
	return func(page int) bool {
		for i := range store.PageRows {
			visit(page*store.PageRows + i)
		}
		return true
	}
}
