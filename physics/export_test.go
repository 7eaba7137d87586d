package physics

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/store"
)

type World = world

var NewWorld = newWorld

// Scramble rebuilds the derived tables from the hashed ones, with random fat boxes,
// as a world that was loaded or came by another history would have. It panics if a load
// would refuse the state.
func (w *world) Scramble(r *fixed.Rand) {
	if err := w.checkLinks(); err != nil {
		panic(err)
	}
	*w.stamp.Edit() = 0
	w.pairs.Truncate(0)
	w.moved.Truncate(0)
	for slot := range w.bodies.In(nil).Pages() * store.PageRows {
		body := w.bodies.At(slot)
		w.setAwake(slot, body.ID != 0 && body.Type != Static && body.Island == 0)
	}
	for row := w.shapes.Len() - 1; row >= 0; row-- {
		if shape := w.shapes.At(row); !shape.Removed {
			w.tree.Remove(uint32(row))
			w.tree.Insert(uint32(row), reach(&shape.Hull, w.pose(shape)).Grow(r.Between(0, 2*fixed.One)))
			*w.moved.Append() = uint32(row)
		}
	}
}

// Gathered returns the number of bodies that the last step worked on.
func (w *world) Gathered() int { return len(w.frame.Bodies) }

// ShapeRows returns the length of the shape list.
func (w *world) ShapeRows() int { return w.shapes.Len() }

// GatheredJoints returns the number of joints that the last step solved.
func (w *world) GatheredJoints() int { return len(w.frame.Joints) }

// Listed returns the lengths of the lists that every step walks.
func (w *world) Listed() (pairs, contacts int) { return w.pairs.Len(), w.contacts.Len() }

// RestingRows returns the length of the resting list.
func (w *world) RestingRows() int { return w.resting.Len() }

// CheckProxies compares each proxy that a step would trust with a new one.
func (w *world) CheckProxies() (good, wrong int) {
	for row, p := range w.proxies {
		if p.era != w.era || row >= w.shapes.Len() || w.shapes.At(row).Removed {
			continue
		}
		var fresh proxy
		p.checked, p.open = 0, false
		if w.survey(&fresh, row); p == fresh {
			good++
		} else {
			wrong++
		}
	}
	return good, wrong
}
