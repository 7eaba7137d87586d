package physics

import (
	"github.com/shadowtick/shadowtick/fixed"
)

// Scramble gives every shape a random fat box, as a world that was loaded or
// came by another history would have.
func (w *World) Scramble(r *fixed.Rand) {
	for row := w.shapes.Len() - 1; row >= 0; row-- {
		if shape := w.shapes.At(row); !shape.Removed {
			w.tree.Remove(uint32(row))
			w.tree.Insert(uint32(row), reach(&shape.Hull, w.pose(shape)).Grow(r.Between(0, 2*fixed.One)))
			*w.moved.Append() = uint32(row)
		}
	}
}

// Gathered returns the number of bodies that the last step worked on.
func (w *World) Gathered() int { return len(w.frame.Bodies) }

// ShapeRows returns the length of the shape list.
func (w *World) ShapeRows() int { return w.shapes.Len() }
